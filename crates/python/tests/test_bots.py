import contextlib
import json
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import numpy as np
import pytest
from sample_bots import Zigzag, greedy, moody, spin

import maze_arena
from maze_arena import BLOCKED, FORWARD, LEFT, RIGHT


@pytest.fixture(params=["main thread", "thread pool"])
def executor(request):
    with ThreadPoolExecutor(2) as pool:
        yield pool if request.param == "thread pool" else None


def test_each_run_gets_a_fresh_explorer():
    original, mazes = Zigzag(), maze_arena.generate(size=6, count=5)
    rows = maze_arena.run([Zigzag, original], mazes, max_actions=99).rows
    outcomes = [(row["ending"], row["actions"]) for row in rows]
    assert outcomes[::2] == outcomes[1::2]
    assert {ending for ending, _ in outcomes} == {"goal", "limit"}
    assert original.count == 0


def test_an_object_that_cannot_be_copied_is_refused_at_once():
    with pytest.raises(TypeError, match="give its class"):
        maze_arena.run(Zigzag(threading.Lock()))


def test_an_explorer_learns_its_pose_by_turning(small_maze):
    views, actions = [], iter([LEFT, FORWARD, None])

    def scripted(view):
        views.append(view)
        return next(actions)

    (row,) = maze_arena.run(scripted, small_maze, only=1).rows
    assert (row["bot"], row["start"], row["ending"]) == ("scripted", "sw:e", "exit")
    assert [view.pose for view in views] == [None, (0, 0, 0), (0, 1, 0)]
    assert [view.wall_ahead for view in views] == [False, False, True]
    first = views[0]
    assert (first.kind, first.size, first.wall_left, first.observe()) == (
        "blocks",
        (4, 4),
        None,
        None,
    )
    assert first.goals == [(1, 1), (2, 1), (1, 2), (2, 2)]


@pytest.mark.parametrize(
    ("kind", "observation"),
    [("rooms", "window"), ("perfect", "window"), ("perfect", "map"), ("rooms", "sensors")],
)
def test_a_policy_sees_what_the_environment_shows(kind, observation):
    mazes, seen = maze_arena.generate(kind, 10, count=1), []
    env = gymnasium.make("maze_arena/HiddenMaze-v0", mazes=mazes, observation=observation)
    actions = np.random.default_rng(0).integers(3, size=30)

    def choose(shown):
        seen.append(shown)
        return actions[len(seen) - 1]

    policy = maze_arena.Policy(choose, observation)
    (row,) = maze_arena.run(policy, mazes, only=9 if kind == "rooms" else 0, max_actions=30).rows
    shown, _ = env.reset(options={"start": row["start"]})
    if (kind, observation) == ("rooms", "window"):
        shown = env.step(RIGHT)[0]
    assert len(seen) >= 29
    for wanted, action in zip(seen, actions, strict=False):
        assert np.array_equal(wanted, shown)
        shown = env.step(action)[0]
    assert any(BLOCKED in one for one in seen)


def test_an_explorers_exception_is_its_fault_alone(small_maze):
    def broken(view):
        raise KeyError("\x1b[2J\ud800")

    result = maze_arena.run([broken, "flood-fill"], small_maze)
    assert [bot["endings"] for bot in result["bots"]] == [{"crash": 4}, {"goal": 4}]
    message = result.rows[0]["message"]
    assert message.startswith("Traceback")
    assert "in broken\n    raise KeyError" in message
    assert message.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("bot", "ending", "message"),
    [
        (lambda _: 3, "crash", "3 is not an action"),
        (lambda _: "left", "crash", "TypeError"),
        (lambda _: sys.exit(2), "crash", "SystemExit: 2"),
        (lambda: 0, "crash", "positional argument"),
    ],
)
def test_an_explorers_other_failures(small_maze, bot, ending, message):
    (row,) = maze_arena.run(bot, small_maze, only=0).rows
    assert row["ending"] == ending
    assert message in row["message"]


def test_a_bot_that_spins_runs_out_of_time(small_maze, executor):
    (row,) = maze_arena.run(spin, small_maze, only=0, timeout=0.05, executor=executor).rows
    assert (row["ending"], row["message"].splitlines()[0]) == ("timeout", "no answer within 0.05 s")
    result = maze_arena.match(spin, games=2, timeout=0.05, executor=executor)
    assert result["bots"][0]["ejections"] == {"timeout": 2}


