#!/usr/bin/env python3
"""A starter mouse for block mazes and wall mazes. Copy it, and make `choose` cleverer.

maze mouse run --bot flood-fill --bot 'mine=python3 starter.py'

A set of cells is an int, whose bit x + y * width is the cell (x, y). A cell is a set of one.
"""

import contextlib
import os
import sys

NORTH, EAST, SOUTH, WEST = range(4)
AHEAD, RIGHT, BACK, LEFT = range(4)


class RunOverError(Exception):
    """The run has ended, as at the limit on actions."""


def ask(command: str) -> str:
    print(command, flush=True)
    reply = sys.stdin.readline().strip()
    if reply == "over":
        raise RunOverError
    return reply or sys.exit()


class Mouse:
    def __init__(self, kind: str, x: str = "0", y: str = "0") -> None:
        """`kind` is "blocks", "walls", or "mms" in that simulator."""
        self.kind = kind
        self.width, self.height = int(ask("mazeWidth")), int(ask("mazeHeight"))
        self.cell = self.at(int(x), int(y))
        self.goals = self.find_goals()
        self.heading = self.find_heading() if kind == "blocks" else NORTH
        every = self.at(0, self.height) - 1
        west = sum(self.at(0, row) for row in range(self.height))
        south = self.at(0, 1) - 1
        # For each heading, the cells that have no known wall that way.
        self.open = [every >> self.width, (every ^ west) >> 1, every ^ south, every ^ west]
        # The cells at each distance from the goals, out to ours. A new wall empties it.
        self.rings: list[int] = []

    def at(self, x: int, y: int) -> int:
        return 1 << x + y * self.width

    def find_goals(self) -> int:
        if self.kind == "walls":
            numbers = [int(word) for word in ask("getGoals").split()]
            return sum(map(self.at, numbers[::2], numbers[1::2]))
        xs, ys = ({(side - 1) // 2, side // 2} for side in (self.width, self.height))
        return sum(self.at(x, y) for x in xs for y in ys)

    def find_heading(self) -> int:
        """Call our corner the bottom left: it is open to the north and the east only."""
        first = ask("wallFront") == "true"
        ask("turnRight")
        second = ask("wallFront") == "true"
        return [[EAST, SOUTH], [NORTH, WEST]][first][second]

    def step(self, cells: int, way: int) -> int:
        """Where a step leads from each of `cells`, unless a known wall is in the way."""
        cells, shift = cells & self.open[way], self.width if way in (NORTH, SOUTH) else 1
        return cells << shift if way in (NORTH, EAST) else cells >> shift

    def add_wall(self, cell: int, way: int) -> None:
        self.open[(way + BACK) % 4] &= ~self.step(cell, way)
        self.open[way] &= ~cell
        self.rings = []

    def look(self) -> None:
        if self.kind != "blocks":
            for command, turn in ("wallFront", AHEAD), ("wallRight", RIGHT), ("wallLeft", LEFT):
                way = (self.heading + turn) % 4
                if self.step(self.cell, way) and ask(command) == "true":
                    self.add_wall(self.cell, way)
        elif (ahead := self.step(self.cell, self.heading)) and ask("wallFront") == "true":
            for way in range(4):  # A block is a cell with four walls.
                self.add_wall(ahead, way)

    def flood(self) -> None:
        """Finds the rings, as if all that is unseen were open."""
        (north, east, south, west), width = self.open, self.width
        ring = seen = self.goals
        while not ring & self.cell:
            self.rings.append(ring)
            along = (ring & east) << 1 | (ring & west) >> 1
            ring = (along | (ring & north) << width | (ring & south) >> width) & ~seen
            seen |= ring or sys.exit("there is no way to the goal")

    def choose(self) -> int:
        """Which way to go, as a turn from the way we face."""
        if not self.rings:
            self.flood()
        # This is asked again after a turn, so with AHEAD not first the mouse may spin for ever.
        for turn in AHEAD, RIGHT, LEFT:
            if self.step(self.cell, (self.heading + turn) % 4) & self.rings[-1]:
                return turn
        return BACK

    def go(self, turn: int) -> None:
        if turn == AHEAD:
            y, x = divmod(self.cell.bit_length() - 1, self.width)
            ask(f"setColor {x} {y} c\nmoveForward")  # Drawing gets no reply.
            self.cell = self.step(self.cell, self.heading)
            self.rings.pop()
        else:
            ask("turnLeft" if turn == LEFT else "turnRight")
            self.heading = (self.heading + (LEFT if turn == LEFT else RIGHT)) % 4

    def run(self) -> None:
        while not self.cell & self.goals:
            self.look()
            self.go(self.choose())


def main() -> None:
    if "MAZE_KIND" not in os.environ:  # The mms simulator has no nextRun.
        return Mouse("mms").run()
    while True:  # One process makes every run, so keep nothing from one for the next.
        with contextlib.suppress(RunOverError):
            Mouse(*ask("nextRun").split()).run()


if __name__ == "__main__":
    main()
