"""Bots in a module of their own, so that other processes can import them."""

import math
import os
import zlib

from maze_arena import FORWARD, LEFT, RIGHT, Policy


def greedy(state, goal):
    return min(state.moves(), key=lambda move: math.dist(move[3], goal), default=None)


def moody(state, goal):
    if state.spare == "┼":
        raise RuntimeError("I do not like crosses")
    return greedy(state, goal)


def spin(*_):
    while True:
        pass


class Zigzag:
    """Its count would carry over, were it not fresh for each run."""

    def __init__(self, stride=3):
        self.stride, self.count = stride, 0

    def act(self, view):
        self.count += 1
        return RIGHT if view.wall_ahead or self.count % self.stride == 0 else FORWARD


def untimed(result):
    """The figures, without those that depend on the machine."""
    return result | {"bots": [bot | {"calls": None} for bot in result["bots"]]}


def digest(*values):
    """A number that changes with any part of `values`, and is the same in every process."""
    return zlib.crc32(
        repr([it.tolist() if hasattr(it, "tolist") else it for it in values]).encode()
    )


class Sensitive:
    """Its moves depend on all that it has been shown, in either game."""

    seen = 0

    def act(self, view):
        names = [name for name in dir(view) if name[0] != "_" and name != "observe"]
        shown = map(view.observe, ["window", "sensors", "map"])
        self.seen = digest(self.seen, *(getattr(view, name) for name in names), *shown)
        print("this must not reach the referee")
        return [FORWARD, FORWARD, LEFT, RIGHT][self.seen % 4]

    def setup(self, state, goal):
        self.seen = digest(self.seen, state and state.to_json(), goal)

    def take_turn(self, state, goal):
        self.seen = digest(self.seen, state.to_json(), goal)
        os.write(1, b"nor must this\n")
        moves = state.moves(to=goal) or [*state.moves(), None]
        return moves[self.seen % len(moves)]


def _choose(seen, memory):
    if isinstance(seen, dict):
        memory, actions = digest(memory, *seen.values()), seen["action_mask"].nonzero()[0]
        return actions[memory % len(actions)], memory
    memory = digest(memory, seen)
    return memory % 3, memory


sensitive_policy = Policy(_choose, recurrent=True)
