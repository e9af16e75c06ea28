"""The referee's view of a game of Labyrinth, with every goal."""

import numpy as np
from numpy.typing import NDArray

from ._native import Game

# The connectors that are open upwards, to the left, downwards and to the right.
_OPEN_TO = ["│└┘├┴┤┼", "─┐┘┬┴┤┼", "│┐┌┬├┤┼", "─└┌┬├┴┼"]
_CORRIDOR_COLOUR, _WALL_COLOUR = (250, 250, 245), (30, 45, 80)
# The colour of each seat. They repeat beyond six players.
_SEAT_COLOURS = [
    (220, 80, 30),
    (40, 130, 230),
    (40, 160, 90),
    (230, 180, 20),
    (170, 80, 200),
    (20, 190, 200),
]
_PIXELS = 32

# Each pixel's distances from the middle of its tile, whose edge is at 1.
_DOWN, _ACROSS = (np.indices((_PIXELS, _PIXELS)) + 0.5) * 2 / _PIXELS - 1
_UPWARD_CORRIDOR = (abs(_ACROSS) < 0.4) & (_DOWN < 0.4)
_HOME = np.maximum(abs(_DOWN), abs(_ACROSS)) > 0.85
_GOAL = abs(abs(_DOWN) + abs(_ACROSS) - 0.7) < 0.12
_AVATAR = np.hypot(_DOWN, _ACROSS) < 0.33


def _sprite(connector: str) -> NDArray[np.uint8]:
    sprite = np.full((_PIXELS, _PIXELS, 3), _WALL_COLOUR, np.uint8)
    for side, connectors in enumerate(_OPEN_TO):
        if connector in connectors:
            sprite[np.rot90(_UPWARD_CORRIDOR, side)] = _CORRIDOR_COLOUR
    return sprite


_SPRITES = {connector: _sprite(connector) for connector in set("".join(_OPEN_TO))}
_SPRITES[" "] = np.zeros((_PIXELS, _PIXELS, 3), np.uint8)


def render(game: Game, mode: str) -> str | NDArray[np.uint8]:
    return _picture(game) if mode == "rgb_array" else _text(game)


def _text(game: Game) -> str:
    players = [
        f"player_{seat} at {at}, home {home}, goal {goal}, treasures {treasures}"
        for seat, at, home, goal, treasures in game.players
    ]
    state = game.state
    return "\n".join([*state.connectors, f"spare {state.spare}", *players, ""])


def _picture(game: Game) -> NDArray[np.uint8]:
    """The spare is at the top right. A home is a frame, a goal a diamond and an avatar a disc."""
    state = game.state
    first, *rest = state.connectors
    rows = [f"{first} {state.spare}", *(f"{row}  " for row in rest)]
    tiles = np.array([[_SPRITES[connector] for connector in row] for row in rows])
    for seat, at, home, goal, _ in game.players:
        for tile, shape in [(home, _HOME), (goal, _GOAL), (at, _AVATAR)]:
            tiles[tile][shape] = _SEAT_COLOURS[seat % len(_SEAT_COLOURS)]
    return tiles.swapaxes(1, 2).reshape(len(rows) * _PIXELS, -1, 3)
