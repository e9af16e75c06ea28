import copy
import functools
import pickle

import numpy as np
import pettingzoo
import pytest
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo.test import api_test, render_test, seed_test

from maze_arena import labyrinth_v0

GOAL, PLAYERS = 10, 11
each_setting = pytest.mark.parametrize(
    "settings",
    [
        {},
        {"players": 4, "goals": 2, "size": (5, 9)},
        {"opponents": ["euclid"]},
        {"players": 3, "opponents": {0: "random"}, "render_mode": "ansi"},
    ],
)


def started(seed=0, **settings):
    env = labyrinth_v0.raw_env(**settings)
    env.reset(seed=seed)
    return env


def where(plane):
    return [tuple(place) for place in np.argwhere(plane).tolist()]


def play_out(env, choose):
    """Each agent's reward at the end."""
    rewards = {}
    for agent in env.agent_iter():
        seen, rewards[agent], terminated, _, _ = env.last()
        env.step(None if terminated else choose(seen))
    return rewards


def towards_goal(seen):
    moves = np.flatnonzero(seen["action_mask"][:-1])
    arrivals = moves[seen["observation"][:, :, GOAL].ravel()[moves % 49] == 1]
    return [*arrivals, *moves[len(moves) // 2 :], len(seen["action_mask"]) - 1][0]


@each_setting
def test_pettingzoo_accepts_it(settings):
    api_test(labyrinth_v0.env(**settings), num_cycles=1100)
    seed_test(lambda: labyrinth_v0.env(**settings), num_cycles=100)


def test_the_mask_holds_exactly_the_actions_that_do_not_eject():
    env = started(size=4)
    env.step(np.flatnonzero(env.last()[0]["action_mask"])[0])
    mask, state = env.observe("player_1")["action_mask"], pickle.dumps(env)
    for action, is_legal in enumerate(mask):
        trial = pickle.loads(state)
        trial.step(action)
        assert ("ejected" not in trial.infos["player_1"]) == is_legal
        assert env.encode_action(env.decode_action(action)) == action
    assert not env.observe("player_0")["action_mask"].any()


def test_an_observation_holds_the_public_state_and_one_goal():
    env = started(seed=3, players=3, size="5x7", render_mode="ansi")
    move = next(
        m
        for m in map(env.decode_action, np.flatnonzero(env.last()[0]["action_mask"]))
        if m[:2] == (2, "DOWN")
    )
    env.step(env.encode_action(move))
    lines = env.render().splitlines()
    for seat in range(3):
        planes = env.observe(f"player_{seat}")["observation"]
        assert planes.shape == (5, 7, PLAYERS + 2 * 3)
        symbols = np.array(list("   └ │┌├ ┘─┴┐┤┬┼"))
        assert ["".join(row) for row in symbols[planes[:, :, :4] @ [1, 2, 4, 8]]] == lines[:5]
        assert (symbols[planes[:, :, 4:8] @ [1, 2, 4, 8]] == lines[5][-1]).all()
        assert (where(planes[:, :, 8]), where(planes[:, :, 9])) == ([], [(4, 2)])
        (goal,) = where(planes[:, :, GOAL])
        assert f"goal {goal}" in lines[6 + seat]
        # The remaining planes are all avatars and homes, so none is left to hold another's goal.
        for later in range(3):
            (at,), (home,) = (where(planes[:, :, PLAYERS + 2 * later + i]) for i in (0, 1))
            assert f"at {at}, home {home}" in lines[6 + (seat + later) % 3]


def test_the_winners_share_one():
    for seed in range(20):
        assert sum(play_out(started(seed, players=3), towards_goal).values()) == pytest.approx(1)
    passes = [play_out(started(seed), lambda _: 3136) for seed in range(20)]
    assert {"player_0": 0.5, "player_1": 0.5} in passes


def test_a_house_opponent_plays_inside_step():
    def score(choose):
        games = [play_out(started(seed, opponents="euclid"), choose) for seed in range(20)]
        assert all(list(game) == ["player_0"] for game in games)
        return sum(game["player_0"] for game in games)

    assert score(lambda _: 3136) == 0 < score(towards_goal)


def test_an_illegal_action_ejects_its_agent_and_the_rest_play_on():
    env = started(players=3)
    env.step(env.last()[0]["action_mask"].argmin())
    _, reward, terminated, _, info = env.last()
    assert (env.agent_selection, reward, terminated) == ("player_0", -1, True)
    assert info["ejected"].startswith("illegal turn: ")
    env.step(None)
    assert env.agent_selection == "player_1"
    rewards = play_out(env, towards_goal)
    assert (set(rewards), sum(rewards.values())) == ({"player_1", "player_2"}, 1)


def test_a_copy_goes_on_as_the_original_does():
    env = started(opponents="random", goals=5)
    env.step(towards_goal(env.last()[0]))
    twin = copy.deepcopy(env)
    for _ in range(3):
        for one in (env, twin):
            one.step(towards_goal(one.last()[0]))
        assert data_equivalence(env.last(), twin.last())


@pytest.mark.parametrize("action", [-1, 3137, None])
def test_what_is_no_action_changes_nothing(action):
    env = started()
    with pytest.raises(ValueError, match="action"):
        env.step(action)
    assert data_equivalence(env.last(), started().last())


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"size": 65}, "from 2x2 to 64x64"),
        ({"players": 10}, "use a larger board"),
        ({"opponents": ["deep-blue"]}, "riemann, euclid"),
        ({"players": 1, "opponents": ["euclid"]}, "raise players"),
        ({"opponents": {2: "euclid"}}, "seat must be from 0 to 1"),
    ],
)
def test_bad_settings_are_explained(settings, message):
    with pytest.raises(ValueError, match=message):
        labyrinth_v0.env(**settings)


def test_pettingzoo_makes_and_renders_it(capsys):
    render_test(functools.partial(pettingzoo.make, "aec", "maze_arena/labyrinth_v0"))
    assert "spare" in capsys.readouterr().out


def test_max_cycles_truncates():
    env, turns = started(goals=50, max_cycles=3), 0
    for _ in env.agent_iter():
        seen, _, terminated, truncated, _ = env.last()
        assert not terminated
        env.step(None if truncated else towards_goal(seen))
        turns += not truncated
    assert (turns, env.agents) == (6, [])


@pytest.mark.parametrize("agent", ["player_0", "player_1"])
def test_an_agent_that_a_wrapper_truncates_leaves(agent):
    env, left = started(players=3), []
    env.truncations[agent] = True
    for name in env.agent_iter(10_000):
        seen, _, terminated, truncated, _ = env.last()
        assert terminated or truncated or seen["action_mask"].any()
        env.step(None if terminated or truncated else towards_goal(seen))
        left += [name] * (name not in env.agents)
    assert (left[0], len(left), env.game.to_move) == (agent, 3, None)


def test_an_unknown_reset_option_is_refused():
    with pytest.raises(ValueError, match="no option of reset is called 'state'"):
        labyrinth_v0.env().reset(options={"state": None})
