import os
from collections.abc import Sequence
from typing import Any, Literal, Self, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "ACTIONS_PER_CELL",
    "Game",
    "LabyrinthEnvs",
    "MazeEnvs",
    "Mazes",
    "OutsideView",
    "Rows",
    "State",
    "View",
    "__version__",
    "load_contest",
    "needs_walls",
    "play",
    "play_slice",
]
__version__: str
ACTIONS_PER_CELL: int

_Bytes: TypeAlias = NDArray[np.uint8]
_Info: TypeAlias = dict[str, Any]
_Path: TypeAlias = str | os.PathLike[str]
_RowColumn: TypeAlias = tuple[int, int]
_Observation: TypeAlias = dict[str, NDArray[Any]]
_Flags: TypeAlias = NDArray[np.bool_]
_Floats: TypeAlias = NDArray[np.float64]
_Resets: TypeAlias = list[tuple[int, int | None]]
_Streams: TypeAlias = list[tuple[int, tuple[int, int]]]
_Move: TypeAlias = tuple[int, str, int, _RowColumn]

@final
class View:
    """What a mouse knows before one action."""

    @property
    def wall_ahead(self) -> bool: ...
    @property
    def wall_left(self) -> bool | None:
        """Whether there is a wall to the left. None on a block maze."""
    @property
    def wall_right(self) -> bool | None:
        """Whether there is a wall to the right. None on a block maze."""
    @property
    def bumped(self) -> bool:
        """Whether the last action hit a wall, which the senses may have missed."""
    @property
    def kind(self) -> Literal["blocks", "walls"]: ...
    @property
    def size(self) -> tuple[int, int]:
        """The width and the height, in cells."""
    @property
    def goals(self) -> list[tuple[int, int]]:
        """Each goal's x and y, from the bottom left."""
    @property
    def pose(self) -> tuple[int, int, int] | None:
        """x, y and the heading, clockwise from 0 for north."""
    @property
    def contest(self) -> str | None:
        """In a contest, its rules and robot, such as "apec,robot=beginner"."""
    @property
    def runs(self) -> int:
        """The contest's runs begun so far."""
    @property
    def is_running(self) -> bool:
        """Whether a run of the contest is under way."""
    @property
    def maze_time(self) -> float:
        """The contest's clock, without the straight or bend under way."""
    def observe(self, name: str = "window") -> _Bytes | None:
        """The environment's observation, or None if it needs a pose and there is none."""

@final
class OutsideView:
    def __new__(
        cls,
        size: tuple[int, int],
        start: tuple[int, int] | None,
        goals: list[tuple[int, int]],
        contest: str,
        walls: list[bool],
    ) -> Self: ...
    @property
    def view(self) -> View: ...
    def update(self, number: int, bumped: bool, walls: list[bool]) -> None: ...

@final
class State:
    """The public part of a game of Labyrinth. The player to move is listed first."""

    @property
    def connectors(self) -> list[str]:
        """The tiles, as a string for each row."""
    @property
    def spare(self) -> str: ...
    @property
    def last(self) -> tuple[int, str] | None:
        """The last slide, which the next may not undo."""
    @property
    def positions(self) -> list[_RowColumn]: ...
    @property
    def homes(self) -> list[_RowColumn]: ...
    def moves(self, to: _RowColumn | None = None) -> list[_Move]:
        """Every legal `(index, direction, degrees, (row, column))`, or those that end on `to`."""
    def after(self, choice: _Move | None, /) -> State:
        """The state after a move or a pass. Raises ValueError if it is illegal."""
    def to_json(self) -> str:
        """The state as the wire protocol sends it."""
    @classmethod
    def from_json(cls, json: str | bytes | dict[str, Any]) -> State:
        """Reads the wire protocol's state, as text or as `json.loads` gives it."""
    def observe(
        self, goal: _RowColumn, treasures: int = 0, homes: Sequence[_RowColumn] | None = None
    ) -> _Observation:
        """The environments' observation. Pass the first state's `homes` if a player has left."""
    def decode_action(self, action: SupportsIndex) -> _Move | None:
        """The move of one of the environments' actions, or None for the pass."""
    def encode_action(self, choice: _Move | None, /) -> int:
        """The reverse of `decode_action`."""
    def __eq__(self, other: object, /) -> bool:
        """Whether the states are the same for play. Gems and colours are ignored."""
    def __hash__(self) -> int: ...
    def __deepcopy__(self, _memo: object) -> Self: ...

