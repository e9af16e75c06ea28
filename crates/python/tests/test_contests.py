import pytest

import maze_arena
from maze_arena import FORWARD, LEFT, RIGHT

TURN = "o---o---o\n|     G |\no   o---o\n| S |   |\no---o---o\n"


def test_a_contest_gives_the_figures_of_the_command_line(figures, tmp_path):
    robot = tmp_path / "robot.toml"
    robot.write_text("top_speed = 2000")
    result = maze_arena.run(contest="japan,runs=4", robot=robot, seed=1, shard="1/30")
    command = f"mouse run --contest japan,runs=4 --robot {robot} --seed 1 --shard 1/30"
    assert result == figures(*command.split())
    assert all(row["contest"]["runs"][-1]["time"] > 0 for row in result.rows)


def test_a_python_bot_makes_speed_runs_until_it_retires(tmp_path):
    (tmp_path / "turn.txt").write_text(TURN)
    seen, actions = [], iter("FRF" + "RRFLFRR" + "FRF")

    def shuttle(view):
        seen.append((view.contest, view.runs, view.is_running, round(view.maze_time, 4)))
        return {"F": FORWARD, "L": LEFT, "R": RIGHT}.get(next(actions, ""))

    (row,) = maze_arena.run([shuttle], tmp_path / "turn.txt", contest="apec").rows
    assert [run["time"] for run in row["contest"]["runs"]] == [0.4113, 0.375]
    assert (seen[0], seen[1][:3]) == (("apec", 0, False, 0), ("apec", 1, True))


def test_impossible_settings_are_refused_by_name():
    with pytest.raises(ValueError, match="turn_90"):
        maze_arena.run(contest="apec", robot="classic,turn_90=0")
    with pytest.raises(ValueError, match="contest"):
        maze_arena.run(robot="beginner")


def test_misreads_are_those_of_the_command_line(figures):
    result = maze_arena.run(contest="apec", misread=0.02, seed=1, shard="1/30")
    command = "mouse run --contest apec --misread 0.02 --seed 1 --shard 1/30"
    assert result == figures(*command.split())
    assert result["bots"][1]["contest"]["touches"] > 0


def test_a_python_bot_is_told_of_a_bump_at_a_missed_wall(tmp_path):
    (tmp_path / "turn.txt").write_text(TURN)
    seen, actions = [], iter([RIGHT, FORWARD, None])

    def act(view):
        seen.append((view.wall_ahead, view.bumped, view.pose))
        return next(actions)

    result = maze_arena.run(act, tmp_path / "turn.txt", plant=["0,0:e"])
    assert seen[1:] == [(False, False, (0, 0, 1)), (False, True, (0, 0, 1))]
    assert "a missed wall east of 0,0" in result.rows[0]["message"]
