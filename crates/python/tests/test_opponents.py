import copy
import os
import random
import shlex
import sys

import gymnasium
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from sample_bots import greedy

from maze_arena import labyrinth_v0

ID = "maze_arena/Labyrinth-v0"


def euclid(state, goal):
    def rank(move):
        return (move[3][0] - goal[0]) ** 2 + (move[3][1] - goal[1]) ** 2, move[3]

    return min(state.moves(), key=rank, default=None)


def steps(opponents, count=60):
    envs = gymnasium.make_vec(ID, 3, opponents=opponents, goals=1, seat=1)
    made = [envs.reset(seed=0)]
    for _ in range(count):
        made.append(envs.step(made[-1][0]["action_mask"].argmax(axis=1)))
    envs.close()
    assert sum(step[2].sum() for step in made[1:]) > 3
    return made


def test_a_function_and_a_command_play_as_the_house_bot_that_they_copy(program):
    command = f"mine={shlex.quote(str(program))} labyrinth bot euclid"
    for opponent in [euclid, command]:
        assert data_equivalence(steps(opponent), steps("euclid"), exact=True)


def test_a_class_is_made_for_each_game_and_gets_every_call():
    games = []

    class Listener:
        def __init__(self):
            games.append(calls := [])
            self.setup = lambda state, goal: calls.append("setup" if state else "next")
            self.win = calls.append

        def take_turn(self, state, goal):
            return greedy(state, goal)

    env = labyrinth_v0.env(opponents=Listener)
    for seed in range(2):
        env.reset(seed=seed)
        while not env.last()[2]:
            env.step(env.encode_action(None))
    assert games == [["setup", "next", True]] * 2


def test_a_kept_command_ends_with_its_environment(root, tmp_path):
    log, bot = tmp_path / "processes", tmp_path / "bot.py"
    bot.write_text(
        "import os, runpy\n"
        f"print(os.getpid(), file=open({str(log)!r}, 'a'), flush=True)\n"
        f"runpy.run_path({str(root / 'bots/labyrinth/starter.py')!r}, run_name='__main__')\n"
    )
    steps(f"mine={shlex.join([sys.executable, str(bot)])}")
    processes = log.read_text().split()
    assert len(processes) <= 3
    for process in processes if sys.platform != "win32" else []:
        with pytest.raises(ProcessLookupError):
            os.kill(int(process), 0)


def test_a_copy_keeps_the_moves_of_a_random_opponent():
    env = gymnasium.make(
        ID, opponents=lambda state, _: random.choice([*state.moves(), None]), goals=50
    )
    seen = env.reset(seed=0)[0]
    for _ in range(5):
        seen = env.step(seen["action_mask"].argmax())[0]
    assert copy.deepcopy(env).game.state == env.game.state


@pytest.mark.parametrize(
    ("opponent", "error", "message"),
    [
        (lambda *_: 1 / 0, ZeroDivisionError, "division"),
        (lambda *_: "PASS", ValueError, "is not a turn"),
        (lambda *_: (1, "UP", 0, (0, 0)), RuntimeError, "<lambda> failed: illegal turn"),
        (f"mine={shlex.quote(sys.executable)} -c 1/0", RuntimeError, "(?s)mine failed.*division"),
        ("mine=no-such-program", OSError, "no-such-program"),
    ],
)
def test_an_opponent_that_fails_raises_and_needs_a_reset(opponent, error, message):
    envs = gymnasium.make_vec(ID, 2, opponents=opponent, seat=1)
    with pytest.raises(error, match=message):
        envs.reset(seed=0)
    with pytest.raises(ResetNeeded):
        envs.step([0, 0])
