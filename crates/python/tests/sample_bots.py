"""Bots in a module of their own, so that other processes can import them."""

import math

from maze_arena import FORWARD, RIGHT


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
