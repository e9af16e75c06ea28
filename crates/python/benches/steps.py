"""Steps a CPU-second with random actions, resets included, beside any peers that are installed.

Every row goes through its library's public `step`, on one core, and takes the best of five turns
that alternate with the other rows'. All the mazes show a 7x7 view.

`steps.py cores` instead gives steps a second of the wall clock, on one core and on all.
"""

import dataclasses
import functools
import importlib.util
import itertools
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import gymnasium
import numpy as np

import maze_arena

OURS = "maze_arena/HiddenMaze-v0"
MINIGRID = "MiniGrid-FourRooms-v0"
MANY, TURNS, SECONDS_A_TURN = 1024, 5, 0.5


@dataclasses.dataclass
class Case:
    name: str
    envs: int
    play: Callable[[], int]
    """Makes some calls to `step`, and says how many."""
    best: float = 0.0

    def time(self, clock: Callable[[], float] = time.process_time) -> None:
        calls, began = 0, clock()
        while (elapsed := clock() - began) < SECONDS_A_TURN:
            calls += self.play()
        self.best = max(self.best, calls * self.envs / elapsed)


def single(name: str, env: gymnasium.Env[Any, Any]) -> Case:
    actions = itertools.cycle(np.random.default_rng(0).integers(3, size=1_000_003).tolist())
    env.reset(seed=0)

    def play() -> int:
        for action in itertools.islice(actions, 1000):
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return 1000

    return Case(name, 1, play)


def vector(name: str, count: int, step: Callable[[Any], object], choices: Any = range(3)) -> Case:
    # Too many for the branch predictor to memorise.
    drawn = np.random.default_rng(0).choice(choices, size=(min(2**20 // count, 2**16), count))
    actions, calls = itertools.cycle(list(drawn)), max(10, 1000 // count)

    def play() -> int:
        for action in itertools.islice(actions, calls):
            step(action)
        return calls

    return Case(name, count, play)


def ours() -> Iterator[Case]:
    yield single("maze_arena", gymnasium.make(OURS))
    variants: dict[str, dict[str, Any]] = {
        "maze_arena": {},
        "maze_arena, 8x8 blocks": {"size": 8},
        "maze_arena, 16x16 walls": {"kind": "contest"},
    }
    for name, settings in variants.items():
        envs = gymnasium.make_vec(OURS, MANY, **settings)
        envs.reset(seed=0)
        yield vector(name, MANY, envs.step)
    envs = gymnasium.make_vec(OURS, MANY)
    envs.reset(seed=0)
    out = envs.step(np.zeros(MANY, int))[:4]
    yield vector("maze_arena, with out=", MANY, functools.partial(envs.step, out=out))  # type: ignore[call-arg]
    yield labyrinth("maze_arena Labyrinth, euclid", threads=1)
    yield labyrinth("maze_arena Labyrinth, self", opponents="self", threads=1)


def minigrid() -> Iterator[Case]:
    yield single("MiniGrid", gymnasium.make(f"minigrid:{MINIGRID}"))


def envpool() -> Iterator[Case]:
    envs = importlib.import_module("envpool").make_gymnasium(MINIGRID, num_envs=MANY, num_threads=1)
    envs.reset()
    yield vector("EnvPool", MANY, envs.step)


def pufferlib() -> Iterator[Case]:
    """The grid of PufferLib 2.0.2, its fastest. The module needs none of its dependencies."""
    (folder,) = importlib.util.find_spec("pufferlib").submodule_search_locations  # type: ignore[misc,union-attr]
    sys.path.append(f"{folder}/ocean/grid")
    grid = importlib.import_module("cy_grid").CGrid

    def case(count: int) -> Case:
        actions, rewards, dones = np.zeros(count, np.uint32), *np.zeros((2, count), np.float32)
        arrays = np.zeros((count, 7, 7), np.uint8), actions, rewards, dones
        envs = grid(*arrays, count)
        envs.reset()

        def step(numbers: Any, _keep_alive: object = arrays) -> None:
            actions[:] = numbers
            envs.step()

        return vector("PufferLib", count, step, np.arange(5, dtype=np.uint32))

    return map(case, (1, MANY))


def labyrinth(name: str, count: int = MANY, **settings: Any) -> Case:
    """Random legal actions. They are drawn beforehand, and played again from the same seed."""
    envs = gymnasium.make_vec("maze_arena/Labyrinth-v0", count, **settings)
    seen, actions, random = envs.reset(seed=0)[0], [], np.random.default_rng(0)
    for _ in range(200 * MANY // count):
        actions.append(np.array([random.choice(it.nonzero()[0]) for it in seen["action_mask"]]))
        seen = envs.step(actions[-1])[0]

    def play() -> int:
        seen = envs.reset(seed=0)[0]
        for action in actions:
            seen = envs.step(action)[0]  # noqa: F841 (an agent holds one while the next is made)
        return len(actions)

    return Case(name, count, play)


def cores() -> None:
    cases = []
    for name, threads in [("one core", 1), ("all cores", None)]:
        cases += [labyrinth(f"Labyrinth, {name}", it, threads=threads) for it in (512, MANY, 4096)]
        for count in (8192, 65536):
            envs = gymnasium.make_vec(OURS, count, threads=threads)
            envs.reset(seed=0)
            cases.append(vector(f"maze, {name}", count, envs.step))
    for case in cases * TURNS:
        case.time(time.perf_counter)
    for case in sorted(cases, key=lambda case: case.envs):
        print(f"{case.name:28} {case.envs:5} {case.best:12,.0f}")


def main() -> None:
    cases = list(ours())
    for peer in (minigrid, envpool, pufferlib):
        if importlib.util.find_spec(peer.__name__):
            cases += peer()
        else:
            print(f"{peer.__name__} is not installed")
    for case in cases * TURNS:
        case.time()
    ours_by_envs = {case.envs: case.best for case in cases if case.name == "maze_arena"}
    print(f"{'':28} {'envs':>5} {'steps/CPU-s':>12} {'our lead':>9}")
    for case in sorted(cases, key=lambda case: case.envs):
        is_ours = case.name.startswith(maze_arena.__name__)
        lead = "" if is_ours else f"{ours_by_envs[case.envs] / case.best:,.1f}x"
        print(f"{case.name:28} {case.envs:5} {case.best:12,.0f} {lead:>9}")


if __name__ == "__main__":
    cores() if sys.argv[1:] == ["cores"] else main()
