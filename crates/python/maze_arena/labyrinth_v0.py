"""Labyrinth as a turn-based PettingZoo environment."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from . import _checks
from ._checks import whole, whole_or_none
from ._native import LabyrinthGame

__all__ = ["LabyrinthEnv", "env", "raw_env"]

Move = tuple[int, str, int, tuple[int, int]]
Observation = dict[str, NDArray[np.int8]]

_MAX_PLAYERS = 64


class LabyrinthEnv(AECEnv[str, Observation, SupportsIndex | None]):
    """Slide a line of tiles, insert the spare and walk: to your goals, and then home.

    Agents: `player_N`, by seat from 0. House players take their turns inside `reset` and `step`.
    Actions: `(slide * 4 + rotation) * tiles + destination`; the last action is the pass.
    Observations: `observation`, planes by row and column with no other player's goal in them,
        and `action_mask`.
    Rewards: at the end the winners share 1. An illegal action ejects its agent, with -1.
    Endings: every game ends by the rules, so nothing is truncated.

    Args:
        players: the seats, house players included; by default 2, or one more than the opponents.
        opponents: house names, which take the last seats, or a mapping from seats to them.
        size: the board, such as 7, "7x9" or (7, 9).
        goals: the extra goals.
        render_mode: "ansi".
    """

    metadata = {"name": "labyrinth_v0", "render_modes": ["ansi"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        *,
        players: int | None = None,
        opponents: str | Sequence[str] | Mapping[int, str] = (),
        size: int | str | tuple[int, int] = 7,
        goals: int = 0,
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = _checks.render_mode(render_mode, ["ansi"])
        seats = _seats(whole_or_none("players", players, 1, _MAX_PLAYERS), opponents)
        self._deal = functools.partial(
            LabyrinthGame, _checks.board_size(size), seats, whole("goals", goals)
        )
        self._seats = {_agent(seat): seat for seat, house in enumerate(seats) if house is None}
        self._random, _ = seeding.np_random()
        self._start(0)
        self.possible_agents = list(self._seats)
        self.observation_spaces = {agent: self._observation_space() for agent in self._seats}
        actions = self._game.action_count
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self._seats}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random, _ = seeding.np_random(seed)
        self._start(int(self._random.integers(2**63)))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None  # type: ignore[assignment]
        self._update()

    def step(self, action: SupportsIndex | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("None is for an agent that is out; to pass, take the last action")
        self._game.play(action)
        self._actions.append(int(action))
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._update()

    def observe(self, agent: str) -> Observation:
        planes, mask = self._game.observe(self._seats[agent])
        return {"observation": planes, "action_mask": mask}

    def decode_action(self, action: SupportsIndex) -> Move | None:
        """The move `(index, direction, degrees, (row, column))`, or None for the pass."""
        return self._game.decode(action)

    def encode_action(self, move: Move | None) -> int:
        """The reverse of `decode_action`."""
        return self._game.encode(move)

    def render(self) -> str | None:
        """The referee's view, with every goal."""
        if not self.render_mode:
            return None
        state = self._game.state
        players = [
            f"{_agent(seat)} at {at}, home {home}, goal {goal}, treasures {treasures}"
            for seat, at, home, goal, treasures in self._game.players
        ]
        return "\n".join([*state.connectors, f"spare {state.spare}", *players, ""])

    def close(self) -> None:
        """There is nothing to release."""

    # A game is its seed and its actions, so a copy or a pickle goes on exactly as this one would.
    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_game"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._game = self._deal(self._seed)
        for action in self._actions:
            self._game.play(action)

    def _start(self, seed: int) -> None:
        self._seed, self._game = seed, self._deal(seed)
        self._actions: list[int] = []

    def _observation_space(self) -> spaces.Space[Any]:
        return spaces.Dict(
            observation=spaces.Box(0, 1, self._game.shape, np.int8),
            action_mask=spaces.Box(0, 1, (self._game.action_count,), np.int8),
        )

    def _update(self) -> None:
        """Brings the rewards, the endings and the selection up to date with the game."""
        self._clear_rewards()
        due = self._game.due
        if due is None:
            winners = self._game.winners
            for agent in self.agents:
                self.terminations[agent] = True
                self.rewards[agent] = 1 / len(winners) if self._seats[agent] in winners else 0.0
        else:
            self.agent_selection = _agent(due)
        for seat, reason in self._game.ejections:
            if (agent := _agent(seat)) in self.agents:
                self.terminations[agent], self.rewards[agent] = True, -1.0
                self.infos[agent] = {"ejected": reason}
        self._accumulate_rewards()
        self._deads_step_first()


def _agent(seat: int) -> str:
    return f"player_{seat}"


def _seats(
    players: int | None, opponents: str | Sequence[str] | Mapping[int, str]
) -> list[str | None]:
    """For each seat, its house player or None."""
    opponents = [opponents] if isinstance(opponents, str) else opponents
    players = players or max(2, len(opponents) + 1)
    if len(opponents) >= players:
        raise ValueError(f"the opponents leave none of the {players} seats free; raise players")
    if not isinstance(opponents, Mapping):
        opponents = dict(enumerate(opponents, players - len(opponents)))
    for seat in opponents:
        whole("an opponent's seat", seat, most=players - 1)
    return [opponents.get(seat) for seat in range(players)]


raw_env = LabyrinthEnv


def env(**settings: Any) -> AECEnv[str, Observation, SupportsIndex | None]:
    """A `LabyrinthEnv` that refuses calls made before `reset`."""
    return OrderEnforcingWrapper(LabyrinthEnv(**settings))
