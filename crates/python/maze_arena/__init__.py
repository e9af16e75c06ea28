"""The hidden maze and Labyrinth, as learning environments and as batches that score bots.

>>> import maze_arena
>>> maze_arena.run(["flood-fill"])["bots"][0]["solved"]
640

Importing this package registers `maze_arena/HiddenMaze-v0` with Gymnasium.
"""

import gymnasium

from . import labyrinth_v0
from ._batch import Result, match, run
from ._bots import Policy
from ._codes import BLOCKED, FORWARD, GOAL, LEFT, MOUSE, OPEN, RIGHT, UNKNOWN
from ._mazes import generate
from ._native import Mazes, State, View, __version__
from .hidden_maze import HiddenMazeEnv, HiddenMazeVectorEnv

__all__ = [
    "BLOCKED",
    "FORWARD",
    "GOAL",
    "LEFT",
    "MOUSE",
    "OPEN",
    "RIGHT",
    "UNKNOWN",
    "HiddenMazeEnv",
    "HiddenMazeVectorEnv",
    "Mazes",
    "Policy",
    "Result",
    "State",
    "View",
    "__version__",
    "generate",
    "labyrinth_v0",
    "match",
    "run",
]

gymnasium.register(
    "maze_arena/HiddenMaze-v0",
    entry_point="maze_arena:HiddenMazeEnv",
    vector_entry_point="maze_arena:HiddenMazeVectorEnv",
    # The environment makes these checks itself, and the wrappers would take longer than a step.
    order_enforce=False,
    disable_env_checker=True,
)
