import json
import pickle
import shlex
import sys

import pandas as pd
import pytest
from sample_bots import Zigzag, greedy, moody, untimed

import maze_arena


def test_run_gives_the_figures_of_the_command_line(figures, small_maze):
    assert maze_arena.run(seed=1, shard="1/40") == figures(
        *"mouse run --seed 1 --shard 1/40".split()
    )
    assert maze_arena.run(
        ["Random", "left-wall"], suite="walls", max_actions=900, seed=2
    ) == figures(
        *"mouse run --bot Random --bot left-wall --suite walls --max-actions 900 --seed 2".split()
    )
    assert maze_arena.run("scout", small_maze.parent, seed=0) == figures(
        *"mouse run --bot scout --seed 0".split(), small_maze.parent
    )


def test_a_bot_written_for_mms_gets_wall_mazes_unasked(figures):
    bot = "mms=echo wallLeft"
    expected = figures(*"mouse run --suite walls --seed 1 --shard 1/40 --bot".split(), bot)
    assert maze_arena.run(bot, seed=1, shard="1/40") == expected


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({}, ""),
        ({"bots": "riemann", "games": 9, "size": (5, 9)}, "--bot riemann --games 9 --size 5x9"),
        ({"sprt": {"elo1": 50}, "goals": 7}, "--sprt --elo1 50 --goals 7"),
        ({"sprt": True, "goals": 7}, "--sprt --goals 7"),
        ({"shard": "2/3"}, "--shard 2/3"),
        ({"only": 2500}, "--only 2500"),
        (
            {"bots": ["euclid", "euclid", "random"], "seats": 2, "games": 60},
            "--bot euclid --bot euclid --bot random --seats 2 --games 60",
        ),
    ],
)
def test_match_gives_the_figures_of_the_command_line(figures, settings, words):
    wanted = figures("labyrinth", "match", "--seed", 5, *words.split())
    assert maze_arena.match(seed=5, **settings) == wanted


def test_commands_play_in_their_directories(root, small_maze):
    bot = f"mine={shlex.quote(sys.executable)} starter.py"
    runs = maze_arena.run(bot, small_maze, timeout=600, bot_dirs={"mine": root / "bots/mouse"})
    assert runs["bots"][0]["solved"] == 4
    options = {"games": 4, "seed": 1, "timeout": 600}
    games = maze_arena.match(bot, bot_dirs={"mine": root / "bots/labyrinth"}, **options)
    # The starter is the same strategy, with rules of its own.
    same = maze_arena.match(greedy, **options)
    assert (games["turns"], games["elo"]) == (same["turns"], same["elo"])


def test_pandas_takes_the_rows_and_finds_the_same_figures():
    runs = maze_arena.run(["flood-fill"])
    assert pd.DataFrame(runs.rows).moves.mean() == pytest.approx(runs["bots"][0]["mean_moves"])
    games = maze_arena.match(games=200)
    table = pd.DataFrame(games.rows)
    assert (table["index"].tolist(), table.turns.sum()) == (list(range(200)), games["turns"])
    shares = table.winners.map(lambda winners: ("euclid" in winners) / len(winners))
    assert shares.mean() == pytest.approx(games["bots"][0]["score"])


def test_a_result_is_plain_data():
    result = maze_arena.match(games=10)
    again = pickle.loads(pickle.dumps(result))
    assert (
        json.loads(json.dumps(result)) == again == maze_arena.match(games=10, seed=result["seed"])
    )
    assert len(again.rows) == 10
    with pytest.raises(AttributeError, match="rows=False"):
        _ = maze_arena.match(games=10, rows=False).rows


def test_the_command_line_reads_the_records_of_python_bots(figures, tmp_path):
    def stumbler(view):
        return 1 // view.wall_ahead

    mazes = maze_arena.generate(size=6, count=3)
    runs = maze_arena.run([Zigzag, stumbler], mazes, max_actions=50, out=tmp_path / "runs.jsonl")
    assert figures("report", tmp_path / "runs.jsonl") == runs
    games = maze_arena.match(moody, games=20, seed=0, out=tmp_path / "games.jsonl")
    assert figures("report", tmp_path / "games.jsonl") == games
    assert games["bots"][0]["ejected"] > 0


def test_a_resumed_batch_has_all_of_its_rows(tmp_path):
    out = tmp_path / "games.jsonl"
    whole = maze_arena.match(greedy, games=30, out=out)
    with pytest.raises(OSError, match="resume"):
        maze_arena.match(greedy, games=30, out=out)
    out.write_text("".join(out.read_text().splitlines(keepends=True)[:12]))
    resumed = maze_arena.match(greedy, games=30, out=out, resume=True)
    assert (untimed(resumed), resumed.rows) == (untimed(whole), whole.rows)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"bots": ["nobody"]}, ValueError, "NAME=COMMAND"),
        ({"bots": []}, ValueError, "bots must be from .*, not 0"),
        ({"bots": [42]}, TypeError, "42 is not a bot"),
        ({"bots": ["mine=./no-such-program"]}, OSError, "cannot start the bot mine"),
        ({"bot_dirs": {"mine": "."}}, ValueError, "correct bot_dirs"),
        ({"seed": -1}, ValueError, "seed must be from 0"),
        ({"threads": 0}, ValueError, "`threads` must be from 1"),
        ({"timeout": float("nan")}, ValueError, "timeout must be above 0"),
        ({"shard": "0/3"}, ValueError, "from 1"),
        ({"shard": (1, 3)}, ValueError, "from 1"),
        ({"resume": True}, ValueError, "give `out`"),
        ({"sede": 1}, TypeError, "no option is called 'sede'"),
    ],
)
@pytest.mark.parametrize("batch", [maze_arena.run, maze_arena.match])
def test_bad_arguments_are_explained(batch, arguments, error, message):
    with pytest.raises(error, match=message):
        batch(**arguments)


def test_a_folder_without_mazes_is_refused(tmp_path):
    with pytest.raises(ValueError, match="no maze was found"):
        maze_arena.run("flood-fill", tmp_path)


@pytest.mark.parametrize("seats", range(2, 7))
def test_identical_bots_are_not_told_apart(seats):
    told_apart = 0
    for seed in range(20):
        bots = ["euclid", "euclid", *["random"] * (seats - 2)]
        bots = bots[seed % seats :] + bots[: seed % seats]
        result = maze_arena.match(bots, games=600, seed=seed, rows=False)
        first, second = (bot["score_interval"] for bot in result["bots"] if bot["name"] == "euclid")
        told_apart += first[1] < second[0] or second[1] < first[0]
    assert told_apart <= 1


def test_another_function_of_the_same_name_does_not_resume(tmp_path):
    options = {"out": tmp_path / "games.jsonl", "resume": True}
    maze_arena.match(lambda state, goal: greedy(state, goal), games=2, **options)
    maze_arena.match(lambda state, goal: greedy(state, goal), games=4, **options)
    with pytest.raises(OSError, match=r"has changed .*`allow_changed`"):
        maze_arena.match(lambda state, goal: None, games=6, **options)
    insisted = maze_arena.match(lambda state, goal: None, games=6, allow_changed=True, **options)
    assert insisted["games"] == 6
