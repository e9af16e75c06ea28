"""These run only where Stable-Baselines3 and sb3-contrib are installed, which takes PyTorch."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import maze_arena

contrib = pytest.importorskip("sb3_contrib")
sb3 = pytest.importorskip("maze_arena.sb3")
vec_env = pytest.importorskip("stable_baselines3.common.vec_env")

MAZE, LABYRINTH = "maze_arena/HiddenMaze-v0", "maze_arena/Labyrinth-v0"


def test_the_vector_gives_what_single_ones_give():
    settings = {"size": 4, "max_actions": 9}
    native = sb3.NativeVecEnv(MAZE, 5, **settings)
    singles = vec_env.DummyVecEnv([lambda: gymnasium.make(MAZE, **settings)] * 5)
    assert native.seed(3) == singles.seed(3)
    assert np.array_equal(native.reset(), singles.reset())
    successes = set()
    for actions in np.random.default_rng(0).integers(3, size=(200, 5)):
        (*ours, infos), (*theirs, their_infos) = native.step(actions), singles.step(actions)
        assert data_equivalence(ours, theirs)
        for index in np.flatnonzero(ours[2]):
            successes.add(infos[index].pop("is_success"))
            np.testing.assert_equal(infos[index], their_infos[index])
    assert successes == {False, True}


def test_a_masked_model_has_no_mask_among_its_features_and_plays_legally():
    envs = sb3.make_vec_env(LABYRINTH, 4)
    model = contrib.MaskablePPO("MultiInputPolicy", envs, n_steps=16, n_epochs=1, seed=0).learn(256)
    assert model.policy.features_dim == 7 * 7 * 15 + 1
    assert min(episode["r"] for episode in model.ep_info_buffer) >= 0
    result = maze_arena.match(sb3.policy(model), games=4, seed=0, timeout=600)
    assert result["bots"][0]["ejected"] == 0


def test_a_recurrent_model_starts_each_run_afresh():
    envs = sb3.make_vec_env(MAZE, 4, kind="perfect", size=4)
    model = contrib.RecurrentPPO("MlpLstmPolicy", envs, n_steps=32, n_epochs=1, seed=0).learn(128)
    predict, memories = model.predict, []
    model.predict = lambda seen, memory, **it: (
        memories.append(memory) or predict(seen, memory, **it)
    )
    mazes = maze_arena.generate("perfect", 8, count=2)
    maze_arena.run(sb3.policy(model), mazes, max_actions=3, timeout=600)
    assert [memory is None for memory in memories] == [True, False, False] * 2


def test_a_model_is_scored_on_observations_as_it_was_trained_on_them():
    mazes = maze_arena.generate("perfect", 4, count=1) + maze_arena.generate("perfect", 6, count=1)
    envs = vec_env.VecNormalize(sb3.make_vec_env(MAZE, 4, mazes=mazes, observation="map"))
    model = contrib.TRPO("MlpPolicy", envs, n_steps=32, seed=0).learn(128)
    predict, maps = model.predict, []
    model.predict = lambda seen, *rest, **it: maps.append(seen) or predict(seen, *rest, **it)
    maze_arena.run(sb3.policy(model), mazes[0], max_actions=1, timeout=600)
    envs.training = False
    envs.set_options({"maze": 0})
    np.testing.assert_equal(maps, envs.reset()[:1])


@pytest.mark.parametrize("observation", ["window", "sensors", "map"])
def test_a_model_gets_the_observation_that_it_was_trained_on(observation):
    envs = sb3.make_vec_env(MAZE, kind="perfect", size=3, count=4, observation=observation)
    assert sb3.policy(contrib.TRPO("MlpPolicy", envs)).observation == observation


def test_self_play_is_refused():
    with pytest.raises(ValueError, match="rewards of rival seats"):
        sb3.make_vec_env(LABYRINTH, opponents=["euclid", "self"])
