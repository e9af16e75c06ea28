import os
import re
import subprocess
import sys

import pytest

from maze_arena._fingerprint import fingerprint, playing

SCRIPT = """
import collections, dataclasses, enum, functools, logging, math, random, threading
import numpy as np
import helper, maze_arena
from maze_arena._fingerprint import fingerprint

helper.LIMIT = 21
DEPTH, WORDS, WEIGHTS = 3, {"left", "right", "up"}, np.arange(4.0)
log, lock, file = logging.getLogger("bot"), threading.Lock(), open("log.txt", "a")
chance, draws, counts = random.Random(), np.random.default_rng(), collections.Counter("ab")

class Mode(enum.Enum):
    FAST = 11

@functools.cache
def score(move):
    return math.dist(move, (0, 12)) + score(move)

class Base:
    @staticmethod
    def bonus():
        return 13

    @property
    def margin(self):
        return 14

@dataclasses.dataclass
class Bot(Base):
    rate: float

    def act(self, view, bias=15):
        import lazy
        print(log, lock, file, chance, draws, counts, Mode.FAST, {word: 1 for word in WORDS})
        return [score(DEPTH) + helper.pick(WEIGHTS) for word in WORDS if word in {"a", "b"}]

def wrap(bot, scale):
    return lambda view: bot.act(view) * scale

print(fingerprint(maze_arena.Policy(functools.partial(wrap(Bot(0.5), 16), 17))))
games = 100
"""
FILES = {"main.py": SCRIPT, "helper.py": "def pick(w): return w[18]", "lazy.py": "N = 19"}


def after_edit(folder, old="", new="", hash_seed="0"):
    assert any(old in text for text in FILES.values())
    for name, text in FILES.items():
        (folder / name).write_text(text.replace(old, new))
    variables = os.environ | {"PYTHONHASHSEED": hash_seed}
    return subprocess.check_output([sys.executable, "-B", "main.py"], cwd=folder, env=variables)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return after_edit(tmp_path_factory.mktemp("original"))


@pytest.mark.parametrize("edit", [("games = 100", "games = 200"), ("DEPTH, W", "# Hi\nDEPTH, W")])
def test_another_process_and_edits_elsewhere_keep_it(tmp_path, original, edit):
    assert after_edit(tmp_path, *edit, hash_seed="1") == original


@pytest.mark.parametrize(
    "edit",
    [("= 3", "= 4"), ('"up"', '"down"'), ("4.0", "5.0"), ("0.5", "0.6"), ("* scale", "+ scale")]
    + [("LIMIT = 21", "LIMIT = 22")]
    + [(str(number), "20") for number in range(11, 20)],
)
def test_an_edit_that_the_bot_can_reach_changes_it(tmp_path, original, edit):
    assert after_edit(tmp_path, *edit) != original


def test_lambdas_differ_by_their_code():
    bots = [lambda view: 0, lambda view: 1, lambda view: view.a, lambda view: view.b]
    assert len(set(map(fingerprint, bots))) == len(bots)
    assert fingerprint(lambda view: 0) == fingerprint(bots[0])


def test_what_a_bot_stores_as_it_plays_is_no_change():
    memory = {"depth": 1}

    def bot(view):
        memory[view] = memory["depth"]

    for view in range(3):
        with playing(bot) as before:
            bot(view)
        assert fingerprint(bot) == before
    memory["depth"] = 2
    assert fingerprint(bot) != before


def test_a_graph_of_sets_and_a_pattern_are_covered():
    class Node:
        pass

    nodes = {Node() for _ in range(30)}
    for node in nodes:
        node.neighbours = nodes - {node}
    bots = [lambda view, data=(nodes, re.compile(pattern)): data for pattern in "ab"]
    assert fingerprint(bots[0]) != fingerprint(bots[1])


def test_a_bot_that_cannot_be_pickled_counts_as_changed():
    nested = []
    for _ in range(100_000):
        nested = [nested]

    def bot(view):
        return nested

    assert fingerprint(bot) != fingerprint(bot)
