"""The hidden maze and Labyrinth, as learning environments and as batches that score bots.

>>> import maze_arena
>>> maze_arena.run(["flood-fill"])["bots"][0]["solved"]
640

Importing this package registers `maze_arena/HiddenMaze-v0` and `maze_arena/Labyrinth-v0` with
Gymnasium, and `maze_arena/labyrinth_v0` with PettingZoo. The rest needs neither library.
"""

from ._batch import Result, match, run
from ._codes import BLOCKED, FORWARD, GOAL, LEFT, MOUSE, OPEN, RIGHT, UNKNOWN
from ._command import run_bot
from ._mazes import generate
from ._native import Game, Mazes, State, View, __version__
from ._policy import Policy

__all__ = [
    "BLOCKED",
    "FORWARD",
    "GOAL",
    "LEFT",
    "MOUSE",
    "OPEN",
    "RIGHT",
    "UNKNOWN",
    "Game",
    "Mazes",
    "Policy",
    "Result",
    "State",
    "View",
    "__version__",
    "generate",
    "match",
    "run",
    "run_bot",
]

try:
    import gymnasium
except ImportError:
    pass
else:
    from .hidden_maze import HiddenMazeEnv, HiddenMazeVectorEnv
    from .labyrinth import LabyrinthGymEnv, LabyrinthVectorEnv

    __all__ += ["HiddenMazeEnv", "HiddenMazeVectorEnv", "LabyrinthGymEnv", "LabyrinthVectorEnv"]
    for _name, _single in [("HiddenMaze", "HiddenMazeEnv"), ("Labyrinth", "LabyrinthGymEnv")]:
        gymnasium.register(
            f"maze_arena/{_name}-v0",
            entry_point=f"maze_arena:{_single}",
            vector_entry_point=f"maze_arena:{_name}VectorEnv",
            # The environments check these themselves, and the wrappers are slower than a step.
            order_enforce=False,
            disable_env_checker=True,
        )

try:
    import gymnasium
    import pettingzoo
except ImportError:
    pass
else:
    from . import labyrinth_v0

    __all__ += ["labyrinth_v0"]
    # PettingZoo 1.25 has no registry.
    if hasattr(pettingzoo, "register"):
        pettingzoo.register("aec", "maze_arena/labyrinth-v0", "maze_arena.labyrinth_v0:env")
