"""Installs a wheel with pip and with `uv tool`, where there is no Rust, and tries what they give.

python crates/python/packaging/check_wheel.py dist/maze_arena-*.whl
"""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

IMPORT = """
import gymnasium, maze_arena
assert maze_arena.match(games=100)["games"] == 100
gymnasium.make("maze_arena/HiddenMaze-v0").reset(seed=1)
"""


def run(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True)


def python_of(environment: Path) -> Path:
    return environment / ("Scripts" if os.name == "nt" else "bin") / "python"


def check(maze: Path, python: Path) -> None:
    """Runs each game's starter and a match, and imports the package."""
    bot = f"--bot=mine='{python}' starter.py"
    for game in "mouse", "labyrinth":
        run(maze, game, "starter")
        run(maze, game, "check", bot, "--timeout=600")
        os.remove("starter.py")
    summary = json.loads(run(maze, "labyrinth", "match", "--games=100", "--json"))
    assert summary["games"] == 100
    run(python, "-c", IMPORT)


def install_and_check(wheel: Path, folder: Path) -> None:
    venv.create(folder / "pip", with_pip=True)
    python = python_of(folder / "pip")
    run(python, "-m", "pip", "install", "--only-binary=:all:", wheel)
    check(python.with_name("maze"), python)

    os.environ.update(UV_TOOL_DIR=str(folder / "uv"), UV_TOOL_BIN_DIR=str(folder / "bin"))
    run(sys.executable, "-m", "uv", "tool", "install", "--quiet", "--python", python, wheel)
    check(folder / "bin" / "maze", python_of(folder / "uv" / "maze-arena"))


def main() -> None:
    wheel = Path(sys.argv[1]).resolve()
    paths = [path for path in os.get_exec_path() if not shutil.which("cargo", path=path)]
    os.environ["PATH"] = os.pathsep.join(paths)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        install_and_check(wheel, Path(folder))
    print(f"{wheel.name} works with pip and with uv")


if __name__ == "__main__":
    main()
