import copy

import gymnasium
import numpy as np
import pytest

import maze_arena
from maze_arena import LEFT, Policy

LABYRINTH = "maze_arena/Labyrinth-v0"


def counting(log, batched, choose):
    """A recurrent policy whose memory is its number of calls. `log` gets each memory."""

    def one(seen, memory):
        log.append(memory)
        return choose(seen), (memory or 0) + 1

    def many(seen, memories):
        log.extend(memories)
        return np.broadcast_to(choose(seen), len(memories)), [(it or 0) + 1 for it in memories]

    return Policy(many if batched else one, batched=batched, recurrent=True)


def first_legal(seen):
    return seen["action_mask"].argmax(axis=-1)


each_batching = pytest.mark.parametrize("batched", [False, True])


@each_batching
def test_each_run_starts_with_no_memory(batched):
    log, mazes = [], maze_arena.generate("perfect", 4, count=5)
    maze_arena.run(counting(log, batched, lambda _: LEFT), mazes, max_actions=3)
    assert log == [None, 1, 2] * 5


@each_batching
def test_each_seat_of_a_match_has_its_own_memory(batched):
    log = []
    policy = counting(log, batched, first_legal)
    maze_arena.match([policy, policy], games=4, rounds=3, goals=9, seed=0)
    assert log == [None, None, 1, 1, 2, 2] * 4


@each_batching
def test_each_seat_of_a_vector_has_its_own_memory(batched):
    log = []
    settings = {"players": 3, "seat": 0, "goals": 9, "max_episode_steps": 2}
    envs = gymnasium.make_vec(
        LABYRINTH, 4, opponents=counting(log, batched, first_legal), **settings
    )
    seen = envs.reset(seed=0)[0]
    for _ in range(6):
        envs = copy.deepcopy(envs)
        seen = envs.step(first_legal(seen))[0]
    assert log == ([None] * 8 + [1] * 8) * 2


def test_a_recurrent_policy_must_return_its_memory(small_maze):
    (row,) = maze_arena.run(Policy(lambda *_: LEFT, recurrent=True), small_maze, only=0).rows
    assert row["message"].endswith("must return (action, memory)")


def test_a_batched_policy_gets_a_vectors_games_together_and_a_matchs_singly():
    sizes = []
    policy = Policy(
        lambda seen: sizes.append(len(seen["treasures"])) or first_legal(seen), batched=True
    )
    gymnasium.make_vec(LABYRINTH, 9, opponents=policy, seat=1).reset(seed=0)
    maze_arena.match(policy, games=2, rounds=1, seed=0)
    assert sizes == [9, 1, 1]


def test_a_policy_is_scored_under_the_environments_limit():
    mazes = maze_arena.generate("perfect", 4, count=1) + maze_arena.generate("perfect", 6, count=1)
    spinner = Policy(lambda _: LEFT)

    def ends(*bots, **options):
        rows = maze_arena.run(bots, mazes, **options).rows
        return [(row["ending"], row["actions"]) for row in rows]

    assert ends(spinner) == [("exit", 160), ("limit", 360)]
    assert ends(spinner, max_actions=500) == [("limit", 500)] * 2
    assert (
        ends(spinner, max_actions=None)
        == ends(lambda _: LEFT)
        == [("limit", 3200), ("limit", 7200)]
    )
    bots = maze_arena.run([spinner, lambda _: LEFT], mazes)["bots"]
    assert [bot["mean_cost"] for bot in bots] == [360, 360]


@each_batching
def test_an_opponent_that_plays_outside_its_mask_raises(batched):
    cheat = Policy(lambda seen: seen["action_mask"].argmin(axis=-1), batched=batched)
    with pytest.raises(RuntimeError, match="opponent policy failed: illegal turn"):
        gymnasium.make(LABYRINTH, opponents=cheat, seat=1).reset(seed=0)


def test_a_map_is_padded_as_in_the_environment():
    mazes = maze_arena.generate("perfect", 4, count=1) + maze_arena.generate("perfect", 6, count=1)
    env = gymnasium.make("maze_arena/HiddenMaze-v0", mazes=mazes, observation="map")
    maps = []
    maze_arena.run(Policy(maps.append, "map", shape=env.observation_space.shape), mazes, threads=1)
    np.testing.assert_equal(maps, [env.reset(options={"maze": it})[0] for it in (0, 1)])
    with pytest.raises(ValueError, match="only one start; leave the option out"):
        env.reset(options={"maze": 0, "start": "1,0"})


def test_a_window_is_not_padded_to_pass_for_a_map():
    with pytest.raises(ValueError, match="give observation='map'"):
        Policy(print, shape=(13, 13))


@pytest.mark.parametrize("batched", [False, True])
def test_an_opponent_that_was_trained_with_more_players_gets_their_planes(batched):
    shapes = set()

    def choose(seen):
        shapes.add(seen["observation"].shape[-3:])
        return seen["action_mask"].argmax(axis=-1)

    policy = Policy(choose, batched=batched, shape=(7, 7, 19))
    gymnasium.make("maze_arena/Labyrinth-v0", opponents=policy, seat=1).reset(seed=1)
    assert shapes == {(7, 7, 19)}


def test_an_opponent_that_was_trained_with_fewer_players_is_named():
    policy = Policy(lambda seen: seen["action_mask"].argmax(), name="small", shape=(7, 7, 15))
    env = gymnasium.make("maze_arena/Labyrinth-v0", opponents=policy, players=4, seat=1)
    with pytest.raises(ValueError, match="small was trained with fewer players"):
        env.reset(seed=1)


@pytest.mark.parametrize(("shape", "planes"), [(None, 15), ((7, 7, 17), 17)])
def test_a_rival_that_is_ejected_at_once_keeps_its_planes(shape, planes):
    class Broken:
        def setup(self, state, goal):
            raise ValueError

        def take_turn(self, state, goal):
            pass

    shapes = set()
    policy = Policy(lambda it: shapes.add(it["observation"].shape) or first_legal(it), shape=shape)
    maze_arena.match([policy, Broken], games=2, rounds=2, seed=0)
    assert shapes == {(7, 7, planes)}