def test_a_budget_counts_all_of_a_bots_moves(small_maze):
    def dawdle(_view):
        time.sleep(0.05)
        return maze_arena.LEFT

    (row,) = maze_arena.run(dawdle, small_maze, only=0, time="0.2+0.01").rows
    assert row["ending"] == "timeout"
    assert "its time of 0.2+0.01 s" in row["message"]
    result = maze_arena.match(lambda *_: time.sleep(0.05), games=2, goals=50, time="0.2", rounds=20)
    assert result["bots"][0]["ejections"] == {"timeout": 2}


def test_a_sleeping_bot_runs_out_of_time(small_maze):
    (row,) = maze_arena.run(lambda _: time.sleep(1e5), small_maze, only=0, timeout=0.05).rows
    assert row["ending"] == "timeout"


def test_a_timeout_interrupts_a_finally_block_and_a_bot_that_ignored_it(small_maze, executor):
    def stuck_in_cleanup(view):
        try:
            pass
        finally:
            spin()

    def deaf_once(view):
        with contextlib.suppress(BaseException):
            spin()
        spin()

    for bot in [stuck_in_cleanup, deaf_once]:
        (row,) = maze_arena.run(bot, small_maze, only=0, timeout=0.1, executor=executor).rows
        assert row["ending"] == "timeout"


def test_the_cleanup_that_a_timeout_starts_can_finish(small_maze, executor):
    finished = []

    @contextlib.contextmanager
    def resource():
        try:
            yield
        finally:
            time.sleep(0.3)
            finished.append("with")

    def slow(view):
        try:
            spin()
        finally:
            time.sleep(0.3)
            finished.append("finally")

    def slow_exit(view):
        with resource():
            spin()

    def slow_handler(view):
        try:
            spin()
        except BaseException:
            time.sleep(0.3)
            finished.append("except")
            raise

    for bot, cleanup in [(slow, "finally"), (slow_exit, "with"), (slow_handler, "except")]:
        finished.clear()
        (row,) = maze_arena.run(bot, small_maze, only=0, timeout=0.1, executor=executor).rows
        assert (row["ending"], finished) == ("timeout", [cleanup])


def test_a_timeout_in_native_code_does_not_reach_the_next_run(small_maze):
    class Sleeper:
        # Python raises after a call, but after an operator it may return first.
        __getitem__ = staticmethod(time.sleep)

    sleeper = Sleeper()
    with ThreadPoolExecutor(1) as pool:
        bots = [lambda _: sleeper[1.3], lambda _: None]
        rows = maze_arena.run(
            bots, small_maze, timeout=1, executor=pool, shards=1, start="sw:n"
        ).rows
    assert [row["ending"] for row in rows] == ["timeout", "exit"]


def test_a_players_exception_ejects_it_alone():
    result = maze_arena.match([moody, greedy], games=40, seed=0)
    moodys, greedys = result["bots"]
    assert (list(moodys["ejections"]), greedys["ejected"]) == (["crash"], 0)
    detail = moodys["first_ejections"][0]["detail"]
    assert "in moody\n" in detail
    assert detail.endswith("RuntimeError: I do not like crosses")
    assert sum(row["details"] == [detail] for row in result.rows) == moodys["ejected"]


@pytest.mark.parametrize(
    ("turn", "reason"),
    [
        ("PASS", "bad-reply"),
        ((0, "UP", 45, (0, 0)), "bad-reply"),
        ((1, "UP", 0, (0, 0)), "illegal-turn"),
    ],
)
def test_a_bad_turn_ejects(turn, reason):
    assert maze_arena.match(lambda *_: turn, games=2)["bots"][0]["ejections"] == {reason: 2}


def test_a_player_gets_every_call_on_the_callers_thread():
    calls, threads = [], set()

    class Listener:
        name = "ada"

        def setup(self, state, goal):
            calls.append("setup" if state else "next")
            self.goal = goal

        def take_turn(self, state, goal):
            threads.add(threading.current_thread())
            assert goal == self.goal
            move = greedy(state, goal)
            assert state.after(move).positions[-1] == move[3]
            assert json.loads(state.to_json())["spare"]["tilekey"] == state.spare
            return move

        def win(self, won):
            calls.append(won)

    result = maze_arena.match([Listener, lambda *_: None], only=0, seed=0)
    assert (calls, result.rows[0]["winners"]) == (["setup", "next", True], ["ada"])
    assert threads == {threading.current_thread()}


def test_no_thread_outlives_a_batch_to_hold_its_bots():
    before = set(threading.enumerate())
    maze_arena.run(lambda view: None, maze_arena.generate(count=1))
    assert set(threading.enumerate()) <= before
