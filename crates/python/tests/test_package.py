import os
import re
import shlex
import subprocess
import sys
from importlib.metadata import version

import pytest

import maze_arena


def test_the_version_is_that_of_the_distribution():
    assert maze_arena.__version__ == version("maze-arena")


def test_the_stubs_match_the_native_module(root):
    subprocess.run(
        [sys.executable, "-m", "mypy.stubtest", "maze_arena._native"], cwd=root, check=True
    )


@pytest.mark.parametrize("page", ["python.md", "training.md"])
def test_the_manuals_examples_run(root, tmp_path, page):
    blocks = re.findall(r"^```python\n(.*?)^```", (root / "docs" / page).read_text(), re.M | re.S)
    assert len(blocks) > 3
    for number, block in enumerate(blocks):
        script = tmp_path / f"example_{number}.py"
        script.write_text(block)
        subprocess.run([sys.executable, script], cwd=tmp_path, check=True)


def test_the_example_that_runs_as_a_command_beats_random(root):
    command = shlex.join([sys.executable, str(root / "crates/python/examples/wire_bot.py")])
    result = maze_arena.match([f"native={command}", "random"], games=4, seed=0, timeout=600)
    assert (result["bots"][0]["ejected"], result["bots"][0]["score"]) == (0, 1)


def test_the_example_trains_an_agent_that_nears_flood_fill(root):
    output = subprocess.check_output(
        [sys.executable, root / "crates/python/examples/train.py"], text=True
    )
    baseline, trained = (
        [float(n) for n in re.findall(r"[\d.]+", line)] for line in output.splitlines()
    )
    solved, runs, cost, moves = trained
    assert solved > 0.8 * runs
    assert moves < 1.2 * baseline[3]
    assert cost == pytest.approx((solved * moves + (runs - solved) * 640) / runs, abs=0.1)


def test_a_quarter_of_the_examples_training_beats_euclid_and_enters_a_league(
    root, program, figures, tmp_path
):
    league = [tmp_path / "league"] if sys.platform == "linux" else []
    command = [sys.executable, root / "crates/python/examples/train_labyrinth.py", "100", *league]
    environment = os.environ | {"PATH": f"{program.parent}{os.pathsep}{os.environ['PATH']}"}
    output = subprocess.check_output(command, text=True, env=environment)
    assert float(re.search(r"scores (\S+)", output)[1]) > 0.5
    for folder in league:
        bots = {bot["name"]: bot for bot in figures("league", "table", folder)["bots"]}
        assert (bots["trained"]["games"], bots["trained"]["ejected"]) == (10, 0)


def test_the_search_example_beats_euclid(root):
    command = [sys.executable, root / "crates/python/examples/search.py", "100"]
    score = re.search(r"scores (\S+)", subprocess.check_output(command, text=True))[1]
    assert float(score) >= 0.7
