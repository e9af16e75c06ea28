#!/usr/bin/env python3
"""A Labyrinth bot to copy: it ends each turn as near to its goal as it can.

    maze labyrinth check --bot 'mine=python3 starter.py'
    maze labyrinth match --bot 'mine=python3 starter.py' --bot riemann --games 20

Standard output is for replies alone: print anything else to sys.stderr.
"""

import json
import math
import sys
from collections.abc import Iterator
from typing import Any

Place = tuple[int, int]  # (row, column), from the top left
Board = dict[Place, str]
Move = tuple[int, str, int, Place]  # index, direction, degrees, destination

STEPS = {"LEFT": (0, -1), "RIGHT": (0, 1), "UP": (-1, 0), "DOWN": (1, 0)}
OPPOSITE = {"LEFT": "RIGHT", "RIGHT": "LEFT", "UP": "DOWN", "DOWN": "UP"}
OPEN_TO = {"LEFT": "─┐┘┬┴┤┼", "RIGHT": "─└┌┬├┴┼", "UP": "│└┘├┴┤┼", "DOWN": "│┐┌┬├┤┼"}
QUARTER_TURN = str.maketrans("│─┐┌└┘┬├┴┤", "─│┌└┘┐├┴┤┬")  # counter-clockwise
# "again" keeps this process for the next game, so remember nothing of the last one.
REPLIES = {"setup": "void", "win": "again"}


def choose(state: dict[str, Any], goal: Place) -> object:
    """The reply to take-turn. This is the part to improve."""
    best = min(moves(state), key=lambda move: math.dist(move[3], goal), default=None)
    if best is None:
        return "PASS"
    index, direction, degrees, (row, column) = best
    return [index, direction, degrees, {"row#": row, "column#": column}]


def moves(state: dict[str, Any]) -> Iterator[Move]:
    """The legal moves of the first player in the state, who is you."""
    rows = state["board"]["connectors"]
    board = {(r, c): tile for r, row in enumerate(rows) for c, tile in enumerate(row)}
    avatar = place(state["plmt"][0]["current"])
    for index, direction, line in slides(len(rows), len(rows[0])):
        if state["last"] == [index, OPPOSITE[direction]]:
            continue  # That would undo the last slide.
        # Off the front of the line, index -1 is its far end, where the spare goes in.
        start = line[line.index(avatar) - 1] if avatar in line else avatar
        spare = state["spare"]["tilekey"]
        after = board | dict(zip(line, [board[spot] for spot in line[1:]]))
        for degrees in (0, 90, 180, 270):
            after[line[-1]] = spare
            found = reachable(after, start)
            for destination in sorted(found - {start}):
                yield index, direction, degrees, destination
            if all(math.dist(spot, line[-1]) > 1 for spot in found):
                break  # The spare is out of reach, so turning it leads nowhere new.
            spare = spare.translate(QUARTER_TURN)


def slides(rows: int, columns: int) -> Iterator[tuple[int, str, list[Place]]]:
    """Each slide, with the places of its line, starting where a tile drops out."""
    for row in range(0, rows, 2):
        line = [(row, column) for column in range(columns)]
        yield row, "LEFT", line
        yield row, "RIGHT", line[::-1]
    for column in range(0, columns, 2):
        line = [(row, column) for row in range(rows)]
        yield column, "UP", line
        yield column, "DOWN", line[::-1]


def reachable(board: Board, start: Place) -> set[Place]:
    """The places joined to start by corridors, start included."""
    found, frontier = {start}, [start]
    while frontier:
        here = frontier.pop()
        for side, (down, right) in STEPS.items():
            there = (here[0] + down, here[1] + right)
            if there in found or there not in board:
                continue
            if board[here] in OPEN_TO[side] and board[there] in OPEN_TO[OPPOSITE[side]]:
                found.add(there)
                frontier.append(there)
    return found


def place(coordinate: dict[str, int]) -> Place:
    return coordinate["row#"], coordinate["column#"]


def main() -> None:
    goal = (0, 0)
    for line in sys.stdin.buffer:
        method, arguments = json.loads(line)
        if method == "setup":
            goal = place(arguments[1])
        reply = choose(arguments[0], goal) if method == "take-turn" else REPLIES[method]
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
