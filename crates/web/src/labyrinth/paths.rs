//! Finds the path that an avatar walks, for drawing only. The rules decide what is legal.

use std::collections::{HashMap, VecDeque};

use maze_labyrinth::{Board, Coordinate, Direction};

/// The shortest walks from one tile.
pub(super) struct ShortestPaths {
    came_from: HashMap<Coordinate, Coordinate>,
}

impl ShortestPaths {
    pub(super) fn new(board: &Board, start: Coordinate) -> Self {
        let mut came_from = HashMap::new();
        let mut queue = VecDeque::from([start]);
        while let Some(here) = queue.pop_front() {
            for next in Direction::ALL.into_iter().filter_map(|side| through(board, here, side)) {
                if next != start && !came_from.contains_key(&next) {
                    came_from.insert(next, here);
                    queue.push_back(next);
                }
            }
        }
        Self { came_from }
    }

    /// The tile before `end` on the way there.
    pub(super) fn before(&self, end: Coordinate) -> Option<Coordinate> {
        self.came_from.get(&end).copied()
    }

    /// Every tile from the start to `end`.
    pub(super) fn to(&self, end: Coordinate) -> Vec<Coordinate> {
        let mut path: Vec<_> = std::iter::successors(Some(end), |&to| self.before(to)).collect();
        path.reverse();
        path
    }
}

/// The neighbour that a corridor leads to by that `side` of a tile.
fn through(board: &Board, from: Coordinate, side: Direction) -> Option<Coordinate> {
    let (down, right) = [(-1, 0), (0, 1), (1, 0), (0, -1)][side as usize];
    let to =
        Coordinate::new(from.row.checked_add_signed(down)?, from.column.checked_add_signed(right)?);
    board.size().check(to).ok()?;
    let is_open = |at, side| board.tile(at).connector.is_open(side);
    (is_open(from, side) && is_open(to, side.opposite())).then_some(to)
}
