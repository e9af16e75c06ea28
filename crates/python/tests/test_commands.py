import json
import shlex
import sys
from pathlib import Path

import pytest
import sample_bots

import maze_arena

each_bot = pytest.mark.parametrize("name", ["Sensitive", "sensitive_policy"])


def command(bot):
    """`bot` is an expression. The process can import none of the packages that training needs."""
    script = (
        "import sys; sys.modules.update(gymnasium=None, pettingzoo=None, cloudpickle=None); "
        f"sys.path.append({str(Path(__file__).parent)!r}); "
        f"import maze_arena; from sample_bots import *; maze_arena.run_bot({bot})"
    )
    return f"mine={shlex.join([sys.executable, '-c', script])}"


def recorded(path):
    return [json.loads(line) for line in path.read_text().splitlines()[1:]]


@each_bot
@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("scattered", {}),
        ("braided", {"until": "exit"}),
        ("braided", {"misread": 0.1, "start": "1,0", "goal": ["5,5", "0,4"]}),
        ("contest", {"contest": "apec,runs=3", "robot": "beginner"}),
    ],
)
def test_a_mouse_moves_as_it_does_in_process(name, kind, options, tmp_path):
    bots, path = [getattr(sample_bots, name), command(name)], tmp_path / "runs.jsonl"
    mazes = maze_arena.generate(kind, 6, count=3)
    maze_arena.run(bots, mazes, max_actions=150, seed=0, timeout=600, out=path, **options)
    motions = [(run["trace"]["motions"], run["ending"]) for run in recorded(path)]
    assert motions[::2] == motions[1::2]
    assert max(len(letters) for letters, _ in motions) > 40
    assert "crash" not in dict(motions).values()


def test_a_mouse_that_misreads_its_corner_still_runs():
    mazes = maze_arena.generate(size=6, count=3)
    result = maze_arena.run(command("Sensitive"), mazes, misread=0.4, max_actions=99, timeout=600)
    assert set(result["bots"][0]["endings"]) <= {"goal", "limit"}


@each_bot
def test_a_player_moves_as_it_does_in_process(name, tmp_path):
    games = []
    for number, bot in enumerate([getattr(sample_bots, name), command(name)]):
        options = {"games": 6, "goals": 2, "rounds": 20, "seed": 0, "timeout": 600}
        result = maze_arena.match([bot, "euclid", "random"], out=tmp_path / str(number), **options)
        assert result["bots"][0]["ejected"] == 0
        games.append([game["moves"] for game in recorded(tmp_path / str(number))])
    assert games[0] == games[1]


def test_a_command_passes_both_checks_and_is_kept(maze):
    # It gives up after 50 actions.
    mouse = "Policy(lambda _, n: (None if n == 50 else LEFT, (n or 0) + 1), recurrent=True)"
    assert "asks to be kept" in maze("mouse", "check", "--timeout", 600, "--bot", command(mouse))
    trials = maze("labyrinth", "check", "--timeout", 600, "--bot", command("sensitive_policy"))
    assert "ok    one game after another" in trials


@pytest.mark.parametrize(
    ("bot", "ending", "message"),
    [
        ("lambda _: None", "exit", ""),
        ("lambda _: -1", "crash", "an action must be from 0 to 2"),
        ("type('Player', (), {'take_turn': 0})", "crash", "maze labyrinth match"),
    ],
)
def test_a_mouse_that_stops_says_why(small_maze, bot, ending, message):
    (row,) = maze_arena.run(command(bot), small_maze, only=0, timeout=600).rows
    assert row["ending"] == ending
    assert message in row["message"]


@pytest.mark.parametrize(
    ("bot", "reason"),
    [
        ("lambda *_: 1 / 0", "crash"),
        ("lambda *_: 'PASS'", "bad-reply"),
        ("lambda *_: (1, 'UP', 0, (0, 0))", "illegal-turn"),
    ],
)
def test_a_player_is_ejected_as_it_is_in_process(bot, reason):
    result = maze_arena.match(command(bot), only=0, seed=0, timeout=600)
    assert result["bots"][0]["ejections"] == {reason: 1}
