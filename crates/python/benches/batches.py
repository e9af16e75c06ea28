"""The CPU time of batches, here and on a process pool, at one size and at ten times it."""

import functools
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import maze_arena

Batch = Callable[..., maze_arena.Result]


def runs(count: int, bot: object = "flood-fill", side: int = 16, **options: Any) -> Batch:
    mazes = maze_arena.generate("contest", side, seed=2027, count=count)
    return functools.partial(maze_arena.run, bot, mazes, **options)


def games(count: int) -> Batch:
    return functools.partial(maze_arena.match, games=count)


def turn_left(_window: object) -> int:
    return maze_arena.LEFT


CASES: dict[str, tuple[Callable[[int], Batch], int]] = {
    "games": (games, 20_000),
    "runs of flood-fill": (runs, 1000),
    "contests of racer": (functools.partial(runs, bot="racer", contest="apec"), 100),
    "runs of 1,000 actions by a Policy, 64x64": (
        functools.partial(runs, bot=maze_arena.Policy(turn_left), side=64, max_actions=1000),
        100,
    ),
}


def cpu_seconds(batch: Batch, is_spread: bool) -> float:
    began = sum(os.times()[:4])
    # A spawned worker would spend longer on its imports than on its shards.
    with ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as pool:
        batch(seed=2027, threads=1, rows=False, executor=pool if is_spread else None)
    return sum(os.times()[:4]) - began


def main() -> None:
    print(f"{'':50} {'one process':>12} {'a process pool':>15}")
    for name, (make, usual) in CASES.items():
        for count in (usual, 10 * usual):
            here, spread = (cpu_seconds(make(count), is_spread) for is_spread in (False, True))
            print(f"{count:7,} {name:42} {here:10.2f} s {spread:13.2f} s")


if __name__ == "__main__":
    main()
