"""The native vectors as Stable-Baselines3's `VecEnv`, and its models as policies."""

import inspect
from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from stable_baselines3.common.vec_env import VecEnv, VecMonitor

from ._codes import MOUSE
from ._policy import Policy

__all__ = ["NativeVecEnv", "make_vec_env", "policy"]

Indices = int | Iterable[int] | None

_MASK = "action_mask"


def make_vec_env(env_id: str, n_envs: int = 1, **settings: Any) -> Any:
    """A `NativeVecEnv` inside a `VecMonitor`, which logs the episodes' rewards and lengths."""
    return VecMonitor(NativeVecEnv(env_id, n_envs, **settings))


def policy(model: Any, *, name: str = "policy") -> Policy:
    """Wraps `model` as a policy that takes its likeliest action, with its mask and memory."""
    takes_mask = "action_masks" in inspect.signature(model.predict).parameters
    normaliser, space = model.get_vec_normalize_env(), model.observation_space
    box: Any = space["observation"] if isinstance(space, spaces.Dict) else space
    # Only a map shows the mouse, and a small map has the shape of a window.
    observation = "sensors" if box.shape == (3,) else "map" if box.high.max() > MOUSE else "window"

    def choose(seen: Any, memory: Any) -> Any:
        masks = {"action_masks": seen[_MASK]} if takes_mask else {}
        if isinstance(seen, dict):
            seen = {key: seen[key] for key in space}
        if normaliser:
            seen = normaliser.normalize_obs(seen)
        return model.predict(seen, memory, deterministic=True, **masks)

    return Policy(choose, observation, name, recurrent=True, shape=box.shape)


class NativeVecEnv(VecEnv):  # type: ignore[misc]
    """Either game's vector. Labyrinth's mask is in `action_masks`, and not in the observation.

    The environments are one object, so they share each attribute and method.
    """

    def __init__(self, env_id: str, n_envs: int = 1, **settings: Any) -> None:
        opponents = settings.get("opponents")
        if "self" in (opponents if isinstance(opponents, list | tuple) else [opponents]):
            cause = "Stable-Baselines3 would add up the rewards of rival seats"
            raise ValueError(f"{cause}; in place of 'self', give sb3.policy(an_earlier_model)")
        mode = AutoresetMode.SAME_STEP
        self.envs: Any = gymnasium.make_vec(env_id, n_envs, autoreset_mode=mode, **settings)
        space = self.envs.single_observation_space
        if isinstance(space, spaces.Dict):
            space = spaces.Dict(_features(space.spaces))
        super().__init__(n_envs, space, self.envs.single_action_space)

    def reset(self) -> Any:
        options, *others = self._options
        if any(it != options for it in others):
            raise ValueError("give every environment the same options of reset")
        seen, _ = self.envs.reset(seed=self._seeds, options=options)
        self._reset_seeds()
        self._reset_options()
        return _features(seen)

    def step_async(self, actions: Any) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Any, Any, Any, list[dict[str, Any]]]:
        seen, rewards, terminated, truncated, info = self.envs.step(self._actions)
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        dones = terminated | truncated
        for index in np.flatnonzero(dones):
            last = {key: it[index] for key, it in info["final_info"].items() if key[0] != "_"}
            if "shortest" in last:
                last["is_success"] = bool(terminated[index])
            last["TimeLimit.truncated"] = not terminated[index]
            infos[index] = last | {"terminal_observation": _features(info["final_obs"][index])}
        return _features(seen), rewards.astype(np.float32), dones, infos

    def close(self) -> None:
        self.envs.close()

    def get_images(self) -> Any:
        return self.envs.render() or [None] * self.num_envs

    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        return [getattr(self.envs, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Indices = None) -> None:
        if set(self._get_indices(indices)) != set(range(self.num_envs)):
            raise ValueError(f"the environments share {attr_name}, so set it for all of them")
        setattr(self.envs, attr_name, value)

    def env_method(
        self, method_name: str, *arguments: Any, indices: Indices = None, **keywords: Any
    ) -> list[Any]:
        """Calls a method of the vector that has a result for each environment."""
        results = getattr(self.envs, method_name)(*arguments, **keywords)
        return [results[index] for index in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: Indices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


def _features(seen: Any) -> Any:
    return {key: it for key, it in seen.items() if key != _MASK} if isinstance(seen, dict) else seen
