//! A square maze and its start, in a form that is quick to edit.

use maze_mouse::{Cell, Heading, Kind, Maze, Pose, Square, Style};
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::flood::Flood;

pub(super) type Random = rand::rngs::Xoshiro256PlusPlus;

/// The probability that a mutation goes on to change one more square.
const FURTHER_CHANGE: f64 = 0.7;

/// The mouse starts in the bottom left: a bot cannot tell one corner of a block maze from another.
#[derive(Clone, PartialEq)]
pub(super) struct Layout {
    kind: Kind,
    /// Squares on a side. A wall maze has one for each cell, each place for a wall and each post.
    side: usize,
    /// Row by row from the south: whether the square holds a block or a wall.
    blocked: Vec<bool>,
    heading: Heading,
}

/// A [`Layout`] whose goal can be reached.
#[derive(Clone)]
pub(super) struct Case {
    pub(super) layout: Layout,
    pub(super) maze: Maze,
    pub(super) start: Pose,
    /// The cells along the shortest route.
    pub(super) route_length: u32,
}

impl Case {
    /// Scattered obstacles, or a maze of a built-in style with a few changes.
    pub(super) fn random(kind: Kind, cells: u8, random: &mut Random) -> Self {
        loop {
            let styles = Style::ALL.into_iter().filter(|style| style.kind() == kind);
            let style = styles.choose(random).filter(|_| random.random());
            let maze = style.and_then(|style| style.generate(cells, random.random(), 0).ok());
            let rows: Option<Vec<_>> = maze.as_ref().map(|maze| maze.map().rows().collect());
            let noise = random.random_range(0.0..if maze.is_some() { 0.03 } else { 0.55 });
            let side = (usize::from(cells) - 1) * pitch(kind) + 1;
            let mut is_blocked = |index: usize| {
                let square = rows.as_ref().map(|rows| rows[side - index / side][1 + index % side]);
                (square == Some(Square::Blocked)) != random.random_bool(noise)
            };
            let blocked = (0..side * side).map(|i| is_place(kind, i) && is_blocked(i)).collect();
            let turns = if kind == Kind::Blocks { random.random_range(0..4) } else { 0 };
            let layout = Layout { kind, side, blocked, heading: Heading::North.turned(turns) };
            if let Some(case) = layout.case() {
                return case;
            }
        }
    }

    /// This case with a few neighbouring blocks or walls added, removed or moved.
    pub(super) fn mutated(&self, random: &mut Random) -> Self {
        loop {
            let mut layout = self.layout.clone();
            let mut index = layout.place_near(random.random_range(0..layout.blocked.len()), random);
            layout.blocked[index] ^= true;
            while random.random_bool(FURTHER_CHANGE) {
                // Of a few places, one that keeps the number of obstacles the same, if any does.
                let near = (0..4).map(|_| layout.place_near(index, random));
                let is_opposite = |&near: &usize| layout.blocked[near] == layout.blocked[index];
                index = near.filter(|&near| near != index).find(is_opposite).unwrap_or(index);
                layout.blocked[index] = !self.layout.blocked[index];
            }
            if let Some(case) = layout.case() {
                return case;
            }
        }
    }
}

impl Layout {
    /// The maze, if it is well formed and can be solved.
    pub(super) fn case(self) -> Option<Case> {
        let cells = ((self.side - 1) / pitch(self.kind) + 1) as u8;
        let index =
            |Cell { x, y }| (usize::from(y) * self.side + usize::from(x)) * pitch(self.kind);
        let walls = |cell: Cell| {
            let wall = |is_border: bool, step: isize| {
                u8::from(is_border || self.blocked[index(cell).wrapping_add_signed(step)])
            };
            wall(cell.y + 1 == cells, self.side as isize)
                | wall(cell.x + 1 == cells, 1) << 1
                | wall(cell.y == 0, -(self.side as isize)) << 2
                | wall(cell.x == 0, -1) << 3
        };
        let start = Pose { cell: Cell::default(), heading: self.heading };
        let maze = match self.kind {
            Kind::Blocks => Maze::of_blocks(cells, |cell| self.blocked[index(cell)]),
            Kind::Walls => Maze::of_walls((cells, cells), walls, start.cell, &[]),
        };
        let maze = maze.ok().filter(|maze| maze.starts().contains(&start))?;
        let route_length = Flood::new(maze.map(), start.cell)?.distance;
        Some(Case { layout: self, maze, start, route_length })
    }

    /// The squares that hold a block or a wall.
    pub(super) fn obstacles(&self) -> Vec<usize> {
        (0..self.blocked.len()).filter(|&index| self.blocked[index]).collect()
    }

    pub(super) fn without(&self, obstacles: &[usize]) -> Self {
        let mut layout = self.clone();
        obstacles.iter().for_each(|&index| layout.blocked[index] = false);
        layout
    }

    pub(super) fn emptied(&self) -> Self {
        self.without(&self.obstacles())
    }

    /// This layout with two rows and two columns of cells cut out, in several ways.
    pub(super) fn smaller(&self) -> Vec<Self> {
        let pitch = pitch(self.kind);
        let cells = (self.side - 1) / pitch + 1;
        // A pair either side of the middle leaves what is around the goal in place.
        let mirrored = (0..cells / 2).map(|line| [line, cells - 1 - line]);
        let adjacent = (1..cells).rev().map(|line| [line - 1, line]);
        let cut = |pair: [usize; 2]| {
            let side = self.side - 2 * pitch;
            let kept = || (0..self.side).filter(move |n| !pair.contains(&(n / pitch))).take(side);
            let blocked = kept().flat_map(|y| kept().map(move |x| self.blocked[y * self.side + x]));
            Self { side, blocked: blocked.collect(), ..*self }
        };
        mirrored.chain(adjacent).filter(|_| cells > 4).map(cut).collect()
    }

    /// A random place for an obstacle within a cell of the square at `index`.
    fn place_near(&self, index: usize, random: &mut Random) -> usize {
        let pitch = pitch(self.kind);
        loop {
            let [x, y] = [index % self.side, index / self.side].map(|middle| {
                random.random_range(middle.saturating_sub(pitch)..self.side.min(middle + pitch + 1))
            });
            if is_place(self.kind, y * self.side + x) {
                return y * self.side + x;
            }
        }
    }
}

/// The position of `start` among its maze's starts, which begin with the bottom left's.
pub(super) fn start_index(start: Pose) -> u8 {
    start.heading as u8
}

/// Squares from one cell to the next.
fn pitch(kind: Kind) -> usize {
    if kind == Kind::Walls { 2 } else { 1 }
}

/// Whether the square at `index` can hold a block or a wall. The side of a wall maze is odd, so its
/// places for walls are the odd squares.
fn is_place(kind: Kind, index: usize) -> bool {
    kind == Kind::Blocks || index % 2 == 1
}
