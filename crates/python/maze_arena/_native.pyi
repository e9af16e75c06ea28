import os
from collections.abc import Callable, Sequence
from typing import Any, Literal, Self, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "LabyrinthGame",
    "MazeEnvs",
    "Mazes",
    "Rows",
    "State",
    "View",
    "__version__",
    "play",
    "play_slice",
]
__version__: str

_Bytes: TypeAlias = NDArray[np.uint8]
_Info: TypeAlias = dict[str, Any]
_Path: TypeAlias = str | os.PathLike[str]
_RowColumn: TypeAlias = tuple[int, int]
_Move: TypeAlias = tuple[int, str, int, _RowColumn]

@final
class View:
    """What a mouse knows before one action."""

    @property
    def wall_ahead(self) -> bool: ...
    @property
    def wall_left(self) -> bool | None:
        """None on a block maze."""
    @property
    def wall_right(self) -> bool | None:
        """None on a block maze."""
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
    def observe(self, name: str = "window") -> _Bytes | None:
        """The environment's observation, or None if it needs a pose and there is none."""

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
    def moves(self) -> list[_Move]:
        """Every legal `(index, direction, degrees, (row, column))`."""
    def after(self, choice: _Move | None, /) -> State:
        """The state after a move or a pass. Raises ValueError if it is illegal."""
    def to_json(self) -> str:
        """The state as the wire protocol sends it."""
    def __deepcopy__(self, _memo: object) -> Self: ...

@final
class Mazes:
    """Named mazes in a fixed order, from `generate`."""

    def __new__(cls, json: str) -> Self: ...
    @staticmethod
    def standard(suite: str) -> Mazes: ...
    @staticmethod
    def load(paths: Sequence[_Path]) -> Mazes: ...
    @staticmethod
    def generate(kind: str, size: int | None, seed: int, count: int) -> Mazes: ...
    def __len__(self) -> int: ...
    def __getnewargs__(self) -> tuple[str]: ...

@final
class MazeEnvs:
    def __new__(
        cls,
        mazes: Mazes,
        seeds: list[int],
        observation: str,
        max_actions: int | None,
        max_episode_steps: int | None,
    ) -> Self: ...
    def __deepcopy__(self, _memo: object) -> Self: ...
    @property
    def shape(self) -> list[int]: ...
    @property
    def maze_names(self) -> list[str]: ...
    def reset(
        self, mice: list[tuple[int, int | None]], maze: int | None, start: str | None
    ) -> _Bytes: ...
    def step(self, number: SupportsIndex, /) -> tuple[_Bytes, float, bool, bool, _Info]: ...
    def step_all(
        self, numbers: NDArray[np.int64], /
    ) -> tuple[_Bytes, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], _Info]: ...
    def map(self, mouse: int) -> _Bytes: ...
    def progress(self, mouse: int) -> tuple[str, str | None, int, int | None]: ...

@final
class LabyrinthGame:
    def __new__(cls, size: str, seats: list[str | None], goals: int, seed: int) -> Self: ...
    @property
    def shape(self) -> tuple[int, int, int]: ...
    @property
    def action_count(self) -> int: ...
    @property
    def due(self) -> int | None: ...
    @property
    def winners(self) -> list[int]: ...
    @property
    def ejections(self) -> list[tuple[int, str]]: ...
    @property
    def players(self) -> list[tuple[int, _RowColumn, _RowColumn, _RowColumn, int]]: ...
    @property
    def state(self) -> State: ...
    def play(self, number: SupportsIndex) -> None: ...
    def observe(self, seat: int) -> tuple[NDArray[np.int8], NDArray[np.int8]]: ...
    def decode(self, number: SupportsIndex) -> _Move | None: ...
    def encode(self, choice: _Move | None) -> int: ...

@final
class Rows:
    def to_json(self) -> str: ...

def play(
    job: object,
    out: _Path | None,
    keep_rows: bool,
    fetch: Callable[[str, int, int, bool], bytes] | None,
) -> tuple[str, Rows]: ...
def play_slice(job: object, start: int, end: int, recorded: bool) -> bytes: ...
