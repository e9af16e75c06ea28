"""Generates and loads mazes."""

import functools
import operator
import os
import warnings
from collections.abc import Iterable, Sequence
from typing import Any

from ._checks import whole, whole_or_none
from ._native import Mazes

Path = str | os.PathLike[str]
MazeSource = Mazes | Path | Iterable[Path]


def generate(
    kind: str | Sequence[str] = "scattered",
    size: int | None = None,
    seed: int = 0,
    count: int = 1024,
    *,
    skip_suite: bool = False,
) -> Mazes:
    """The mazes that `maze mouse generate` writes for the same arguments: `count` of each kind.

    With `skip_suite`, later ones take the place of any that are in a standard suite.
    """
    kinds = [kind] if isinstance(kind, str) else list(kind)
    if not kinds:
        raise ValueError("give at least one kind of maze")
    size = whole_or_none("size", size, most=255)
    seed, count = whole("seed", seed), whole("count", count)
    parts = (Mazes.generate(it, size, seed, count, skip_suite) for it in kinds)
    return functools.reduce(operator.add, parts)


def pool(source: MazeSource | None, generator: dict[str, Any]) -> Mazes:
    """An environment's mazes. Generated ones skip the standard suites; the user's own need not."""
    if source is None:
        return generate(**generator, skip_suite=True)
    if generator:
        raise TypeError(f"mazes= cannot be combined with {', '.join(generator)}; give only one")
    mazes = load(source)
    if count := mazes.count_in_suite():
        advice = "train on the first part of split(), or generate with skip_suite=True"
        message = f"{count} of these mazes are in a standard suite, which judges bots; {advice}"
        warnings.warn(message, stacklevel=4)
    return mazes


def load(source: MazeSource, threads: int | None = None) -> Mazes:
    if isinstance(source, Mazes):
        return source
    paths = [source] if isinstance(source, str | os.PathLike) else list(source)
    return Mazes.load(paths, whole_or_none("threads", threads))
