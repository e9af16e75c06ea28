#!/usr/bin/env python3
"""A starter mouse for block mazes and wall mazes. Copy it, and make `choose` cleverer.

maze mouse run --bot flood-fill --bot 'mine=python3 bots/mouse/starter.py'
"""

import os
import sys

Cell = tuple[int, int]

NORTH, EAST, SOUTH, WEST = range(4)
AHEAD, RIGHT, BACK, LEFT = range(4)
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]

# "blocks" or "walls"; the mms simulator sets nothing.
KIND = os.environ.get("MAZE_KIND")


def ask(command: str) -> str:
    print(command, flush=True)
    return sys.stdin.readline().strip() or sys.exit()


def beyond(cell: Cell, way: int) -> Cell:
    return cell[0] + STEPS[way][0], cell[1] + STEPS[way][1]


class Mouse:
    def __init__(self) -> None:
        self.width, self.height = int(ask("mazeWidth")), int(ask("mazeHeight"))
        self.walls: set[tuple[Cell, int]] = set()
        self.goals = self.find_goals()
        x, y = map(int, (os.environ.get("MAZE_START") or "0 0").split())
        self.cell = (x, y)
        self.heading = self.find_heading() if KIND == "blocks" else NORTH

    def find_goals(self) -> list[Cell]:
        if KIND == "walls":
            numbers = [int(word) for word in ask("getGoals").split()]
            return list(zip(numbers[::2], numbers[1::2]))
        xs, ys = ({(side - 1) // 2, side // 2} for side in (self.width, self.height))
        return [(x, y) for x in xs for y in ys]

    def find_heading(self) -> int:
        """Call our corner the bottom left: it is open to the north and the east only."""
        first = ask("wallFront") == "true"
        ask("turnRight")
        second = ask("wallFront") == "true"
        return [[EAST, SOUTH], [NORTH, WEST]][first][second]

    def add_wall(self, cell: Cell, way: int) -> None:
        self.walls |= {(cell, way), (beyond(cell, way), (way + BACK) % 4)}

    def look(self) -> None:
        if KIND != "blocks":
            for command, turn in ("wallFront", AHEAD), ("wallRight", RIGHT), ("wallLeft", LEFT):
                if ask(command) == "true":
                    self.add_wall(self.cell, (self.heading + turn) % 4)
        elif ask("wallFront") == "true":
            for way in range(4):  # A block is a cell with four walls.
                self.add_wall(beyond(self.cell, self.heading), way)

    def is_inside(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def exits(self, cell: Cell) -> dict[int, Cell]:
        """The neighbour each way that no known wall closes."""
        ways = {way: beyond(cell, way) for way in range(4) if (cell, way) not in self.walls}
        return {way: to for way, to in ways.items() if self.is_inside(to)}

    def flood(self) -> dict[Cell, int]:
        """Cells to go, if all that is unseen is open, for cells no further out than ours."""
        distance = dict.fromkeys(self.goals, 0)
        queue = list(self.goals)
        for cell in queue:
            if self.cell in distance:
                return distance
            for neighbour in self.exits(cell).values():
                if neighbour not in distance:
                    distance[neighbour] = distance[cell] + 1
                    queue.append(neighbour)
        sys.exit("there is no way to the goal")

    def choose(self) -> int:
        """Which way to go, as a turn from the way we face."""
        distance, exits = self.flood(), self.exits(self.cell)
        closer = {way for way in exits if distance.get(exits[way]) == distance[self.cell] - 1}
        return next(t for t in (AHEAD, RIGHT, LEFT, BACK) if (self.heading + t) % 4 in closer)

    def go(self, turn: int) -> None:
        if turn == AHEAD:
            print(f"setColor {self.cell[0]} {self.cell[1]} c")  # Drawing gets no reply.
            ask("moveForward")
            self.cell = beyond(self.cell, self.heading)
        else:
            ask("turnLeft" if turn == LEFT else "turnRight")
            self.heading = (self.heading + (LEFT if turn == LEFT else RIGHT)) % 4


def main() -> None:
    mouse = Mouse()
    while mouse.cell not in mouse.goals:
        mouse.look()
        mouse.go(mouse.choose())


if __name__ == "__main__":
    main()
