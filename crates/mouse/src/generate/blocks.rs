//! Generators of block mazes.

use std::collections::VecDeque;
use std::ops::Range;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;

use super::walls::Passages;
use crate::geometry::{Cell, Heading};
use crate::maze::Maze;
use crate::start::Corner;

pub(super) fn scattered(side: u8, random: &mut Random) -> Maze {
    let density = random.random_range(0.25..0.36);
    Blocks::new(side, |_| random.random_bool(density)).into_maze()
}

pub(super) fn corridors(side: u8, random: &mut Random) -> Maze {
    Blocks::around(&Passages::winding(side / 2, random), side, random).into_maze()
}

pub(super) fn loops(side: u8, random: &mut Random) -> Maze {
    let mut passages = Passages::winding(side / 2, random);
    passages.open_dead_ends(|_, _, _| false, random);
    Blocks::around(&passages, side, random).into_maze()
}

pub(super) fn rooms(side: u8, random: &mut Random) -> Maze {
    let mut blocks = Blocks::new(side, |_| false);
    let mut doors = Vec::new();
    blocks.divide([0..side, 0..side], &mut doors, random);
    // Reopen the doors, since later walls may have been built right against them.
    for cell in doors {
        blocks.set(cell, false);
    }
    blocks.into_maze()
}

/// Grows tunnels from the centre, seldom opening a square that would join two of them.
pub(super) fn caves(side: u8, random: &mut Random) -> Maze {
    let mut blocks = Blocks::new(side, |_| true);
    let mut frontier = vec![Cell::new(side / 2, side / 2)];
    while !frontier.is_empty() {
        // Favouring the newest cells makes tunnels long before it makes them branch.
        let oldest = if random.random_bool(0.95) { frontier.len().saturating_sub(3) } else { 0 };
        let cell = frontier.remove(random.random_range(oldest..frontier.len()));
        let open_sides = blocks.neighbours(cell).filter(|&next| !blocks.is_blocked(next)).count();
        if blocks.is_blocked(cell) && (open_sides <= 1 || random.random_bool(0.01)) {
            blocks.set(cell, false);
            frontier.extend(blocks.neighbours(cell).filter(|&next| blocks.is_blocked(next)));
        }
    }
    blocks.into_maze()
}

struct Blocks {
    side: u8,
    /// Whether each square is blocked, by cell number.
    blocked: Vec<bool>,
}

impl Blocks {
    fn new(side: u8, is_blocked: impl FnMut(Cell) -> bool) -> Self {
        Self { side, blocked: Cell::all(side, side).map(is_blocked).collect() }
    }

    /// Draws `passages` with blocks for walls. That takes an odd number of squares, so one line
    /// of walls in each direction is drawn twice as thick.
    fn around(passages: &Passages, side: u8, random: &mut Random) -> Self {
        let walls: Vec<_> = (1..side - 1).step_by(2).collect();
        let doubled = [(); 2].map(|()| walls.choose(random).copied().unwrap_or(0));
        Self::new(side, |Cell { x, y }| {
            let (x, y) = (x - u8::from(x > doubled[0]), y - u8::from(y > doubled[1]));
            let cell = Cell::new(x / 2, y / 2);
            match (x % 2, y % 2) {
                (0, 0) => false,
                (1, 0) => passages.has_wall(cell, Heading::East),
                (0, 1) => passages.has_wall(cell, Heading::North),
                _ => true,
            }
        })
    }

    fn is_blocked(&self, cell: Cell) -> bool {
        self.blocked[cell.number(self.side)]
    }

    fn set(&mut self, cell: Cell, blocked: bool) {
        self.blocked[cell.number(self.side)] = blocked;
    }

    fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let side = self.side;
        let all = Heading::ALL.into_iter().map(move |heading| cell.towards(heading));
        all.filter(move |next| next.x < side && next.y < side)
    }

    /// Recursively splits a room across its length. Adds each door and its approach to `doors`.
    fn divide(&mut self, room: [Range<u8>; 2], doors: &mut Vec<Cell>, random: &mut Random) {
        const NARROWEST: u8 = 2;
        let axis = usize::from(room[1].len() > room[0].len());
        let (length, breadth) = (room[axis].clone(), room[1 - axis].clone());
        if length.len() <= random.random_range(4..=6) {
            return;
        }
        let wall = random.random_range(length.start + NARROWEST..length.end - NARROWEST);
        let cell = |along, across| [Cell::new(along, across), Cell::new(across, along)][axis];
        for across in breadth.clone() {
            self.set(cell(wall, across), true);
        }
        for _ in 0..=breadth.len() / 10 {
            let across = random.random_range(breadth.clone());
            doors.extend((wall - 1..=wall + 1).map(|along| cell(along, across)));
        }
        for part in [length.start..wall, wall + 1..length.end] {
            let mut smaller = room.clone();
            smaller[axis] = part;
            self.divide(smaller, doors, random);
        }
    }

    /// Opens the centre and the corners, and joins them by removing the fewest blocks.
    fn into_maze(mut self) -> Maze {
        let side = self.side;
        let corners = Corner::ALL.into_iter().flat_map(|corner| corner.with_neighbours(side));
        for cell in Cell::centre(side, side).chain(corners) {
            self.set(cell, false);
        }
        let towards_centre = self.cheapest_ways_to(Cell::new(side / 2, side / 2));
        for corner in Corner::ALL {
            let next = |cell: &Cell| towards_centre[cell.number(side)];
            for cell in std::iter::successors(Some(corner.cell(side, side)), next) {
                self.set(cell, false);
            }
        }
        Maze::of_blocks(side, |cell| self.is_blocked(cell)).expect("centre and corners are open")
    }

    /// For each cell by number, the next cell on the route to `end` that crosses the fewest blocks.
    fn cheapest_ways_to(&self, end: Cell) -> Vec<Option<Cell>> {
        let mut onward = vec![None; self.blocked.len()];
        let mut queue = VecDeque::from([end]);
        let mut blocked_neighbours = Vec::new();
        while let Some(cell) = queue.pop_front() {
            for next in self.neighbours(cell).filter(|&next| next != end) {
                if onward[next.number(self.side)].is_none() {
                    onward[next.number(self.side)] = Some(cell);
                    if self.is_blocked(next) {
                        blocked_neighbours.push(next);
                    } else {
                        queue.push_back(next);
                    }
                }
            }
            if queue.is_empty() {
                queue.extend(blocked_neighbours.drain(..));
            }
        }
        onward
    }
}
