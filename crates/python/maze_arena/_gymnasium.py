"""What both games' Gymnasium environments share: seeding, time limits and autoreset."""

import dataclasses
from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeVar

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._arrays import as_actions, unstack
from ._checks import MAX_U32, reset_options, whole, whole_or_none

T = TypeVar("T")
Info = dict[str, Any]
Flags = NDArray[np.bool_]
Steps = tuple[T, NDArray[np.float64], Flags, Flags, Info]
Resets = list[tuple[int, int | None]]
"""Pairs of an environment's index and its episode's seed, or None to draw a seed."""
Streams = list[tuple[int, tuple[int, int]]]
"""Pairs of an environment's index and its PCG64 state and increment."""

_MAX_ENVS = 2**20


class SingleEnv(gymnasium.Env[T, SupportsIndex]):
    """An environment whose episodes come from `np_random`, and end within `_max_steps`."""

    _max_steps: int
    _spec: EnvSpec | None = None

    @property
    def spec(self) -> EnvSpec | None:
        return self._spec

    @spec.setter
    def spec(self, spec: EnvSpec | None) -> None:
        # Wrappers such as TimeAwareObservation read the limit here.
        self._spec = spec and dataclasses.replace(spec, max_episode_steps=self._max_steps)

    def _episode_seed(self, seed: int | None) -> int:
        super().reset(seed=seed)
        return self.np_random.bit_generator.random_raw() if seed is None else seed % 2**64


class BatchedEnv(VectorEnv[T, ArrayLike, NDArray[Any]]):
    """Many environments in one native call, with the results of `SyncVectorEnv`."""

    _reset_options: tuple[str, ...]

    def __init__(
        self,
        num_envs: int = 1,
        max_episode_steps: int | None = None,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        disable_env_checker: bool | None = None,  # Gymnasium's checker wraps only single ones.
        **settings: Any,
    ) -> None:
        self.num_envs = whole("num_envs", num_envs, 1, _MAX_ENVS)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        limit = None if max_episode_steps == -1 else max_episode_steps
        limit = whole_or_none("max_episode_steps", limit, 1, MAX_U32)
        single = self._start(self.num_envs, limit, **settings)
        self.single_observation_space, self.single_action_space = single
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._seeded_from: np.random.Generator | None = None
        self._is_over = np.zeros(self.num_envs, bool)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[T, Info]:
        """Environment `i` gets `seed + i`. The option `reset_mask` resets only some of them."""
        options = reset_options(options, [*self._reset_options, "reset_mask"])
        if self._seeded_from is not self.np_random:
            words = self.np_random.integers(2**63, size=(self.num_envs, 2)).tolist()
            self._seed([(index, (state, step | 1)) for index, (state, step) in enumerate(words)])
        if seed is None or isinstance(seed, int | np.integer):
            seed = whole_or_none("seed", seed)
            super().reset(seed=seed)
            seed = [None if seed is None else seed + index for index in range(self.num_envs)]
        self._seeded_from = self.np_random
        mask = options.get("reset_mask", [True] * self.num_envs)
        if not len(seed) == len(mask) == self.num_envs:
            raise ValueError(f"a list of seeds or a reset_mask must have length {self.num_envs}")
        chosen = [(index, seed[index]) for index in np.flatnonzero(mask).tolist()]
        self._seed([(index, _stream(it)) for index, it in chosen if it is not None])
        self._is_over[np.flatnonzero(mask)] = False
        return self._reset([(index, it and int(it) % 2**64) for index, it in chosen], options)

    def step(self, actions: ArrayLike, **options: Any) -> Steps[T]:
        numbers = as_actions(actions, self.num_envs)
        if self.autoreset_mode is AutoresetMode.NEXT_STEP:
            return self._step(numbers, **options)
        if self._is_over.any():
            raise ResetNeeded("an episode is over; reset it with the option reset_mask")
        seen, rewards, terminated, truncated, info = self._step(numbers, **options)
        is_over = terminated | truncated
        if self.autoreset_mode is AutoresetMode.DISABLED:
            self._is_over = is_over
        elif ended := np.flatnonzero(is_over).tolist():
            finals = np.full(self.num_envs, None)
            for index in ended:
                finals[index] = unstack(seen, index)
            final_info = {key: _only(is_over, values) for key, values in info.items()}
            firsts, info = self._reset([(index, None) for index in ended], {})
            _assign(seen, firsts, ended)
            info |= {"final_obs": finals, "_final_obs": is_over}
            info |= {"final_info": final_info, "_final_info": is_over.copy()}
        return seen, rewards, terminated, truncated, info

    def _start(self, count: int, max_steps: int | None, /) -> tuple[Any, Any]:
        """Makes the native environments, and gives one's observation space and action space."""
        raise NotImplementedError

    def _seed(self, streams: Streams) -> None:
        raise NotImplementedError

    def _reset(self, resets: Resets, options: Info) -> tuple[T, Info]:
        """Resets some environments, and observes them all."""
        raise NotImplementedError

    def _step(self, actions: NDArray[np.int64]) -> Steps[T]:
        """Steps every environment, with `NEXT_STEP` autoreset."""
        raise NotImplementedError


def _assign(seen: Any, source: Any, indices: list[int]) -> None:
    for key in seen if isinstance(seen, dict) else [...]:
        seen[key][indices] = source[key][indices]


def _only(flags: Flags, values: NDArray[Any]) -> NDArray[Any]:
    kept = np.zeros_like(values)
    kept[flags] = values[flags]
    return kept


def _stream(seed: int) -> tuple[int, int]:
    state = np.random.PCG64(seed).state["state"]
    return state["state"], state["inc"]
