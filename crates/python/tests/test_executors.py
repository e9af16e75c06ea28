import functools
import multiprocessing
import os
import pickle
import signal
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest
from distributed import Client, LocalCluster
from sample_bots import Zigzag, greedy, moody, spin, untimed

import maze_arena


@pytest.fixture(scope="module", params=["threads", "processes"])
def executor(request):
    spawn = multiprocessing.get_context("spawn")
    with (
        ThreadPoolExecutor(3)
        if request.param == "threads"
        else ProcessPoolExecutor(2, spawn) as pool
    ):
        yield pool


@pytest.mark.parametrize(
    "batch",
    [
        functools.partial(maze_arena.run, ["random", "flood-fill"], suite="walls", max_actions=999),
        functools.partial(maze_arena.run, [Zigzag(), "depth-first"], max_actions=60, shard="2/9"),
        functools.partial(maze_arena.run, ["racer", Zigzag], contest="japan", shard="3/20"),
        functools.partial(maze_arena.run, ["flood-fill", "depth-first"], sprt=True),
        functools.partial(maze_arena.match, ["euclid", "random", moody], games=30, seats=2),
        functools.partial(maze_arena.match, sprt=True, goals=7),
        functools.partial(maze_arena.match, games=2),
    ],
)
def test_an_executor_changes_nothing(executor, batch):
    here, there = batch(seed=4), batch(seed=4, executor=executor, shards=7)
    assert (untimed(there), there.rows) == (untimed(here), here.rows)


def test_an_executor_writes_and_resumes_the_same_record(executor, tmp_path):
    here, there = tmp_path / "here.jsonl", tmp_path / "there.jsonl"
    result = maze_arena.match(games=100, out=here)
    there.write_bytes(here.read_bytes()[:5000])
    assert maze_arena.match(games=100, out=there, resume=True, executor=executor) == result
    assert there.read_bytes() == here.read_bytes()


def test_a_contest_takes_its_files_and_marks_to_the_workers(executor, tmp_path):
    robot, here, there = (tmp_path / name for name in ["robot.toml", "here.jsonl", "there.jsonl"])
    robot.write_text("top_speed = 2000")
    mazes = maze_arena.generate("contest", 8, count=12)
    settings = {"contest": "apec,runs=3", "robot": robot, "goal": ["7,7"], "seed": 1}
    result = maze_arena.run(None, mazes, out=here, **settings)
    assert maze_arena.run(None, mazes, out=there, executor=executor, shards=5, **settings) == result
    assert there.read_bytes() == here.read_bytes()
    assert result["bots"][1]["contest"]["finished"] == 12


def test_a_shard_is_sent_only_its_own_mazes():
    sent = []

    class Counting(ThreadPoolExecutor):
        def submit(self, task, *arguments):
            sent.append(len(pickle.dumps(arguments)))
            return super().submit(task, *arguments)

    mazes = maze_arena.generate("contest", count=100)
    with Counting(1) as pool:
        maze_arena.run("flood-fill", mazes, executor=pool, shards=20)
    assert len(sent) == 20
    assert sum(sent) < 2 * len(pickle.dumps(mazes))


def test_a_shards_error_is_raised(executor):
    with pytest.raises(OSError, match="cannot start the bot mine"):
        maze_arena.match("mine=./no-such-program", executor=executor)


class WorkerKiller:
    """Plays as `bot` does. The first worker process to make 300 calls is killed in the next."""

    name = "killer"
    calls = 0

    def __init__(self, bot, marker):
        self.bot, self.marker, self.home = bot, marker, os.getpid()

    def __call__(self, *arguments):
        if os.getpid() != self.home:
            WorkerKiller.calls += 1
            if WorkerKiller.calls > 300 and claim(self.marker):
                os.kill(os.getpid(), signal.SIGKILL)
        return self.bot(*arguments)


def claim(marker: Path):
    try:
        marker.touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            # Even with no dashboard the scheduler serves HTTP, on a fixed port unless told.
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        Client(cluster, timeout=600) as client,
    ):
        yield client


def test_a_bot_that_never_returns_does_not_hang_a_dask_worker(client):
    result = maze_arena.match(spin, games=4, timeout=0.05, executor=client.get_executor())
    assert result["bots"][0]["ejections"] == {"timeout": 4}


def bouncer(view):
    return maze_arena.RIGHT if view.wall_ahead else maze_arena.FORWARD


@pytest.mark.parametrize(
    ("batch", "bot", "rival", "settings"),
    [
        (maze_arena.match, greedy, "euclid", {"games": 200, "goals": 3}),
        (maze_arena.run, bouncer, "flood-fill", {"max_actions": 40}),
    ],
)
def test_a_dask_cluster_that_loses_a_worker_changes_nothing(
    client, tmp_path, batch, bot, rival, settings
):
    client.wait_for_workers(2)
    workers = set(client.run(os.getpid).values())
    bots = [WorkerKiller(bot, tmp_path / "killed"), rival]
    here = batch(bots, seed=8, timeout=600, **settings)
    there = batch(bots, seed=8, timeout=600, executor=client.get_executor(), **settings)
    assert (untimed(there), there.rows) == (untimed(here), here.rows)
    client.wait_for_workers(2)
    assert len(workers - set(client.run(os.getpid).values())) == 1
