//! The rules of a turn, written slowly and obviously, sharing no logic with the engine.

use std::collections::BTreeSet;

use maze_labyrinth::{Coordinate, Direction, Move, Rotation, Slide, State, Treasure, Turn};

type Place = (usize, usize);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SlowState {
    tiles: Vec<Vec<(char, Treasure)>>,
    spare: (char, Treasure),
    avatars: Vec<Place>,
    last: Option<Slide>,
}

fn place(coordinate: Coordinate) -> Place {
    (coordinate.row.into(), coordinate.column.into())
}

fn coordinate((row, column): Place) -> Coordinate {
    Coordinate::new(row as u8, column as u8)
}

fn turned_counter_clockwise(symbol: char) -> char {
    let index = "│─┐┌└┘┬├┴┤┼".chars().position(|other| other == symbol).unwrap();
    "─│┌└┘┐├┴┤┬┼".chars().nth(index).unwrap()
}

impl SlowState {
    pub(crate) fn of(state: &State) -> Self {
        let (board, size) = (state.board(), state.board().size());
        let plain = |tile: maze_labyrinth::Tile| (tile.connector.symbol(), tile.treasure);
        let row = |row| {
            (0..size.columns())
                .map(|column| plain(board.tile(Coordinate { row, column })))
                .collect()
        };
        Self {
            tiles: (0..size.rows()).map(row).collect(),
            spare: plain(state.spare()),
            avatars: state.avatars().map(|avatar| place(avatar.current)).collect(),
            last: state.last(),
        }
    }

    pub(crate) fn reachable(&self, from: Coordinate) -> Vec<Coordinate> {
        let (up, down, left, right) = ("│└┘├┴┤┼", "│┐┌┬├┤┼", "─┐┘┬┴┤┼", "─└┌┬├┴┼");
        let opens = |(row, column): Place, symbols: &str| {
            let tile = self.tiles.get(row).and_then(|row| row.get(column));
            tile.is_some_and(|&(symbol, _)| symbols.contains(symbol))
        };
        let mut seen = BTreeSet::from([place(from)]);
        let mut frontier = vec![place(from)];
        while let Some(here @ (row, column)) = frontier.pop() {
            for (next, out, back) in [
                ((row.wrapping_sub(1), column), up, down),
                ((row + 1, column), down, up),
                ((row, column.wrapping_sub(1)), left, right),
                ((row, column + 1), right, left),
            ] {
                if opens(here, out) && opens(next, back) && seen.insert(next) {
                    frontier.push(next);
                }
            }
        }
        seen.into_iter().map(coordinate).collect()
    }

    pub(crate) fn slid(&self, slide: Slide, rotation: Rotation) -> Self {
        let (rows, columns, index) = (self.tiles.len(), self.tiles[0].len(), slide.index.into());
        // From the tile that drops out to the gap that the spare fills.
        let line: Vec<Place> = match slide.direction {
            Direction::Left => (0..columns).map(|column| (index, column)).collect(),
            Direction::Right => (0..columns).rev().map(|column| (index, column)).collect(),
            Direction::Up => (0..rows).map(|row| (row, index)).collect(),
            Direction::Down => (0..rows).rev().map(|row| (row, index)).collect(),
        };
        let mut after = Self { last: Some(slide), ..self.clone() };
        for _ in 0..rotation.degrees() / 90 {
            after.spare.0 = turned_counter_clockwise(after.spare.0);
        }
        for &(row, column) in line.iter().rev() {
            std::mem::swap(&mut after.tiles[row][column], &mut after.spare);
        }
        for avatar in &mut after.avatars {
            if let Some(position) = line.iter().position(|place| place == avatar) {
                *avatar = line[(position + line.len() - 1) % line.len()];
            }
        }
        after
    }

    pub(crate) fn moves(&self) -> Vec<Move> {
        let mut slides = Vec::new();
        for (lines, there, back) in [
            (self.tiles.len(), Direction::Left, Direction::Right),
            (self.tiles[0].len(), Direction::Up, Direction::Down),
        ] {
            for index in (0..lines as u8).filter(|index| index % 2 == 0) {
                for (direction, undone) in [(there, back), (back, there)] {
                    if self.last != Some(Slide { index, direction: undone }) {
                        slides.push(Slide { index, direction });
                    }
                }
            }
        }
        let mut moves = Vec::new();
        for slide in slides {
            for rotation in Rotation::ALL {
                let after = self.slid(slide, rotation);
                let from = coordinate(after.avatars[0]);
                let elsewhere = after.reachable(from).into_iter().filter(|&to| to != from);
                moves.extend(elsewhere.map(|to| Move { slide, rotation, to }));
            }
        }
        moves
    }

    pub(crate) fn played(&self, Move { slide, rotation, to }: Move) -> Self {
        let mut after = self.slid(slide, rotation);
        after.avatars[0] = place(to);
        after.avatars.rotate_left(1);
        after
    }
}

/// The first of `moves` that ends on the earliest candidate.
pub(crate) fn choice<K: Ord>(moves: &[Move], candidate_order: impl Fn(Coordinate) -> K) -> Turn {
    let best = moves.iter().min_by_key(|option| candidate_order(option.to));
    best.copied().map_or(Turn::Pass, Turn::Move)
}
