"""The games behind Labyrinth's environments, with the turns of their Python opponents."""

import dataclasses
import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from ._bots import TAKE_TURN, PythonBot, python_bot
from ._checks import whole, whole_or_none
from ._gymnasium import Flags, Resets
from ._mazes import Path
from ._native import Game, LabyrinthEnvs
from ._policy import Observation, Policy, choose_all, with_all_planes

MAX_PLAYERS = 64
MAX_ROUNDS = 1000

Opponent = object
"""A house name, "NAME=COMMAND", a `Policy` or a Python bot."""
Floats = NDArray[np.float64]
Outcomes = tuple[Floats, Flags, Flags, NDArray[np.int64], Floats]
"""The mover's reward, terminated, truncated, the seat that observes, and every seat's reward."""


@dataclasses.dataclass(frozen=True)
class Settings:
    """The settings, in the form that the native environments read."""

    size: object
    goals: int
    names: list[str]
    roles: list[str | int | PythonBot | None]
    draws_seats: bool
    treasure_reward: float
    max_steps: int | None
    threads: int | None


class Games:
    """`count` games among `players`. The caller of `step` plays the `agents` (names by index)."""

    def __init__(
        self,
        count: int,
        players: Sequence[Opponent],
        agents: Mapping[int, str],
        *,
        draws_seats: bool = False,
        max_steps: int | None = None,
        size: int | str | tuple[int, int] = 7,
        goals: int = 0,
        treasure_reward: float = 0.0,
        out: Path | None = None,
        resume: bool = False,
        threads: int | None = None,
    ) -> None:
        if not math.isfinite(treasure_reward):
            raise ValueError(f"treasure_reward must be a finite number, not {treasure_reward}")
        self._policies = list({id(it): it for it in players if isinstance(it, Policy)}.values())
        names, roles = [], list[str | int | PythonBot | None]()
        for index, player in enumerate(players):
            if isinstance(player, Policy):
                names.append(player.name)
                roles.append([id(it) for it in self._policies].index(id(player)))
            elif index in agents:
                names.append(agents[index])
                roles.append(None)
            elif isinstance(player, str):
                names.append(player.partition("=")[0])
                roles.append(player)
            else:
                roles.append(bot := python_bot(player, TAKE_TURN))
                names.append(bot.name)
        goals, threads = whole("goals", goals), whole_or_none("threads", threads, 1)
        self._settings = Settings(
            size, goals, names, roles, draws_seats, treasure_reward, max_steps, threads
        )
        self._count, self._is_started = count, False
        # The memories of recurrent policies, by game and seat.
        self._memories: dict[tuple[int, int], Any] = {}
        self.native = LabyrinthEnvs(count, self._settings, out, resume)

    def spaces(self) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        """New spaces of one observation and one action."""
        shape, actions = self.native.shapes
        observation = spaces.Dict(
            {
                "action_mask": spaces.Box(0, 1, (actions,), np.int8),
                "observation": spaces.Box(0, 1, shape, np.int8),
                "treasures": spaces.Box(0, self._settings.goals + 1, (1,), np.int16),
            }
        )
        return observation, spaces.Discrete(actions)

    def reset(self, resets: Resets) -> Outcomes:
        if len(resets) < self._count:
            self._check_started()
        self._is_started = False
        self.native.reset(resets)
        return self._finish_step()

    def step(self, actions: NDArray[np.int64]) -> Outcomes:
        self._check_started()
        self.native.play(actions)
        return self._finish_step()

    def game(self, index: int = 0) -> Game:
        self._check_started()
        return self.native.game(index)

    # A game is saved as its seed and actions. A copy plays on identically, but is not recorded.
    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"native": self.native.save()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.native = LabyrinthEnvs(self._count, self._settings, None, False)
        self.native.restore(state["native"])

    def _check_started(self) -> None:
        if not self._is_started:
            raise ResetNeeded("no episode is under way; call reset() first")

    def _finish_step(self) -> Outcomes:
        # If an opponent raises, its turn stays due, so the environment then needs a reset.
        self._is_started, is_waiting = False, True
        while is_waiting:
            is_waiting = False
            for number, policy in enumerate(self._policies):
                if seen := self.native.observe_policy(number):
                    self.native.play_policy(number, self._choose(number, policy, seen))
                    is_waiting = True
        outcomes = self.native.outcomes()
        self._is_started = True
        return outcomes

    def _choose(self, number: int, policy: Policy, seen: Observation) -> NDArray[np.int64]:
        seen = with_all_planes(policy, seen)
        if not policy.recurrent:
            return choose_all(policy, seen, [None] * len(seen["action_mask"]))[0]
        due = self.native.policy_seats(number)
        memories = [None if is_first else self._memories[seat] for seat, is_first in due]
        actions, memories = choose_all(policy, seen, memories)
        self._memories.update(zip((seat for seat, _ in due), memories, strict=True))
        return actions
