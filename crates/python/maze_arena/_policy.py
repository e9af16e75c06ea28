"""A function trained in an environment, as a bot or as an opponent."""

import dataclasses
from collections.abc import Callable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ._codes import RIGHT
from ._gymnasium import as_actions, unstack
from ._native import State, View

Move = tuple[int, str, int, tuple[int, int]]
Observation = dict[str, NDArray[Any]]


@dataclasses.dataclass(frozen=True)
class Policy:
    """A function from an environment's observation to an action, for `run`, `match` or `opponents`.

    A bot on a block maze is not told its pose. So, like `flood-fill`, this one first turns right.

    Args:
        observation: which of the hidden maze's observations `choose` takes.
        batched: whether `choose` takes stacked observations, and gives an action for each.
    """

    choose: Callable[[Any], Any]
    observation: str = "window"
    name: str = "policy"
    batched: bool = False

    def __call__(self, view: View) -> SupportsIndex:
        seen = view.observe(self.observation)
        return RIGHT if seen is None else self._choose_one(seen)

    def _choose_one(self, seen: Any) -> Any:
        if not self.batched:
            return self.choose(seen)
        stacked = {key: it[None] for key, it in seen.items()} if type(seen) is dict else seen[None]
        return as_actions(self.choose(stacked), 1)[0]


def choose_all(policy: Policy, seen: Observation) -> NDArray[np.int64]:
    """An action for each of Labyrinth's stacked observations."""
    count = len(seen["action_mask"])
    if policy.batched:
        return as_actions(policy.choose(seen), count)
    return as_actions([policy.choose(unstack(seen, index)) for index in range(count)], count)


class PolicyPlayer:
    """A policy in one game of a match. It remembers what an observation has and a state lacks."""

    def __init__(self, policy: Policy) -> None:
        self._policy, self._treasures = policy, 0

    def setup(self, state: State | None, goal: tuple[int, int]) -> None:
        if state is None:
            self._treasures += 1
        else:
            self._homes = state.homes

    def take_turn(self, state: State, goal: tuple[int, int]) -> Move | None:
        seen = state.observe(goal, self._treasures, self._homes)
        return state.decode_action(self._policy._choose_one(seen))
