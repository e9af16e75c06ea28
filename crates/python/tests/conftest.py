import json
import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[3]


@pytest.fixture(scope="session")
def maze(root):
    """Runs the command line that `cargo build` made, and gives its standard output."""
    program = Path(os.environ.get("MAZE", root / "target/debug/maze"))
    assert program.exists(), "run `cargo build` first, or set MAZE to the program's path"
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
