import collections
import copy
import json
import pickle
import random

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from maze_arena import Game, State


def play_greedily(game, turns):
    """Gives the actions that it took."""
    actions = []
    while game.to_move is not None and len(actions) < turns:
        state, goal = game.state, game.players[game.to_move][3]
        move = (state.moves(to=goal) or state.moves() or [None])[-1]
        actions.append(state.encode_action(move))
        game.play(actions[-1])
    return actions


@pytest.mark.parametrize("size", [4, 7, 8, (2, 8), (8, 3), (5, 9), 10, 17, (33, 4)])
def test_the_mask_holds_the_legal_moves(size):
    for seed in range(8):
        game, chance = Game(seed=seed, size=size, goals=9), random.Random(seed)
        for _ in range(8):
            state, actions = game.state, game.legal_actions()
            assert [state.decode_action(action) for action in actions] == [*state.moves(), None]
            for to in state.positions + state.homes:
                assert state.moves(to=to) == [move for move in state.moves() if move[3] == to]
            seen = game.observe(game.to_move)
            assert np.array_equal(np.flatnonzero(seen["action_mask"]), actions)
            symbols = np.array(list("   └ │┌├ ┘─┴┐┤┬┼"))[
                seen["observation"][:, :, :4] @ [1, 2, 4, 8]
            ]
            assert list(map("".join, symbols)) == state.connectors
            *_, goal, treasures = game.players[game.to_move]
            assert data_equivalence(state.observe(goal, treasures), seen)
            game.play(chance.choice(actions[:-1]) if len(actions) > 1 else actions[0])


def test_a_state_is_a_value():
    state = Game(seed=1).state
    move = state.moves()[0]
    text = state.after(move).to_json()
    same = [State.from_json(it) for it in (text, text.encode(), json.loads(text))]
    same += [pickle.loads(pickle.dumps(same[0])), copy.copy(same[0])]
    assert {state.after(move), *same} == {same[0]}
    assert all(it.to_json() == text for it in same)
    assert len({state, state.after(None), state.after(move)}) == 3
    assert state == state.after(None).after(None) != "text"


@pytest.mark.parametrize(
    ("json_state", "message"), [("[1", "state"), ({}, "missing field"), (b"\xff", "line 1")]
)
def test_bad_json_is_explained(json_state, message):
    with pytest.raises(ValueError, match=message):
        State.from_json(json_state)


def test_a_copy_goes_on_alone():
    game = Game(seed=2, players=3, goals=4)
    play_greedily(game, 5)
    before, copies = (
        game.state,
        [game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))],
    )
    endings = [(play_greedily(it, 3000), it.winners, it.players) for it in copies]
    assert game.state == before
    assert endings == [(play_greedily(game, 3000), game.winners, game.players)] * 3


def test_an_illegal_action_changes_nothing():
    game = Game(seed=0)
    with pytest.raises(ValueError, match=r"no path|must leave"):
        game.play(game.observe(0)["action_mask"].argmin())
    assert (game.state, game.to_move) == (Game(seed=0).state, 0)


@pytest.mark.parametrize(("players", "goals"), [(2, 0), (2, 7), (4, 30)])
def test_a_redraw_keeps_what_a_seat_knows_and_depends_on_nothing_else(players, goals):
    for seed in range(40):
        game, seat = Game(seed=seed, players=players, goals=goals), seed % players
        play_greedily(game, seed * (1 + goals // 4))
        if game.to_move is None:
            continue
        other = game.redraw(seat, seed)
        assert data_equivalence(other.observe(seat), game.observe(seat))
        assert pickle.dumps(other.redraw(seat, 99)) == pickle.dumps(game.redraw(seat, 99))


def test_a_redraw_gives_each_possible_goal_evenly():
    game = Game(seed=0)
    goals = collections.Counter(game.redraw(0, seed).players[1][3] for seed in range(800))
    assert game.players[1][2] not in goals
    assert len(goals) == 8
    assert min(goals.values()) > 70


@pytest.mark.parametrize(("players", "goals"), [(2, 0), (3, 5)])
def test_a_game_from_a_state_shows_its_player_the_same(players, goals):
    for seed in range(30):
        game = Game(seed=seed, players=players, goals=goals)
        play_greedily(game, seed % 7)
        if game.to_move is None:
            continue
        *_, goal, treasures = game.players[game.to_move]
        world = Game.from_state(game.state, goal, seed, goals=goals, treasures=treasures)
        for it in [world, world.redraw(0, 1), pickle.loads(pickle.dumps(world))]:
            assert (it.to_move, it.state) == (0, game.state)
            assert data_equivalence(it.observe(0), game.observe(game.to_move))
        assert (
            world.redraw(0, 5).players
            == Game.from_state(game.state, goal, 5, goals=goals, treasures=treasures).players
        )


def test_a_game_from_a_state_draws_the_rivals_goal_and_ends_at_home():
    starts = (Game(seed=seed).state for seed in range(99))
    states = (it.after(it.moves()[-1]).after(None) for it in starts if it.moves())
    state = next(it for it in states if it.moves(to=it.homes[0]))
    worlds = [Game.from_state(state, state.homes[0], seed) for seed in range(200)]
    assert len({world.players[1][3] for world in worlds} - {state.homes[1]}) == 8
    for world in worlds:
        world.play(state.encode_action(state.moves(to=state.homes[0])[0]))
        assert (world.to_move, world.winners) == (None, [0])


def test_a_state_that_makes_no_game_is_refused():
    state = Game(seed=0).state
    with pytest.raises(ValueError, match="row 9"):
        Game.from_state(state, (9, 1))
    with pytest.raises(ValueError, match="no player"):
        Game.from_state(State.from_json(json.loads(state.to_json()) | {"plmt": []}), (1, 1))
