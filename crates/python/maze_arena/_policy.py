"""A function trained in an environment, as a bot or as an opponent."""

import dataclasses
import math
import operator
from collections.abc import Callable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ._arrays import as_actions, unstack
from ._codes import BLOCKED, RIGHT
from ._native import ACTIONS_PER_CELL, State, View

Move = tuple[int, str, int, tuple[int, int]]
Observation = dict[str, NDArray[Any]]

_PLANES_OF_A_DUEL = 15
_WINDOW = (7, 7)


@dataclasses.dataclass(frozen=True)
class Policy:
    """A function from an environment's observation to an action, for `run`, `match` or `opponents`.

    A bot on a block maze is not told its pose. For a window or a map, this one first turns right.

    Args:
        observation: which of the hidden maze's observations `choose` takes.
        batched: whether `choose` takes stacked observations, and gives an action for each. Only an
            opponent in a vector gets more than one.
        recurrent: whether it is `choose(seen, memory)`, and gives the action and the next memory.
            An episode's first memory is None. If it is batched too, both memories are lists.
        shape: the shape of the map, or of Labyrinth's planes, that it was trained on. A smaller
            maze, or a game with fewer players, is padded to it as in an environment.
    """

    choose: Callable[..., Any]
    observation: str = "window"
    name: str = "policy"
    batched: bool = False
    recurrent: bool = False
    shape: tuple[int, ...] | None = None

    def __post_init__(self) -> None:
        is_map = self.shape is not None and len(self.shape) == 2 and tuple(self.shape) != _WINDOW
        if is_map and self.observation != "map":
            raise ValueError(f"{self.shape} is the shape of a map, so give observation='map'")

    def __call__(self, view: View) -> SupportsIndex | None:
        if self.recurrent:
            raise TypeError("a recurrent Policy needs whole episodes; give it to run or run_bot")
        return PolicyPlayer(self).act(view)


def choose_all(
    policy: Policy, seen: Any, memories: list[Any]
) -> tuple[NDArray[np.int64], list[Any]]:
    """An action and the next memory for each of the stacked observations."""
    count = len(memories)
    if not policy.batched:
        answers = [_ask(policy, unstack(seen, index), it) for index, it in enumerate(memories)]
        return as_actions([it for it, _ in answers], count), [it for _, it in answers]
    actions, memories = _ask(policy, seen, memories)
    if len(memories) != count:
        raise ValueError(f"{policy.name} must give a list of {count} memories, one for each action")
    return as_actions(actions, count), memories


def _ask(policy: Policy, seen: Any, memory: Any) -> tuple[Any, Any]:
    if not policy.recurrent:
        return policy.choose(seen), memory
    answer = policy.choose(seen, memory)
    if not (isinstance(answer, tuple) and len(answer) == 2):
        raise TypeError(f"{policy.name} is recurrent, so it must return (action, memory)")
    return answer


def _padded(array: NDArray[Any], shape: tuple[int, ...] | None, fill: int) -> NDArray[Any]:
    """`array`, with `fill` after the end of each axis that is shorter than in `shape`."""
    if shape is None or len(shape) != array.ndim or all(map(operator.le, shape, array.shape)):
        return array
    missing = np.maximum(np.subtract(shape, array.shape), 0)
    return np.pad(array, [(0, it) for it in missing], constant_values=fill)


def with_all_planes(policy: Policy, seen: Observation) -> Observation:
    """Labyrinth's observations, stacked or not, with empty planes for any missing players."""
    planes = seen["observation"]
    wanted = policy.shape[-1] if policy.shape else _PLANES_OF_A_DUEL
    if policy.shape and wanted < planes.shape[-1]:
        raise ValueError(
            f"{policy.name} was trained with fewer players than this game has: "
            f"it takes {wanted} planes, not {planes.shape[-1]}"
        )
    return seen | {"observation": _padded(planes, (*planes.shape[:-1], wanted), 0)}


class PolicyPlayer:
    """Plays a policy for one run or game, and tracks the observation data that a state lacks."""

    def __init__(self, policy: Policy, gives_up: bool = False) -> None:
        self._policy, self._gives_up = policy, gives_up
        self._treasures = self._actions = 0
        self._memory: Any = None

    def act(self, view: View) -> SupportsIndex | None:
        self._actions += 1
        if self._gives_up and self._actions > ACTIONS_PER_CELL * math.prod(view.size):
            return None
        seen = view.observe(self._policy.observation)
        return RIGHT if seen is None else self._choose(_padded(seen, self._policy.shape, BLOCKED))

    def setup(self, state: State | None, goal: tuple[int, int]) -> None:
        if state is None:
            self._treasures += 1
        else:
            self._homes = state.homes

    def take_turn(self, state: State, goal: tuple[int, int]) -> Move | None:
        # A rival that was ejected before the first `setup` has no planes.
        seen = with_all_planes(self._policy, state.observe(goal, self._treasures, self._homes))
        return state.decode_action(self._choose(seen))

    def _choose(self, seen: Any) -> Any:
        if not self._policy.batched:
            action, self._memory = _ask(self._policy, seen, self._memory)
            return action
        stacked = {key: it[None] for key, it in seen.items()} if type(seen) is dict else seen[None]
        (action,), (self._memory,) = choose_all(self._policy, stacked, [self._memory])
        return action
