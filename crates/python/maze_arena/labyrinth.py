"""Labyrinth as a Gymnasium environment, single and vector."""

import operator
from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from . import _checks
from ._arrays import unstack
from ._checks import whole, whole_or_none
from ._gymnasium import BatchedEnv, Flags, Info, Resets, SingleEnv, Steps, Streams
from ._labyrinth_games import MAX_PLAYERS, MAX_ROUNDS, Games, Opponent, Outcomes
from ._labyrinth_render import render
from ._native import Game
from ._policy import Observation

_METADATA: Info = {"render_modes": ["ansi", "rgb_array"], "render_fps": 2}
_SELF = "self"


class _Base:
    """Checks the settings, and creates the games from them."""

    render_mode: str | None
    _reset_options: tuple[str, ...] = ()

    def _start(
        self,
        count: int,
        max_steps: int | None,
        /,
        *,
        opponents: Opponent | Sequence[Opponent] = "euclid",
        players: int | None = None,
        seat: int | None = None,
        render_mode: str | None = None,
        **settings: Any,
    ) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        self.render_mode = _checks.render_mode(render_mode, _METADATA["render_modes"])
        players = whole_or_none("players", players, 1, MAX_PLAYERS)
        seats: list[Any] = (
            list(opponents)
            if isinstance(opponents, list | tuple)
            else [opponents] * ((players or 2) - 1)
        )
        if players not in (None, len(seats) + 1):
            raise ValueError(f"{players} players need {players - 1} opponents, not {len(seats)}")
        seats.insert(0 if seat is None else whole("seat", seat, most=len(seats)), _SELF)
        agents = {index: "agent" for index, it in enumerate(seats) if it == _SELF}
        self._max_steps = MAX_ROUNDS * len(agents)
        self._games = Games(
            count, seats, agents, draws_seats=seat is None, max_steps=max_steps, **settings
        )
        self._mask: NDArray[np.int8] | None = None
        return self._games.spaces()

    def action_masks(self) -> Flags:
        """The last observation's `action_mask` as booleans, as sb3-contrib asks for it."""
        if self._mask is None:
            raise ResetNeeded("no episode is under way; call reset() first")
        return self._mask.view(bool)


class LabyrinthGymEnv(_Base, SingleEnv[Observation]):
    """Slide a line of tiles, insert the spare and walk: to your goals, and then home.

    Actions and observations: those of `labyrinth_v0`. Opponents move inside `reset` and `step`.
    Rewards: at the end the winners share 1. An illegal action ejects its player, with -1.
    Endings: terminated when the game is over, or the agent has no seat left in it.
    Info: the `seat` whose observation this is, and the `rewards` of every seat in this step.

    Args:
        opponents: any bot that `match` takes, "self" for a seat that the agent plays, or a list.
        players: the number of seats, which a single opponent fills; by default 2.
        seat: the agent's. By default all seats are drawn for each game.
        size, goals: the board, such as 7, "7x9" or (7, 9), and the extra goals.
        treasure_reward: the reward for each treasure; by default 0.
        out, resume: a record file for the games that end, and whether to add to it.
        render_mode: "ansi" or "rgb_array".
    """

    metadata = _METADATA

    def __init__(self, **settings: Any) -> None:
        self.observation_space, self.action_space = self._start(1, None, **settings)
        self._is_over = True

    @property
    def game(self) -> Game:
        """A copy of the game, secrets included, to search."""
        return self._games.game()

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        _checks.reset_options(options, self._reset_options)
        seen, *_, info = self._observe(self._games.reset([(0, self._episode_seed(seed))]))
        return seen, info

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        if self._is_over:
            raise ResetNeeded("no episode is under way; call reset() first")
        return self._observe(self._games.step(np.array([operator.index(action)], np.int64)))

    def render(self) -> Any:
        """The referee's view, with every goal."""
        return render(self.game, self.render_mode) if self.render_mode else None

    def close(self) -> None:
        self._games.native.close()

    def _observe(self, outcomes: Outcomes) -> tuple[Observation, float, bool, bool, Info]:
        reward, terminated, _, seat, rewards = outcomes
        seen = unstack(self._games.native.observe(), 0)
        self._mask, self._is_over = seen["action_mask"], terminated.item()
        return seen, reward.item(), self._is_over, False, {"seat": seat.item(), "rewards": rewards}


class LabyrinthVectorEnv(_Base, BatchedEnv[Observation]):
    """Many of `LabyrinthGymEnv` in one call, with the same settings and the same results.

    A large one steps on every core, or on at most `threads`.
    """

    metadata = _METADATA

    def game(self, index: int) -> Game:
        """A copy of one environment's game, secrets included, to search."""
        return self._games.game(whole("index", index, most=self.num_envs - 1))

    def render(self) -> tuple[Any, ...] | None:
        """The referee's view of each game."""
        if not self.render_mode:
            return None
        return tuple(render(self.game(index), self.render_mode) for index in range(self.num_envs))

    def close_extras(self, **_: Any) -> None:
        self._games.native.close()

    def _seed(self, streams: Streams) -> None:
        self._games.native.seed(streams)

    def _reset(self, resets: Resets, options: Info) -> tuple[Observation, Info]:
        seen, *_, info = self._observe(self._games.reset(resets))
        return seen, info

    def _step(self, actions: NDArray[np.int64]) -> Steps[Observation]:
        return self._observe(self._games.step(actions))

    def _observe(self, outcomes: Outcomes) -> Steps[Observation]:
        reward, terminated, truncated, seat, rewards = outcomes
        seen, count = self._games.native.observe(), self.num_envs
        self._mask = seen["action_mask"]
        info = {"seat": seat, "rewards": rewards.reshape(count, -1)}
        masks = {f"_{key}": np.ones(count, bool) for key in info}
        return seen, reward, terminated, truncated, info | masks
