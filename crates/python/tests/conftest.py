import json
import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[3]


@pytest.fixture(scope="session")
def program(root):
    """The command line that `cargo build` made."""
    path = Path(os.environ.get("MAZE", root / "target/debug/maze"))
    assert path.exists(), "run `cargo build` first, or set MAZE to the program's path"
    return path


@pytest.fixture(scope="session")
def maze(program):
    """Runs the command line, and gives its standard output."""
    return lambda *words: subprocess.check_output([program, *map(str, words)], text=True)


@pytest.fixture(scope="session")
def figures(maze):
    return lambda *words: json.loads(maze(*words, "--json"))


@pytest.fixture
def small_maze(tmp_path):
    """Its one start is the bottom left."""
    path = tmp_path / "small.txt"
    path.write_text("______\n|    |\n|X  X|\n|   X|\n|  X |\n======\n")
    return path
