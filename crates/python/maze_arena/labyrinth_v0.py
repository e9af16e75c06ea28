"""Labyrinth as a turn-based PettingZoo environment."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from . import _checks
from ._checks import whole, whole_or_none
from ._labyrinth_games import MAX_PLAYERS, Games, Opponent, Outcomes
from ._labyrinth_render import render
from ._native import Game
from ._policy import Move, Observation

__all__ = ["LabyrinthEnv", "env", "raw_env"]

Opponents = Opponent | Sequence[Opponent] | Mapping[int, Opponent]

_RENDER_MODES = ["ansi", "human", "rgb_array"]
# PettingZoo's `api_test` requires `reset` to accept these options.
_API_TEST_OPTIONS = {"options": 1}


class LabyrinthEnv(AECEnv[str, Observation, SupportsIndex | None]):
    """Slide a line of tiles, insert the spare and walk: to your goals, and then home.

    Agents: `player_N`, by seat from 0. Opponents take their turns inside `reset` and `step`.
    Actions: `(slide * 4 + rotation) * tiles + destination`; the last action is the pass.
    Observations: `observation`, planes by row and column with no other player's goal in them;
        `action_mask`; and the agent's own `treasures`.
    Rewards: at the end the winners share 1. An illegal action ejects its agent, with -1.
    Endings: terminated by the rules; truncated after `max_cycles` rounds.

    Args:
        players: the seats, opponents included; by default 2, or one more than the opponents.
        opponents: bots, as for `match`, which take the last seats, or a mapping from seats.
        size, goals: the board, such as 7, "7x9" or (7, 9), and the extra goals.
        treasure_reward: the reward for each treasure; by default 0.
        out, resume: a record file for the games that end, and whether to add to it.
        render_mode: "ansi", "human" to print the same text, or "rgb_array".
    """

    metadata = {"name": "labyrinth_v0", "render_modes": _RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        *,
        players: int | None = None,
        opponents: Opponents = (),
        max_cycles: int | None = None,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        self.render_mode = _checks.render_mode(render_mode, _RENDER_MODES)
        self.max_cycles = whole_or_none("max_cycles", max_cycles, 1)
        seats = _seats(whole_or_none("players", players, 1, MAX_PLAYERS), opponents)
        agents = {seat: _agent(seat) for seat, opponent in enumerate(seats) if opponent is None}
        self._games = Games(1, seats, agents, draws_seats=False, max_steps=None, **settings)
        self._seats = {agent: seat for seat, agent in agents.items()}
        self._random, _ = seeding.np_random()
        self._any_state = self._games.native.game(0).state
        self.possible_agents = list(self._seats)
        self.observation_spaces, self.action_spaces = {}, {}
        for agent in self._seats:
            self.observation_spaces[agent], self.action_spaces[agent] = self._games.spaces()

    @property
    def game(self) -> Game:
        """A copy of the game, secrets included, to search."""
        return self._games.game()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if options != _API_TEST_OPTIONS:
            _checks.reset_options(options, ())
        if seed is not None:
            self._random, _ = seeding.np_random(seed)
        outcomes = self._games.reset([(0, int(self._random.integers(2**63)))])
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None  # type: ignore[assignment]
        self._update(outcomes)

    def step(self, action: SupportsIndex | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
        elif action is None:
            raise ValueError("None is only for a finished agent; to pass, take the last action")
        else:
            outcomes = self._games.step(np.array([operator.index(action)], np.int64))
            self._cumulative_rewards[agent] = 0.0
            self._update(outcomes)
        # An agent that a wrapper has truncated is still in the game, where it passes.
        while self.agents and self.agent_selection not in self.agents:
            self._update(self._games.step(np.array([self.encode_action(None)])))

    def observe(self, agent: str) -> Observation:
        return self._games.native.observe_seat(self._seats[agent])

    def decode_action(self, action: SupportsIndex) -> Move | None:
        """The move `(index, direction, degrees, (row, column))`, or None for the pass."""
        return self._any_state.decode_action(action)

    def encode_action(self, move: Move | None) -> int:
        """The reverse of `decode_action`."""
        return self._any_state.encode_action(move)

    def render(self) -> Any:
        """The referee's view, with every goal."""
        view = self.render_mode and render(self.game, self.render_mode)
        return print(view) if self.render_mode == "human" else view

    def close(self) -> None:
        self._games.native.close()

    def _update(self, outcomes: Outcomes) -> None:
        """Brings the rewards, the endings and the selection up to date with the game."""
        _, terminated, _, due, rewards = (column.tolist() for column in outcomes)
        round_number, ejections = self._games.native.progress()
        is_truncated = self.max_cycles is not None and round_number > self.max_cycles
        for agent in self.agents:
            self.rewards[agent] = rewards[self._seats[agent]]
            self.terminations[agent] |= terminated[0]
            self.truncations[agent] |= is_truncated
        for seat, reason in ejections:
            if (agent := _agent(seat)) in self.agents:
                self.terminations[agent], self.infos[agent] = True, {"ejected": reason}
        self.agent_selection = _agent(due[0])
        self._accumulate_rewards()
        self._deads_step_first()
        if self.render_mode == "human":
            self.render()


def _agent(seat: int) -> str:
    return f"player_{seat}"


def _seats(players: int | None, opponents: Opponents) -> list[Opponent | None]:
    """For each seat, its opponent or None."""
    if not isinstance(opponents, list | tuple | Mapping):
        opponents = [opponents]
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
