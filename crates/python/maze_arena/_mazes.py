"""Where mazes come from."""

import os
from collections.abc import Iterable

from ._checks import whole, whole_or_none
from ._native import Mazes

Path = str | os.PathLike[str]
MazeSource = Mazes | Path | Iterable[Path]


def generate(
    kind: str = "scattered", size: int | None = None, seed: int = 0, count: int = 1024
) -> Mazes:
    """The mazes that `maze mouse generate` writes for the same arguments."""
    size = whole_or_none("size", size, most=255)
    return Mazes.generate(kind, size, whole("seed", seed), whole("count", count))


def load(source: MazeSource, threads: int | None = None) -> Mazes:
    if isinstance(source, Mazes):
        return source
    paths = [source] if isinstance(source, str | os.PathLike) else list(source)
    return Mazes.load(paths, whole_or_none("threads", threads))
