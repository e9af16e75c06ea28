//! The engine against the slow rules.

use std::collections::HashSet;

use maze_labyrinth::{
    Direction, Euclid, Game, IllegalTurn, Move, Random, Riemann, Rotation, Size, Slide,
    Strategy as _, Turn,
};
use proptest::prelude::*;

use crate::slow::{SlowState, choice};
use crate::{arbitrary_setup, at, drawn_game, open_game, seeded, sizes};

fn small_sizes() -> impl Strategy<Value = Size> {
    (2..=9_usize, 2..=9_usize).prop_map(|(rows, columns)| Size::new(rows, columns).unwrap())
}

fn assert_strategies_agree(size: Size, seed: u64) {
    let setup = arbitrary_setup(size, 1, seed);
    let goal = setup.players[0].1.goal;
    let game = Game::new(setup).unwrap();
    let (state, moves) = (game.state(), SlowState::of(game.state()).moves());
    assert_eq!(state.moves().collect::<Vec<_>>(), moves);
    assert_eq!(Riemann.choose(state, goal), choice(&moves, |to| (to != goal, to)));
    assert_eq!(Euclid.choose(state, goal), choice(&moves, |to| (to.distance_squared(goal), to)));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn slides_and_floods_agree(size in sizes(), seed: u64) {
        let mut state = Game::new(arbitrary_setup(size, 3, seed)).unwrap().state().clone();
        let mut player = Random::new(seed);
        for _ in 0..12 {
            let slow = SlowState::of(&state);
            let from = state.active().unwrap().current;
            prop_assert_eq!(state.board().reachable(from), slow.reachable(from));
            let Turn::Move(chosen) = player.choose(&state, from) else { break };
            state.play(Turn::Move(chosen))?;
            prop_assert_eq!(SlowState::of(&state), slow.played(chosen));
        }
    }

    #[test]
    fn strategies_agree_on_any_size(size in sizes(), seed: u64) {
        assert_strategies_agree(size, seed);
    }

    #[test]
    fn exactly_the_listed_moves_are_legal(size in small_sizes(), seed: u64) {
        let game = Game::new(arbitrary_setup(size, 1, seed)).unwrap();
        let listed: HashSet<_> = game.state().moves().collect();
        for (index, direction) in (0..11).flat_map(|i| Direction::ALL.map(|way| (i, way))) {
            for rotation in Rotation::ALL {
                for to in size.coordinates().chain([at(size.rows(), 0), at(0, 255)]) {
                    let tried = Move { slide: Slide { index, direction }, rotation, to };
                    let legal = game.state().check(Turn::Move(tried)).is_ok();
                    prop_assert_eq!(legal, listed.contains(&tried));
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn strategies_agree_on_small_boards(size in small_sizes(), seed: u64) {
        assert_strategies_agree(size, seed);
    }
}

#[test]
fn strategies_agree_on_the_largest_board() {
    (0..3).for_each(|seed| assert_strategies_agree(Size::new(64, 64).unwrap(), seed));
}

#[test]
fn an_illegal_turn_names_its_rule_and_changes_nothing() {
    let game = drawn_game(&["───", "───", "───"], &[[at(0, 0); 3]], &[]);
    let left = |index| Slide { index, direction: Direction::Left };
    let size = game.state().board().size();
    for (slide, to, rule) in [
        (left(1), at(0, 1), IllegalTurn::FixedLine(left(1))),
        (left(4), at(0, 1), IllegalTurn::NoSuchLine(left(4), size)),
        (left(0), at(0, 2), IllegalTurn::StandsStill(at(0, 2))),
        (left(2), at(1, 0), IllegalTurn::Unreachable { from: at(0, 0), to: at(1, 0) }),
    ] {
        let mut state = game.state().clone();
        assert_eq!(state.play(Turn::Move(Move { slide, rotation: Rotation::None, to })), Err(rule));
        assert_eq!(&state, game.state());
    }
}

#[test]
fn a_state_without_avatars_has_no_moves() {
    let game = open_game(&[], &[]);
    assert_eq!(game.state().moves().count(), 0);
    assert_eq!(Euclid.choose(game.state(), at(1, 1)), Turn::Pass);
}
