"""Pictures of a map observation."""

import numpy as np
from numpy.typing import NDArray

from ._codes import OPEN

Bytes = NDArray[np.uint8]

_CHARACTERS = bytes.maketrans(bytes(range(8)), b"- X*^>v<")
_SQUARE_COLOURS = [(150, 155, 165), (250, 250, 245), (30, 45, 80), (40, 160, 90)]
_MOUSE_COLOUR = (220, 80, 30)
_PIXELS = 16


def _sprites() -> Bytes:
    squares = [np.full((_PIXELS, _PIXELS, 3), colour, np.uint8) for colour in _SQUARE_COLOURS]
    down, across = np.indices((_PIXELS, _PIXELS))
    arrow = (abs(2 * across - _PIXELS + 1) < down) & (down < _PIXELS - 2)
    mouse = squares[OPEN].copy()
    mouse[arrow] = _MOUSE_COLOUR
    return np.stack(squares + [np.rot90(mouse, -heading) for heading in range(4)])


_SPRITES = _sprites()


def render(known: Bytes, mode: str) -> str | Bytes:
    if mode == "ansi":
        return "".join(row.tobytes().translate(_CHARACTERS).decode() + "\n" for row in known)
    rows, columns = known.shape
    return _SPRITES[known].swapaxes(1, 2).reshape(rows * _PIXELS, columns * _PIXELS, 3)
