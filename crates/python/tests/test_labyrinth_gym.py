import copy
import json
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

import maze_arena
from maze_arena import Policy

ID = "maze_arena/Labyrinth-v0"
GOAL = 10


def nearest(seen):
    """The first legal action that ends nearest the goal, which is what euclid takes."""
    ((goal_row, goal_column),) = np.argwhere(seen["observation"][:, :, GOAL])
    rows, columns = np.indices(seen["observation"].shape[:2]).reshape(2, -1)
    ranks = ((rows - goal_row) ** 2 + (columns - goal_column) ** 2) * len(rows) + range(len(rows))
    moves = np.flatnonzero(seen["action_mask"][:-1])
    return moves[ranks[moves % len(rows)].argmin()] if len(moves) else len(seen["action_mask"]) - 1


def nearest_each(seen):
    rows = [{key: it[index] for key, it in seen.items()} for index in range(len(seen["treasures"]))]
    return [nearest(row) if row["observation"][:, :, GOAL].any() else 0 for row in rows]


def play_out(env, seed, choose=nearest):
    steps, seen = [], env.reset(seed=seed)[0]
    while not (steps and steps[-1][2]):
        steps.append(env.step(choose(seen)))
        seen = steps[-1][0]
    return steps


each_setting = pytest.mark.parametrize(
    "settings",
    [
        {},
        {"opponents": "self", "players": 3, "goals": 2, "treasure_reward": 0.5, "size": (5, 9)},
        {"opponents": [Policy(nearest), "random", Policy(nearest_each, batched=True)], "seat": 2},
    ],
)


@each_setting
@pytest.mark.parametrize("render_mode", ["ansi", "rgb_array"])
def test_gymnasium_accepts_it(settings, render_mode):
    check_env(gymnasium.make(ID, render_mode=render_mode, **settings).unwrapped)


def test_a_frame_shows_the_corridors_and_the_avatars():
    env = gymnasium.make(ID, size=(5, 7), seat=0, render_mode="rgb_array")
    planes = env.reset(seed=1)[0]["observation"]
    tiles = env.render().reshape(5, 32, 7 + 2, 32, 3).swapaxes(1, 2)
    # Up, right, down and left, clear of the marks for homes and goals.
    is_light = tiles[:, :, [3, 20, 28, 20], [20, 28, 20, 3]].min(axis=-1) > 200
    assert np.array_equal(is_light[:, :7], planes[:, :, :4])
    assert np.array_equal(is_light[0, 8], planes[0, 0, 4:8])
    is_coloured = tiles[:, :7, 16, 16].min(axis=-1) < 200
    assert np.array_equal(is_coloured, planes[:, :, 11] | planes[:, :, 13])


@each_setting
@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_vector_gives_what_single_ones_give(settings, mode):
    settings = settings | {"max_episode_steps": 4}
    native = gymnasium.make_vec(ID, 17, autoreset_mode=mode, **settings)
    singles = gymnasium.make_vec(ID, 17, "sync", {"autoreset_mode": mode}, **settings)
    seen, info = native.reset(seed=3)
    assert data_equivalence((seen, info), singles.reset(seed=3), exact=True)
    steps = []
    for number in range(20):
        actions = nearest_each(seen)
        for index in (0, number % 17):
            actions[index] = seen["action_mask"][index].argmin()
        steps.append((native.step(actions), singles.step(actions)))
        seen, _, terminated, truncated, _ = steps[-1][0]
        if mode is AutoresetMode.DISABLED and (is_over := terminated | truncated).any():
            with pytest.raises(ResetNeeded):
                native.step(actions)
            seen = native.reset(options={"reset_mask": is_over})[0]
            assert data_equivalence(seen, singles.reset(options={"reset_mask": is_over})[0])
        assert np.array_equal(native.action_masks(), seen["action_mask"])
    assert all(data_equivalence(*pair, exact=True) for pair in steps)
    assert all(any(ours[flag].any() for ours, _ in steps) for flag in (2, 3))


def test_seats_are_drawn_evenly_unless_given():
    seats = gymnasium.make_vec(ID, 900, players=3).reset(seed=0)[1]["seat"]
    assert all(250 < count < 350 for count in np.bincount(seats))
    assert set(gymnasium.make_vec(ID, 9, players=3, seat=2).reset(seed=0)[1]["seat"]) == {2}


def test_treasures_are_observed_and_rewarded():
    env = gymnasium.make(ID, goals=5, treasure_reward=0.25)
    for seed in range(10):
        steps = play_out(env, seed)
        game, seat = env.game, steps[0][4]["seat"]
        treasures = game.players[seat][4]
        assert steps[-1][0]["treasures"] == [treasures]
        assert sum(step[1] for step in steps) == 0.25 * treasures + (game.winners == [seat])


