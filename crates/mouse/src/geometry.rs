//! Cells and directions. As in mms, (0, 0) is the bottom left, x grows east and y grows north.

use derive_more::Display;
use serde::{Deserialize, Serialize};

/// A square of a block maze, or a cell of a wall maze.
#[derive(Clone, Copy, Debug, Default, Display, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[display("{x},{y}")]
pub struct Cell {
    /// Cells east of the left border.
    pub x: u8,
    /// Cells north of the bottom border.
    pub y: u8,
}

impl Cell {
    /// The cell `x` east and `y` north of the bottom left.
    pub const fn new(x: u8, y: u8) -> Self {
        Self { x, y }
    }

    /// The next cell that way. Coordinates wrap, so a step off the maze gives a cell outside it.
    #[inline]
    pub fn towards(self, heading: Heading) -> Self {
        let (east, north) = heading.delta();
        Self::new(self.x.wrapping_add_signed(east), self.y.wrapping_add_signed(north))
    }

    /// The way to `next`, if it is a neighbour.
    pub(crate) fn heading_to(self, next: Self) -> Option<Heading> {
        Heading::ALL.into_iter().find(|&way| self.towards(way) == next)
    }

    /// Every cell of a maze, row by row from the south.
    pub(crate) fn all(width: u8, height: u8) -> impl Iterator<Item = Self> {
        (0..height).flat_map(move |y| (0..width).map(move |x| Self::new(x, y)))
    }

    /// The cell's index in the order of [`Cell::all`].
    pub(crate) fn number(self, width: u8) -> usize {
        usize::from(self.y) * usize::from(width) + usize::from(self.x)
    }

    /// The one, two or four cells in the middle of a maze.
    pub(crate) fn centre(width: u8, height: u8) -> impl Iterator<Item = Self> {
        let middle = |side: u8| (side - 1) / 2..=side / 2;
        middle(height).flat_map(move |y| middle(width).map(move |x| Self::new(x, y)))
    }
}

/// One of the four directions of the compass.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[display(rename_all = "lowercase")]
pub enum Heading {
    /// Up the screen.
    North,
    /// To the right.
    East,
    /// Down the screen.
    South,
    /// To the left.
    West,
}

impl Heading {
    /// Clockwise from north, so that `ALL[heading as usize] == heading`.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The heading after `quarters` turns to the right.
    #[inline]
    pub fn turned(self, quarters: u8) -> Self {
        Self::ALL[(self as usize + usize::from(quarters)) % 4]
    }

    /// A quarter turn anticlockwise.
    #[inline]
    pub fn left(self) -> Self {
        self.turned(3)
    }

    /// A quarter turn clockwise.
    #[inline]
    pub fn right(self) -> Self {
        self.turned(1)
    }

    /// The opposite heading.
    #[inline]
    pub fn back(self) -> Self {
        self.turned(2)
    }

    /// `n`, `e`, `s` or `w`.
    pub fn letter(self) -> char {
        ['n', 'e', 's', 'w'][self as usize]
    }

    /// This side's bit in a set of walls: north 1, east 2, south 4, west 8.
    pub(crate) fn bit(self) -> u8 {
        1 << self as u8
    }

    #[inline]
    pub(crate) fn delta(self) -> (i8, i8) {
        DELTAS[2 * self as usize]
    }
}

/// Quarter turns to the right for ahead, right, left and back: the order in which house explorers
/// break ties.
pub(crate) const PREFERENCE: [u8; 4] = [0, 1, 3, 2];

/// A half-step on each bearing, as (east, north).
const DELTAS: [(i8, i8); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// The three things that a player can do. Each counts one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// Step into the next cell.
    Forward,
    /// Turn a quarter to the left.
    Left,
    /// Turn a quarter to the right.
    Right,
}

impl Action {
    /// Every action, so that `ALL[action as usize] == action`.
    pub const ALL: [Self; 3] = [Self::Forward, Self::Left, Self::Right];

    /// The next action of a mouse that faces `heading` and wants to go towards `wanted`: a step,
    /// or one quarter turn (to the right, to go back).
    #[inline]
    pub fn towards(heading: Heading, wanted: Heading) -> Self {
        [Self::Forward, Self::Right, Self::Right, Self::Left]
            [(4 + wanted as usize - heading as usize) % 4]
    }

    /// Quarter turns to the right.
    #[inline]
    pub(crate) fn quarters(self) -> u8 {
        match self {
            Self::Forward => 0,
            Self::Left => 3,
            Self::Right => 1,
        }
    }
}

/// A mouse in the middle of a cell, facing one of its sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pose {
    /// Where it stands.
    pub cell: Cell,
    /// Where it looks.
    pub heading: Heading,
}

impl Pose {
    /// The pose that `action` leads to when nothing is in the way.
    #[inline]
    pub fn after(self, action: Action) -> Self {
        let cell =
            if action == Action::Forward { self.cell.towards(self.heading) } else { self.cell };
        Self { cell, heading: self.heading.turned(action.quarters()) }
    }
}

/// A mouse anywhere that an mms bot can take it: on the edge of a cell too, and on a diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Position {
    /// Half-cells east of the left border: the middle of cell x is at 2x + 1.
    pub x: u8,
    /// Half-cells north of the bottom border.
    pub y: u8,
    /// Eighths of a turn clockwise from north.
    pub bearing: u8,
}

impl Position {
    /// The cell that the position belongs to. An edge belongs to the cell north or east of it.
    #[inline]
    pub fn cell(self) -> Cell {
        Cell::new(self.x / 2, self.y / 2)
    }

    /// The nearest pose, which is exact for a mouse that only ever takes [`Action`]s.
    #[inline]
    pub fn pose(self) -> Pose {
        Pose { cell: self.cell(), heading: Heading::North.turned(self.bearing / 2) }
    }

    #[inline]
    pub(crate) fn turned(self, eighths: u8) -> Self {
        Self { bearing: (self.bearing + eighths) % 8, ..self }
    }

    #[inline]
    pub(crate) fn advanced(self, half_steps: i8) -> Self {
        let (east, north) = DELTAS[usize::from(self.bearing % 8)];
        let x = self.x.wrapping_add_signed(east * half_steps);
        Self { x, y: self.y.wrapping_add_signed(north * half_steps), ..self }
    }

    /// The cells that a mouse is in as it advances by `half_steps`, with repeats. On an edge, it is
    /// in the cell that it is heading for.
    pub(crate) fn cells_along(self, half_steps: u64) -> impl Iterator<Item = Cell> {
        let positions = std::iter::successors(Some(self), |position| Some(position.advanced(1)));
        positions.take(half_steps as usize).flat_map(|position| {
            let next = position.advanced(1);
            // A half-step lies within one cell, which holds its midpoint.
            let middle = |from: u8, to: u8| ((u16::from(from) + u16::from(to)) / 4) as u8;
            let within = Cell::new(middle(position.x, next.x), middle(position.y, next.y));
            // The edge is midway between the centres of that cell and of the cell beyond it.
            [within, Cell::new(next.x - 1 - within.x, next.y - 1 - within.y)]
        })
    }
}

impl From<Pose> for Position {
    #[inline]
    fn from(Pose { cell, heading }: Pose) -> Self {
        Self { x: 2 * cell.x + 1, y: 2 * cell.y + 1, bearing: 2 * heading as u8 }
    }
}
