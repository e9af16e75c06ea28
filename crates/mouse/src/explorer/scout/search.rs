//! The fewest steps and turns between poses, through squares that are known to be open.

use super::grid::Grid;
use crate::geometry::{Action, Heading};
use crate::map::Square;

/// The index of a cell, and a heading.
pub(super) type Node = (usize, Heading);

const UNREACHED: u16 = u16::MAX;

/// A breadth-first search, kept to reuse its allocations.
pub(super) struct Search {
    /// The nodes reached, the nearest first.
    pub(super) reached: Vec<Node>,
    /// For each cell index and heading: the moves to reach that node, and the last action.
    arrivals: Vec<[(u16, Action); 4]>,
}

impl Search {
    pub(super) fn new(grid: &Grid) -> Self {
        let arrivals = vec![[(UNREACHED, Action::Forward); 4]; grid.squares.len()];
        Self { reached: Vec::new(), arrivals }
    }

    /// Finds every node within `limit` moves of `start`.
    pub(super) fn run(&mut self, grid: &Grid, start: Node, limit: u16) {
        for (cell, heading) in self.reached.drain(..) {
            self.arrivals[cell][heading as usize].0 = UNREACHED;
        }
        self.reach(start, 0, Action::Forward);
        // Prefer turning left if that side is unseen: turning back then reveals it for free.
        if grid.squares[grid.ahead(start.0, start.1.left())] == Square::Unknown {
            self.reach((start.0, start.1.left()), 1, Action::Left);
        }
        let mut done = 0;
        while let Some(&(cell, heading)) = self.reached.get(done) {
            done += 1;
            let moves = self.arrivals[cell][heading as usize].0 + 1;
            if moves > limit {
                break;
            }
            let next = grid.neighbour(cell, heading);
            if [grid.ahead(cell, heading), next].map(|index| grid.squares[index])
                == [Square::Open; 2]
            {
                self.reach((next, heading), moves, Action::Forward);
            }
            self.reach((cell, heading.right()), moves, Action::Right);
            self.reach((cell, heading.left()), moves, Action::Left);
        }
    }

    #[inline]
    fn reach(&mut self, (cell, heading): Node, moves: u16, last: Action) {
        let arrival = &mut self.arrivals[cell][heading as usize];
        if arrival.0 == UNREACHED {
            *arrival = (moves, last);
            self.reached.push((cell, heading));
        }
    }

    /// The moves to a node: more than any route takes, if it was not reached.
    pub(super) fn moves(&self, (cell, heading): Node) -> f32 {
        self.arrivals[cell][heading as usize].0.into()
    }

    /// The actions that lead to a node that was reached, the last one first.
    pub(super) fn reversed_route(
        &self,
        grid: &Grid,
        (mut cell, mut heading): Node,
    ) -> impl Iterator<Item = Action> {
        (0..self.arrivals[cell][heading as usize].0).map(move |_| {
            let (_, action) = self.arrivals[cell][heading as usize];
            match action {
                Action::Forward => cell = grid.neighbour(cell, heading.back()),
                Action::Left => heading = heading.right(),
                Action::Right => heading = heading.left(),
            }
            action
        })
    }
}