def test_self_play_takes_each_seat_in_turn():
    env = gymnasium.make(ID, opponents="self", players=3)
    *steps, last = play_out(env, 0)
    assert [step[4]["seat"] for step in steps] == [(n + 1) % 3 for n in range(len(steps))]
    assert np.flatnonzero(last[4]["rewards"]).tolist() == env.game.winners
    with pytest.raises(ResetNeeded):
        env.step(0)


def test_an_illegal_action_ends_the_episode():
    env = gymnasium.make(ID)
    (step,) = play_out(env, 0, lambda seen: seen["action_mask"].argmin())
    assert step[1:4] == (-1, True, False)


@pytest.mark.parametrize("policy", [Policy(nearest), Policy(nearest_each, batched=True)])
def test_a_policy_plays_as_the_house_bot_that_it_copies(policy):
    games = [play_out(gymnasium.make(ID, opponents=it, seat=1), 4) for it in (policy, "euclid")]
    assert data_equivalence(*games)
    ours, theirs = (
        maze_arena.match([it, "riemann"], games=30, seed=1) for it in (policy, "euclid")
    )
    assert [row["turns"] for row in ours.rows] == [row["turns"] for row in theirs.rows]
    assert ours["bots"][0]["score"] == theirs["bots"][0]["score"]


def test_a_policy_in_a_match_sees_its_treasures_and_keeps_its_planes():
    seen = []

    def choose(shown):
        seen.append(shown)
        return nearest(shown)

    maze_arena.match([Policy(choose), lambda *_: 1 / 0, "random"], goals=3, only=0, seed=0)
    space = gymnasium.make(ID, players=3, goals=3).observation_space
    assert all(shown in space for shown in seen)
    assert (seen[0]["treasures"], seen[-1]["treasures"]) == ([0], [4])
    assert seen[-1]["observation"][:, :, 11:].sum() == 4


def test_an_opponents_exception_is_raised_and_needs_a_reset():
    env = gymnasium.make(ID, opponents=Policy(lambda _: 1 / 0), seat=0)
    seen, _ = env.reset()
    with pytest.raises(ZeroDivisionError):
        env.step(nearest(seen))
    with pytest.raises(ResetNeeded):
        env.step(nearest(seen))


def test_the_games_that_end_are_recorded(tmp_path, figures):
    path = tmp_path / "games.jsonl"
    envs = gymnasium.make_vec(ID, 8, opponents=Policy(nearest, name="frozen"), out=path)
    seen, ended, score = envs.reset(seed=0)[0], 0, 0
    for _ in range(30):
        seen, rewards, terminated, _, _ = envs.step([0, *nearest_each(seen)[1:]])
        ended, score = ended + terminated.sum(), score + (rewards > 0).sum()
    envs.close()
    games = [json.loads(line) for line in path.read_text().splitlines()[1:]]
    assert sum(game["players"].index("agent") in game["winners"] for game in games) == score > 0
    assert any(game["ejections"] for game in games)
    assert figures("report", path)["games"] == ended
    with pytest.raises(OSError, match="resume"):
        gymnasium.make(ID, out=path)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_goes_on_as_the_original_does(clone):
    envs = gymnasium.make_vec(ID, 5, opponents=["random", Policy(nearest)])
    seen = envs.step(nearest_each(envs.reset(seed=0)[0]))[0]
    other = clone(envs)
    for _ in range(20):
        ours, theirs = (it.step(nearest_each(seen)) for it in (envs, other))
        assert data_equivalence(ours, theirs)
        seen = ours[0]


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"opponents": 3}, TypeError, "3 is not a bot"),
        ({"opponents": None}, TypeError, "None is not a bot"),
        ({"opponents": "deep-blue"}, ValueError, "riemann, euclid"),
        ({"opponents": ["euclid"], "players": 3}, ValueError, "need 2 opponents"),
        ({"seat": 2}, ValueError, "seat must be from 0 to 1"),
        ({"size": (7, 99)}, ValueError, "2x2 to 64x64"),
        ({"treasure_reward": float("nan")}, ValueError, "finite"),
        ({"sise": 7}, TypeError, "sise"),
    ],
)
def test_bad_settings_are_explained(settings, error, message):
    with pytest.raises(error, match=message):
        maze_arena.LabyrinthGymEnv(**settings)


def test_threads_change_no_result():
    first = Policy(lambda seen: seen["action_mask"].argmax(axis=1), batched=True)
    settings = {"opponents": ["euclid", first, "random"], "max_episode_steps": 8}
    one, three = (gymnasium.make_vec(ID, 999, threads=it, **settings) for it in (1, 3))
    step = one.reset(seed=0)
    assert data_equivalence(step, three.reset(seed=0))
    for _ in range(20):
        actions = first.choose(step[0])
        step = one.step(actions)
        assert data_equivalence(step, three.step(actions), exact=True)
