"""Trains a small network by Q-learning, with NumPy alone, and scores it beside flood-fill."""

import os

# Matrices this small are quicker on one thread, and far quicker on a busy machine.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import gymnasium
import numpy as np
from numpy.typing import NDArray

import maze_arena

KIND, SIZE = "scattered", 8
MICE, UPDATES, HIDDEN, DISCOUNT = 256, 12_000, 96, 0.9

Floats = NDArray[np.float32]
random = np.random.default_rng(0)
layers = [random.normal(0, 0.1, shape).astype("f") for shape in [(49 * 4, HIDDEN), (HIDDEN, 3)]]


def forward(windows: NDArray[np.uint8]) -> tuple[Floats, Floats, Floats]:
    """The inputs, the hidden layer, and the value of each action."""
    inputs = np.eye(4, dtype="f").take(windows, axis=0).reshape(-1, 49 * 4)
    hidden = np.maximum(inputs @ layers[0], 0)
    return inputs, hidden, hidden @ layers[1]


def train(mazes: maze_arena.Mazes) -> None:
    envs = gymnasium.make_vec("maze_arena/HiddenMaze-v0", MICE, mazes=mazes)
    windows, _ = envs.reset(seed=0)
    restarting = np.zeros(MICE, bool)
    scales = [np.full_like(layer, 1e-3) for layer in layers]
    for left in np.linspace(1, 0, UPDATES):
        inputs, hidden, values = forward(windows)
        explores = random.random(MICE) < 0.05 + 0.5 * left**2
        actions = np.where(explores, random.integers(3, size=MICE), values.argmax(1))
        windows, rewards, terminated, truncated, _ = envs.step(actions)

        targets = rewards + DISCOUNT * forward(windows)[2].max(1) * ~terminated
        errors = np.zeros_like(values)
        # The step after an episode's last only starts the next, so it has no error.
        errors[range(MICE), actions] = (values[range(MICE), actions] - targets) * ~restarting
        restarting = terminated | truncated

        gradients = [inputs.T @ (errors @ layers[1].T * (hidden > 0)), hidden.T @ errors]
        for layer, gradient, scale in zip(layers, gradients, scales, strict=True):
            scale += 0.01 * (gradient**2 + 1e-8 - scale)  # RMSProp
            layer -= float(0.002 * left) * gradient / np.sqrt(scale)


def main() -> None:
    seen, unseen = maze_arena.generate(KIND, SIZE, count=10_000).split()
    train(seen)
    agent = maze_arena.Policy(lambda window: forward(window)[2].argmax(), name="trained")
    for bot in maze_arena.run(["flood-fill", agent], unseen[:100])["bots"]:
        moves = "mean moves {mean_cost:.1f} with failures at the limit, {mean_moves:.1f} without"
        print(("{name:10}  solved {solved} of {runs}  " + moves).format(**bot))


if __name__ == "__main__":
    main()
