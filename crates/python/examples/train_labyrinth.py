"""Trains a Labyrinth policy by REINFORCE, with NumPy alone, scores it, and enters it in a league.

    python train_labyrinth.py [UPDATES [FOLDER]]

The league is made in FOLDER, if one is given; it needs Linux, and `maze` on the PATH.
A move's logit is a sum of weights, one from each of a few tables of features.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

import maze_arena

GAMES, STEPS, DISCOUNT, RATE = 256, 16, 0.7, 0.1
SIDE, TILES, GOAL_PLANE = 7, 49, 10

Array = np.ndarray[Any, Any]
random = np.random.default_rng(0)
weights = np.zeros((5, 4096))


def legal_moves(seen: dict[str, Array]) -> tuple[Array, Array, Array]:
    """For each legal action of each game: the game, the action, and its index in each table."""
    game, action = np.divmod(np.flatnonzero(seen["action_mask"].view(bool)), 64 * TILES + 1)
    planes = seen["observation"].reshape(len(seen["observation"]), TILES, -1)
    goal = planes[:, :, GOAL_PLANE].argmax(1)[:, None]
    tile, shape = np.arange(TILES), planes[:, :, :4] @ [1, 2, 4, 8]
    down, right = tile // SIDE - goal // SIDE, tile % SIDE - goal % SIDE
    offset = (down + 6) * 13 + right + 6
    by_tile = [
        down**2 + right**2,
        goal * TILES + tile,
        offset * 16 + np.take_along_axis(shape, goal, 1),
        offset * 16 + shape,
    ]
    insertion, to = np.divmod(action, TILES)
    insertion += 65 * game
    region_size = np.bincount(insertion)[insertion]
    features = np.vstack([np.reshape(by_tile, (4, -1)).take(game * TILES + to, 1), region_size])
    features[:, action == 64 * TILES] = 4095  # The pass.
    return game, action, features


def logits(features: Array) -> Any:
    return np.take_along_axis(weights, features, 1).sum(0)


def train(updates: int) -> None:
    envs = maze_arena.LabyrinthVectorEnv(GAMES, goals=100, treasure_reward=1)
    seen, _ = envs.reset(seed=0)
    scale = np.full_like(weights, 1e-3)
    for left in np.linspace(1, 0, updates):
        rollout, returns = [], np.zeros((STEPS + 1, GAMES))
        for step in range(STEPS):
            game, action, features = legal_moves(seen)
            odds = np.exp(logits(features))
            chances = odds / np.bincount(game, odds)[game]
            # Each game's chances add up to 1, so game g takes the stretch from g to g + 1.
            drawn = np.searchsorted(
                chances.cumsum(), range(GAMES) + random.uniform(1e-6, 1 - 1e-6, GAMES)
            )
            seen, returns[step], *_ = envs.step(action[drawn])
            chances[drawn] -= 1
            rollout.append((game, features, chances))

        gradient = np.zeros_like(weights)
        for step, (game, features, chances) in reversed(list(enumerate(rollout))):
            returns[step] += DISCOUNT * returns[step + 1]
            scores = (returns[step].mean() - returns[step])[game] * chances
            gradient += [np.bincount(index, scores, 4096) for index in features]
        scale += 0.05 * (gradient**2 - scale)  # RMSProp
        weights[:] += RATE * left * gradient / (np.sqrt(scale) + 1)


def choose(seen: dict[str, Array]) -> list[int]:
    game, action, features = legal_moves(seen)
    order = np.lexsort([-logits(features), game])
    return list(action[order[np.diff(game, prepend=-1) > 0]])


agent = maze_arena.Policy(choose, name="trained", batched=True)

BOT = """
import maze_arena, numpy, trained
trained.weights[:] = numpy.load("weights.npy")
maze_arena.run_bot(trained.agent)
"""


def enter_league(folder: str) -> None:
    def league(command: str, *words: str) -> None:
        subprocess.run(["maze", "league", command, folder, *words], check=True)

    # Bots run in a sandbox, which must be shown this Python and its packages.
    shared = [sys.prefix, sys.base_prefix, str(Path(maze_arena.__file__).parents[1])]
    league("new", "--game=labyrinth", *(f"--share={it}" for it in shared))
    league("add", "euclid", "--house=euclid")
    with tempfile.TemporaryDirectory() as project:
        shutil.copy(__file__, Path(project, "trained.py"))
        np.save(Path(project, "weights.npy"), weights)
        Path(project, "bot.py").write_text(BOT)
        league("add", "trained", project)
    league("play", "--games=10")


if __name__ == "__main__":
    train(int(sys.argv[1]) if len(sys.argv) > 1 else 400)
    # A match deals its games from other seeds than an environment does.
    bot = maze_arena.match([agent, "euclid"], goals=7, games=2000, seed=1)["bots"][0]
    print(
        "{name} scores {score:.3f} against euclid, within {score_interval}".format(**bot),
        flush=True,
    )
    if len(sys.argv) > 2:
        enter_league(sys.argv[2])
