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