@final
class Game:
    """A game of Labyrinth with its secrets, for tree search."""

    def __new__(
        cls,
        *,
        seed: int,
        players: int = 2,
        size: int | str | tuple[int, int] | None = None,
        goals: int = 0,
    ) -> Self: ...
    @staticmethod
    def from_state(
        state: State, goal: _RowColumn, seed: int = 0, *, goals: int = 0, treasures: int = 0
    ) -> Game:
        """A game that fits what the player to move in `state` knows. That player has seat 0.

        `goals` are the extra goals still to come, and `treasures` are the player's own.
        """
    @property
    def to_move(self) -> int | None:
        """A seat, or None once the game is over."""
    @property
    def winners(self) -> list[int]: ...
    @property
    def players(self) -> list[tuple[int, _RowColumn, _RowColumn, _RowColumn, int]]:
        """The seat, position, home, goal and treasures of each player still in the game."""
    @property
    def state(self) -> State: ...
    def legal_actions(self) -> NDArray[np.int64]: ...
    def play(self, action: SupportsIndex, /) -> None:
        """Takes the turn of the seat that is to move. Raises ValueError if it is illegal."""
    def observe(self, seat: int) -> _Observation:
        """The environments' observation."""
    def copy(self) -> Game: ...
    def redraw(self, seat: int, seed: int) -> Game:
        """A copy with all that is hidden from `seat` resampled, consistent with what it saw."""
    def __deepcopy__(self, _memo: object) -> Self: ...

@final
class Mazes:
    """Named mazes in a fixed order, from `generate`."""

    def __new__(cls, json: str) -> Self: ...
    @staticmethod
    def standard(suite: str) -> Mazes: ...
    @staticmethod
    def load(paths: Sequence[_Path], threads: int | None = None) -> Mazes: ...
    @staticmethod
    def generate(
        kind: str, size: int | None, seed: int, count: int, skips_suite: bool
    ) -> Mazes: ...
    @property
    def names(self) -> list[str]: ...
    @property
    def most_cells(self) -> int: ...
    def count_in_suite(self) -> int:
        """How many of them are in a standard suite."""
    def split(self, test: float = 0.2, salt: int = 0) -> tuple[Mazes, Mazes]:
        """Mazes to train on, and about the share `test` to test on, shuffled and without repeats.

        A maze's part depends only on its squares and `salt`. Standard suite mazes are always tests.
        """
    def __len__(self) -> int: ...
    def __getitem__(self, key: SupportsIndex | slice, /) -> Mazes: ...
    def __add__(self, other: Mazes, /) -> Mazes: ...
    def __radd__(self, other: Mazes, /) -> Mazes: ...
    def __getnewargs__(self) -> tuple[str]: ...

@final
class MazeEnvs:
    def __new__(
        cls,
        mazes: Mazes,
        count: int,
        observation: str,
        max_actions: int | None,
        max_episode_steps: int | None,
        threads: int | None,
    ) -> Self: ...
    def __deepcopy__(self, _memo: object) -> Self: ...
    @property
    def shape(self) -> list[int]: ...
    @property
    def maze_names(self) -> list[str]: ...
    @property
    def max_actions(self) -> int: ...
    def seed(self, mice: _Streams) -> None: ...
    def reset(self, mice: _Resets, maze: int | None, start: str | None) -> _Bytes: ...
    def step(self, number: SupportsIndex, /) -> tuple[_Bytes, float, bool, bool, _Info]: ...
    def step_all(
        self, numbers: NDArray[np.int64], out: object, /
    ) -> tuple[tuple[_Bytes, _Floats, _Flags, _Flags], _Info]: ...
    def map(self, mouse: int, is_padded: bool) -> _Bytes: ...
    def progress(self, mouse: int) -> tuple[str, str | None, int, int]: ...

@final
class LabyrinthEnvs:
    def __new__(cls, count: int, given: object, out: _Path | None, resume: bool) -> Self: ...
    @property
    def shapes(self) -> tuple[list[int], int]: ...
    def seed(self, envs: _Streams) -> None: ...
    def reset(self, envs: _Resets) -> None: ...
    def play(self, actions: NDArray[np.int64]) -> None: ...
    def observe_policy(self, policy: int) -> _Observation | None: ...
    def policy_seats(self, policy: int) -> list[tuple[tuple[int, int], bool]]: ...
    def play_policy(self, policy: int, actions: NDArray[np.int64]) -> None: ...
    def outcomes(self) -> tuple[_Floats, _Flags, _Flags, NDArray[np.int64], _Floats]: ...
    def observe(self) -> _Observation: ...
    def observe_seat(self, seat: int) -> _Observation: ...
    def progress(self) -> tuple[int, list[tuple[int, str]]]: ...
    def game(self, index: int) -> Game: ...
    def save(self) -> list[Any]: ...
    def restore(self, saved: list[Any]) -> None: ...
    def close(self) -> None: ...

@final
class Rows:
    def to_json(self) -> str: ...

def load_contest(contest: str, robot: str | None) -> str: ...
def needs_walls(job: object) -> bool: ...
def play(job: object, out: _Path | None, keep_rows: bool, spread: object) -> tuple[str, Rows]: ...
def play_slice(job: object, slice: bytes) -> bytes: ...
