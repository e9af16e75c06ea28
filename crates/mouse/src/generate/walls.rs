//! Generators of wall mazes, which keep [the rules of contests](Maze::illegal).

use std::collections::VecDeque;

use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::geometry::{Cell, Heading};
use crate::maze::Maze;

pub(super) const START: Cell = Cell::new(0, 0);
/// The cell that the start leads to.
pub(super) const FIRST_CELL: Cell = Cell::new(0, 1);

pub(super) fn perfect(side: u8, random: &mut Random) -> Maze {
    Passages::legal_tree(side, |it, random| it.carve(FIRST_CELL, random), random).into_maze()
}

pub(super) fn braided(side: u8, random: &mut Random) -> Maze {
    let mut passages =
        Passages::legal_tree(side, |it, random| it.carve(FIRST_CELL, random), random);
    passages.open_dead_ends(Passages::is_only_wall_of_a_post, random);
    passages.into_maze()
}

pub(super) struct Passages {
    pub(super) side: u8,
    /// The walls of each cell as [`Heading::bit`]s, by cell number.
    walls: Vec<u8>,
    /// Cells that carving leaves closed.
    reserved: Vec<Cell>,
}

const CLOSED: u8 = 0b1111;

impl Passages {
    fn closed(side: u8) -> Self {
        Self { side, walls: vec![CLOSED; usize::from(side).pow(2)], reserved: Vec::new() }
    }

    /// A tree of long passages through every cell.
    pub(super) fn winding(side: u8, random: &mut Random) -> Self {
        let mut passages = Self::closed(side);
        let first = Cell::new(random.random_range(0..side), random.random_range(0..side));
        passages.carve(first, random);
        passages
    }

    /// A legal maze whose goal is a room with one door. `carve` grows a tree from [`FIRST_CELL`].
    pub(super) fn legal_tree(
        side: u8,
        carve: fn(&mut Self, &mut Random),
        random: &mut Random,
    ) -> Self {
        let goals: Vec<_> = Cell::centre(side, side).collect();
        let mut passages = Self { reserved: [&goals[..], &[START]].concat(), ..Self::closed(side) };
        carve(&mut passages, random);
        passages.open(START, Heading::North);
        let sides = goals.iter().flat_map(|&cell| Heading::ALL.map(|way| (cell, way)));
        let (inner, mut doors): (Vec<_>, Vec<_>) =
            sides.partition(|&(cell, way)| goals.contains(&cell.towards(way)));
        doors.retain(|&(cell, way)| passages.is_free(cell.towards(way)));
        for &(cell, way) in inner.iter().chain(doors.choose(random)) {
            passages.open(cell, way);
        }
        passages
    }

    pub(super) fn has_wall(&self, cell: Cell, heading: Heading) -> bool {
        self.walls_of(cell) & heading.bit() != 0
    }

    fn walls_of(&self, cell: Cell) -> u8 {
        self.walls[cell.number(self.side)]
    }

    pub(super) fn open(&mut self, cell: Cell, heading: Heading) {
        self.walls[cell.number(self.side)] &= !heading.bit();
        self.walls[cell.towards(heading).number(self.side)] &= !heading.back().bit();
    }

    pub(super) fn close(&mut self, cell: Cell, heading: Heading) {
        self.walls[cell.number(self.side)] |= heading.bit();
        self.walls[cell.towards(heading).number(self.side)] |= heading.back().bit();
    }

    pub(super) fn is_free(&self, cell: Cell) -> bool {
        cell.x < self.side && cell.y < self.side && !self.reserved.contains(&cell)
    }

    pub(super) fn can_open(&self, cell: Cell, heading: Heading) -> bool {
        self.is_free(cell) && self.is_free(cell.towards(heading)) && self.has_wall(cell, heading)
    }

    fn openable(&self, cell: Cell) -> Vec<Heading> {
        Heading::ALL.into_iter().filter(|&heading| self.can_open(cell, heading)).collect()
    }

    /// The ways from `cell` into cells that no passage has reached.
    pub(super) fn ways_on(&self, cell: Cell) -> Vec<Heading> {
        let mut ways = self.openable(cell);
        ways.retain(|&way| self.walls_of(cell.towards(way)) == CLOSED);
        ways
    }

    fn carve(&mut self, first: Cell, random: &mut Random) {
        let mut stack = vec![(first, Heading::North)];
        while let Some(&(cell, entered)) = stack.last() {
            let ways = self.ways_on(cell);
            if ways.contains(&entered) {
                // This unused draw keeps the block mazes of existing seeds unchanged.
                random.next_u64();
            }
            if let Some(&way) = ways.choose(random) {
                self.open(cell, way);
                stack.push((cell.towards(way), way));
            } else {
                stack.pop();
            }
        }
    }

    /// Opens one wall of each dead end, but never a wall for which `must_stay` is true.
    pub(super) fn open_dead_ends(
        &mut self,
        must_stay: fn(&Self, Cell, Heading) -> bool,
        random: &mut Random,
    ) {
        for cell in Cell::all(self.side, self.side) {
            let mut ways = self.openable(cell);
            ways.retain(|&way| !must_stay(self, cell, way));
            if self.walls_of(cell).count_ones() == 3
                && let Some(&way) = ways.choose(random)
            {
                self.open(cell, way);
            }
        }
    }

    pub(super) fn is_only_wall_of_a_post(&self, cell: Cell, way: Heading) -> bool {
        [way.left(), way.right()].into_iter().any(|aside| {
            !self.has_wall(cell, aside)
                && !self.has_wall(cell.towards(way), aside)
                && !self.has_wall(cell.towards(aside), way)
        })
    }

    /// The cells along the shortest route from the start to the middle of the maze.
    pub(super) fn route_length(&self) -> usize {
        let mut is_reached = vec![false; self.walls.len()];
        let mut queue = VecDeque::from([(Cell::new(self.side / 2, self.side / 2), 0)]);
        loop {
            let (cell, length) = queue.pop_front().expect("every cell is connected");
            if cell == START {
                return length;
            }
            for way in Heading::ALL.into_iter().filter(|&way| !self.has_wall(cell, way)) {
                let next = cell.towards(way);
                if !std::mem::replace(&mut is_reached[next.number(self.side)], true) {
                    queue.push_back((next, length + 1));
                }
            }
        }
    }

    pub(super) fn into_maze(self) -> Maze {
        Maze::of_walls((self.side, self.side), |cell| self.walls_of(cell), START, &[])
            .expect("walls are opened from both sides, and never in the border")
    }
}
