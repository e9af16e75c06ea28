//! Dealing.

use std::collections::{HashMap, HashSet};

use maze_labyrinth::{Deal, DealError, Euclid, Game, Player, Size, StrategyPlayer};
use proptest::prelude::*;

use crate::{at, seeded, sizes};

fn picture(game: &Game) -> String {
    let board = game.state().board();
    board.size().coordinates().map(|place| board.tile(place).connector.symbol()).collect()
}

#[test]
fn a_seed_always_gives_the_same_game() {
    let game = Deal::new(Size::STANDARD, 2, 1).unwrap().game(1);
    let places: Vec<_> = game.players().map(|(_, a, p)| (a.home, p.goal)).collect();
    assert_eq!(picture(&game), "└┘─└┘┘│├┘┐┴┐┌┼┴├─┬│┌┐┤├┼┤┌┴│┤┼┤┘┼└│┬┌┬└┤┘├│┌┘─│┬└");
    assert_eq!(places, [(at(3, 5), at(3, 1)), (at(5, 1), at(3, 1))]);
    assert_eq!(game.goals().collect::<Vec<_>>(), [at(3, 1)]);
    let treasure = game.state().board().tile(at(1, 2)).treasure;
    assert_eq!((treasure.0.name(), treasure.1.name()), ("citrine-checkerboard", "pink-round"));
}

#[test]
fn connectors_are_drawn_evenly() {
    let deal = Deal::new(Size::STANDARD, 2, 0).unwrap();
    let mut counts = HashMap::new();
    for symbol in (0..2200).flat_map(|seed| picture(&deal.game(seed)).chars().collect::<Vec<_>>()) {
        *counts.entry(symbol).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 11);
    // 9,800 of each, with a standard deviation of 94.
    assert!(counts.values().all(|count| (9400..10200).contains(count)), "{counts:?}");
}

#[test]
fn a_board_without_room_for_the_players_is_refused() {
    for (rows, columns, players) in [(3, 3, 1), (7, 7, 10)] {
        let size = Size::new(rows, columns).unwrap();
        assert_eq!(Deal::new(size, players, 0), Err(DealError::TooSmall { size, players }));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn homes_and_goals_are_on_fixed_tiles(size in sizes(), players in 1..12_usize, seed: u64) {
        let Ok(deal) = Deal::new(size, players, 5) else { return Ok(()) };
        let game = deal.game(seed);
        let homes: HashSet<_> = game.players().map(|(_, avatar, _)| avatar.home).collect();
        let colors: HashSet<_> = game.players().map(|(_, avatar, _)| avatar.color).collect();
        prop_assert_eq!((homes.len(), colors.len()), (players, players));
        prop_assert!(game.players().all(|(_, a, p)| a.current == a.home && p.goal != a.home));
        let goals = game.players().map(|(_, _, progress)| progress.goal).chain(game.goals());
        prop_assert!(goals.chain(homes).all(|place| place.row % 2 == 1 && place.column % 2 == 1));
    }

    #[test]
    fn a_proposed_board_is_large_enough_and_valid(size in sizes()) {
        let board = StrategyPlayer::new("ada", Euclid).propose_board(size)?;
        prop_assert_eq!(board.size(), size);
        let read: maze_labyrinth::Board = serde_json::from_str(&serde_json::to_string(&board)?)?;
        prop_assert_eq!(read, board);
    }
}
