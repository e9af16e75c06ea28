"""The hidden maze as a Gymnasium environment, single and vector."""

import copy
import secrets
from collections.abc import Sequence
from typing import Any, Self, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _checks, _mazes
from ._checks import MAX_U32, whole, whole_or_none
from ._codes import GOAL, MOUSE
from ._native import MazeEnvs
from ._render import Bytes, render

Info = dict[str, Any]

_METADATA: Info = {"render_modes": ["ansi", "rgb_array"], "render_fps": 10}
_MAX_ENVS = 2**20


class _Base(EzPickle):
    """The settings, and the native mice that they give."""

    render_mode: str | None

    def _start(
        self,
        number: int,
        max_episode_steps: int | None,
        /,
        *,
        mazes: _mazes.MazeSource | None = None,
        observation: str = "window",
        max_actions: int | None = None,
        render_mode: str | None = None,
        **generator: Any,
    ) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        if mazes is not None and generator:
            raise TypeError(f"mazes= leaves no use for {', '.join(generator)}; give one of them")
        self.render_mode = _checks.render_mode(render_mode, _METADATA["render_modes"])
        self._envs = MazeEnvs(
            _mazes.generate(**generator) if mazes is None else _mazes.load(mazes),
            [secrets.randbits(64) for _ in range(number)],
            observation,
            whole_or_none("max_actions", max_actions, 1, MAX_U32),
            whole_or_none("max_episode_steps", max_episode_steps, 1, MAX_U32),
        )
        highest = MOUSE + 3 if observation == "map" else GOAL
        return spaces.Box(0, highest, self._envs.shape, np.uint8), spaces.Discrete(3)

    @property
    def maze_names(self) -> list[str]:
        """The mazes that episodes are drawn from, in the order of the `maze` option of `reset`."""
        return self._envs.maze_names

    def _reset(self, seeds: dict[int, int | None], options: Info) -> Bytes:
        mice = [(mouse, None if seed is None else seed % 2**64) for mouse, seed in seeds.items()]
        return self._envs.reset(mice, options.get("maze"), options.get("start"))

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        # A pickle holds only the settings, but a search needs its copy to go on from here.
        clone = memo[id(self)] = object.__new__(type(self))
        vars(clone).update(copy.deepcopy(vars(self), memo))
        return clone


class HiddenMazeEnv(_Base, gymnasium.Env[Bytes, SupportsIndex]):
    """A mouse must reach the goal of a maze that it sees only a square at a time.

    Actions: 0 forward, 1 left, 2 right.
    Observations: bytes; 0 unknown, 1 open, 2 blocked, 3 goal, and on a map 4 to 7 for the mouse.
    Rewards: -1 for each action, a bump included.
    Endings: terminated on a goal; truncated after `max_actions`.

    Args:
        kind, size, seed, count: the pool of generated mazes, as for `maze_arena.generate`.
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
        super().reset(seed=seed)
        return self._reset({0: seed}, options or {})[0], {}

    def step(self, action: SupportsIndex) -> tuple[Bytes, float, bool, bool, Info]:
        return self._envs.step(action)

    def render(self) -> Any:
        """What the mouse has seen, with north up."""
        return render(self._envs.map(0), self.render_mode) if self.render_mode else None

    def progress(self) -> Info:
        """This episode's `maze`, `start`, `moves` so far (bumps left out) and `shortest` route."""
        return dict(
            zip(["maze", "start", "moves", "shortest"], self._envs.progress(0), strict=True)
        )


class HiddenMazeVectorEnv(_Base, VectorEnv[Bytes, ArrayLike, NDArray[Any]]):
    """Many of `HiddenMazeEnv` in one call, with the same settings and the same results.

    The step after an episode's last ignores its action, and gives the next episode's first
    observation with a reward of 0.
    """

    metadata = _METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self, num_envs: int = 1, max_episode_steps: int | None = None, **settings: Any
    ) -> None:
        EzPickle.__init__(self, num_envs, max_episode_steps, **settings)
        self.num_envs = whole("num_envs", num_envs, 1, _MAX_ENVS)
        single = self._start(self.num_envs, max_episode_steps, **settings)
        self.single_observation_space, self.single_action_space = single
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Bytes, Info]:
        """Environment `i` gets `seed + i`. The option `reset_mask` resets only some of them."""
        options = options or {}
        if seed is None or isinstance(seed, int | np.integer):
            seed = whole_or_none("seed", seed)
            super().reset(seed=seed)
            seed = [None if seed is None else seed + mouse for mouse in range(self.num_envs)]
        mask = options.get("reset_mask", [True] * self.num_envs)
        if not len(seed) == len(mask) == self.num_envs:
            raise ValueError(f"a list of seeds and a reset_mask must each have {self.num_envs}")
        seeds = {mouse: seed[mouse] for mouse in range(self.num_envs) if mask[mouse]}
        return self._reset(seeds, options), {}

    def step(
        self, actions: ArrayLike
    ) -> tuple[Bytes, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        numbers = np.asarray(actions).astype(np.int64, order="C", casting="same_kind", copy=False)
        if numbers.shape != (self.num_envs,):
            raise ValueError(f"actions must have shape ({self.num_envs},), not {numbers.shape}")
        return self._envs.step_all(numbers)

    def render(self) -> tuple[Any, ...] | None:
        """A picture for each environment."""
        if not self.render_mode:
            return None
        return tuple(render(self._envs.map(i), self.render_mode) for i in range(self.num_envs))
