"""Argument checks, done in Python so that the error message can name the argument."""

import operator
from collections.abc import Collection, Mapping
from typing import Any, SupportsIndex

MAX_U32 = 2**32 - 1
MAX_U64 = 2**64 - 1


def whole(name: str, value: SupportsIndex, least: int = 0, most: int = MAX_U64) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number


def whole_or_none(
    name: str, value: SupportsIndex | None, least: int = 0, most: int = MAX_U64
) -> int | None:
    return None if value is None else whole(name, value, least, most)


def reset_options(options: Mapping[str, Any] | None, known: Collection[str]) -> dict[str, Any]:
    for name in options or {}:
        if name not in known:
            advice = f"use {' or '.join(known)}" if known else "this environment takes none"
            raise ValueError(f"no option of reset is called {name!r}; {advice}")
    return dict(options or {})


def render_mode(mode: str | None, modes: Collection[str]) -> str | None:
    if mode is not None and mode not in modes:
        raise ValueError(f"no render_mode is called {mode!r}; use {' or '.join(modes)}")
    return mode


def board_size(size: int | str | tuple[int, int]) -> str:
    """A Labyrinth board's size as the command line writes it."""
    return "x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)
