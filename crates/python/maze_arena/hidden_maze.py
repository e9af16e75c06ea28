"""The hidden maze as a Gymnasium environment, single and vector."""

import copy
from typing import Any, Self, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from numpy.typing import NDArray

from . import _checks, _mazes
from ._checks import MAX_U32, whole_or_none
from ._codes import GOAL, MOUSE
from ._gymnasium import BatchedEnv, Info, Resets, SingleEnv, Steps, Streams
from ._maze_render import Bytes, render
from ._native import MazeEnvs

_METADATA: Info = {"render_modes": ["ansi", "rgb_array"], "render_fps": 10}


class _Base(EzPickle):
    """Checks the settings, and creates the native environments from them."""

    render_mode: str | None
    _reset_options: tuple[str, ...] = ("maze", "start")

    def _start(
        self,
        count: int,
        max_episode_steps: int | None,
        /,
        *,
        mazes: _mazes.MazeSource | None = None,
        observation: str = "window",
        max_actions: int | None = None,
        render_mode: str | None = None,
        threads: int | None = None,
        **generator: Any,
    ) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        self.render_mode = _checks.render_mode(render_mode, _METADATA["render_modes"])
        self._envs = MazeEnvs(
            _mazes.pool(mazes, generator),
            count,
            observation,
            whole_or_none("max_actions", max_actions, 1, MAX_U32),
            max_episode_steps,
            whole_or_none("threads", threads, 1),
        )
        self._max_steps = self._envs.max_actions
        highest = MOUSE + 3 if observation == "map" else GOAL
        return spaces.Box(0, highest, self._envs.shape, np.uint8), spaces.Discrete(3)

    @property
    def maze_names(self) -> list[str]:
        """The mazes that episodes are drawn from, in the order of the `maze` option of `reset`."""
        return self._envs.maze_names

    def _reset(self, resets: Resets, options: Info) -> tuple[Bytes, Info]:
        return self._envs.reset(resets, options.get("maze"), options.get("start")), {}

    def _render(self, mouse: int, mode: str) -> str | Bytes:
        # The frames of a video must all have one size.
        return render(self._envs.map(mouse, is_padded=mode == "rgb_array"), mode)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        # A pickle holds only the settings, but tree search needs a copy of the current state.
        clone = memo[id(self)] = object.__new__(type(self))
        vars(clone).update(copy.deepcopy(vars(self), memo))
        return clone


class HiddenMazeEnv(_Base, SingleEnv[Bytes]):
    """A mouse must reach the goal of a maze that it sees only a square at a time.

    Actions: 0 forward, 1 left, 2 right.
    Observations: bytes; 0 unknown, 1 open, 2 blocked, 3 goal, and on a map 4 to 7 for the mouse.
    Rewards: -1 for each action, a bump included.
    Endings: terminated on a goal; truncated after `max_actions`.
    Info: at an episode's end, its `moves` (bumps left out) and the `shortest` route's.

    Args:
        kind, size, seed, count: the pool, as for `maze_arena.generate` with `skip_suite`.
        mazes: files or folders, or the result of `generate`, instead of those four.
        observation: "window" (7x7, turned with the mouse), "sensors" or "map".
        max_actions: the length of an episode; by default 10 for each cell of its maze.
        render_mode: "ansi" or "rgb_array".
    """

    metadata = _METADATA

    def __init__(self, **settings: Any) -> None:
        EzPickle.__init__(self, **settings)
        self.observation_space, self.action_space = self._start(1, None, **settings)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Bytes, Info]:
        """Draws a maze and a start, unless the options `maze` (an index) and `start` give them."""
        options = _checks.reset_options(options, self._reset_options)
        seen, info = self._reset([(0, self._episode_seed(seed))], options)
        return seen[0], info

    def step(self, action: SupportsIndex) -> tuple[Bytes, float, bool, bool, Info]:
        return self._envs.step(action)

    def render(self) -> Any:
        """What the mouse has seen, with north up."""
        return self._render(0, self.render_mode) if self.render_mode else None

    def progress(self) -> Info:
        """This episode's `maze`, `start`, `moves` so far (bumps left out) and `shortest` route."""
        return dict(
            zip(["maze", "start", "moves", "shortest"], self._envs.progress(0), strict=True)
        )


class HiddenMazeVectorEnv(_Base, BatchedEnv[Bytes]):
    """Many of `HiddenMazeEnv` in one call, with the same settings and the same results.

    `step(actions, out=(observations, rewards, terminated, truncated))` fills the caller's arrays.
    A large one steps on every core, or on at most `threads`.
    """

    metadata = _METADATA

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        EzPickle.__init__(self, *arguments, **settings)
        BatchedEnv.__init__(self, *arguments, **settings)

    def render(self) -> tuple[Any, ...] | None:
        """A picture for each environment."""
        if not self.render_mode:
            return None
        return tuple(self._render(mouse, self.render_mode) for mouse in range(self.num_envs))

    def _seed(self, streams: Streams) -> None:
        self._envs.seed(streams)

    def _step(self, actions: NDArray[np.int64], out: object = None) -> Steps[Bytes]:
        arrays, info = self._envs.step_all(actions, out)
        return *arrays, info
