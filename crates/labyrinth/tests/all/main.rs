//! Tests of the crate's public interface.

mod analysis;
mod deals;
mod engine;
mod games;
mod json;
mod lookahead;
mod referee;
mod slow;

use maze_labyrinth::{
    Avatar, Board, Color, Connector, Coordinate, Effort, Game, Progress, Round, Setup, Size, Slide,
    Tile, Treasure,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Mostly small boards, and those on either side of each change of storage.
fn sizes() -> impl Strategy<Value = Size> {
    let side = || {
        prop_oneof![
            12 => 2..=9_usize,
            2 => prop::sample::select(vec![15, 16, 17, 31, 32, 33, 63, 64]),
            1 => 2..=64_usize,
        ]
    };
    (side(), side()).prop_map(|(rows, columns)| Size::new(rows, columns).unwrap())
}

fn effort(thousands: u16) -> Effort {
    Effort::new(thousands).unwrap()
}

fn at(row: u8, column: u8) -> Coordinate {
    Coordinate::new(row, column)
}

/// A game as a test case might give it: anything may be anywhere, and some boards have so few
/// kinds of connector that they are wide open or shut.
fn arbitrary_setup(size: Size, players: usize, seed: u64) -> Setup {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let kinds = *[1, 2, 4, 11, 11, 11].choose(rng).unwrap();
    let connectors: Vec<_> = Connector::ALL.sample(rng, kinds).copied().collect();
    let gems = ["ruby", "zircon", "beryl", "jasper"].map(|name| name.parse().unwrap());
    let treasure = |rng: &mut _| Treasure(*gems.choose(rng).unwrap(), *gems.choose(rng).unwrap());
    let places: Vec<_> = size.coordinates().collect();
    let place = |rng: &mut _| *places.choose(rng).unwrap();
    let board = Board::new(size, |_| *connectors.choose(rng).unwrap());
    Setup {
        board: board.with_treasures(|_| treasure(rng)),
        spare: Tile { connector: *Connector::ALL.choose(rng).unwrap(), treasure: treasure(rng) },
        last: Slide::all(size).nth(rng.random_range(0..20)),
        players: (0..players)
            .map(|seat| {
                let color = Color::of_seat(seat);
                let avatar = Avatar { current: place(rng), home: place(rng), color };
                (avatar, Progress::towards(place(rng)))
            })
            .collect(),
        goals: (0..rng.random_range(0..4)).map(|_| place(rng)).collect(),
        round: Round::FIRST,
    }
}

/// A game on a board drawn row by row, with a `┼` to spare. A player is (current, home, goal).
fn drawn_game(rows: &[&str], players: &[[Coordinate; 3]], goals: &[Coordinate]) -> Game {
    let size = Size::new(rows.len(), rows[0].chars().count()).unwrap();
    let mut symbols = rows.iter().flat_map(|row| row.chars());
    let seat = |(seat, &[current, home, goal]): (usize, &[Coordinate; 3])| {
        (Avatar { current, home, color: Color::of_seat(seat) }, Progress::towards(goal))
    };
    let setup = Setup {
        board: Board::new(size, |_| Connector::from_symbol(symbols.next().unwrap()).unwrap()),
        spare: Tile { connector: "┼".parse().unwrap(), treasure: Treasure::default() },
        last: None,
        players: players.iter().enumerate().map(seat).collect(),
        goals: goals.to_vec(),
        round: Round::FIRST,
    };
    Game::new(setup).unwrap()
}

/// A 5x5 board on which every tile is joined to every other.
fn open_game(players: &[[Coordinate; 3]], goals: &[Coordinate]) -> Game {
    drawn_game(&["┼┼┼┼┼"; 5], players, goals)
}
