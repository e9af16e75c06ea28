//! Starts and cells as a user writes them.

use std::str::FromStr;

use derive_more::Display;

use crate::geometry::{Cell, Heading, Pose};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Corner {
    SouthWest,
    NorthWest,
    NorthEast,
    SouthEast,
}

impl Corner {
    /// Clockwise: turning a maze by `corner as u8` quarters takes its bottom left to `corner`.
    pub(crate) const ALL: [Self; 4] =
        [Self::SouthWest, Self::NorthWest, Self::NorthEast, Self::SouthEast];

    pub(crate) fn of(cell: Cell, width: u8, height: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|corner| corner.cell(width, height) == cell)
    }

    pub(crate) fn cell(self, width: u8, height: u8) -> Cell {
        let (east, north) = [(0, 0), (0, 1), (1, 1), (1, 0)][self as usize];
        Cell::new(east * (width - 1), north * (height - 1))
    }

    /// The corner and its two neighbours, which must all be open for a mouse to start there.
    pub(crate) fn with_neighbours(self, side: u8) -> [Cell; 3] {
        let cell = self.cell(side, side);
        let inward = Heading::North.turned(self as u8);
        [cell, cell.towards(inward), cell.towards(inward.right())]
    }

    fn name(self) -> &'static str {
        ["sw", "nw", "ne", "se"][self as usize]
    }
}

/// A corner and a heading, written like `nw:e`. [`Maze::start`](crate::Maze::start) finds its pose.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
#[display("{}:{}", corner.name(), heading.letter())]
pub struct Start {
    corner: Corner,
    heading: Heading,
}

impl Start {
    /// The name of `pose`, if it is in a corner.
    pub(crate) fn of(pose: Pose, width: u8, height: u8) -> Option<Self> {
        Some(Self { corner: Corner::of(pose.cell, width, height)?, heading: pose.heading })
    }

    pub(crate) fn pose(self, width: u8, height: u8) -> Pose {
        Pose { cell: self.corner.cell(width, height), heading: self.heading }
    }
}

impl FromStr for Start {
    type Err = StartError;

    fn from_str(text: &str) -> Result<Self, StartError> {
        (Corner::ALL.into_iter())
            .flat_map(|corner| Heading::ALL.map(|heading| Self { corner, heading }))
            .find(|start| start.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or(StartError::Unreadable)
    }
}

impl FromStr for Cell {
    type Err = StartError;

    /// Reads `3,4`, or `(3, 4)`.
    fn from_str(text: &str) -> Result<Self, StartError> {
        let read = || {
            let (x, y) = text.trim_matches([' ', '(', ')']).split_once(',')?;
            Some(Self::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
        };
        read().ok_or(StartError::UnreadableCell)
    }
}

/// Where a user wants a maze to start: see [`Maze::with_start`](crate::Maze::with_start).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StartAt {
    /// One of the maze's own starts, written like `nw:e`.
    Corner(Start),
    /// A cell of a wall maze, written like `3,4`.
    Cell(Cell),
}

impl FromStr for StartAt {
    type Err = StartError;

    fn from_str(text: &str) -> Result<Self, StartError> {
        if text.contains(|it: char| it.is_ascii_digit()) {
            text.parse().map(Self::Cell)
        } else {
            text.parse().map(Self::Corner)
        }
    }
}

/// Why a start or a goal cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StartError {
    /// The text names no start.
    #[error("write a corner (nw, ne, sw or se), a colon and a heading (n, e, s or w), like nw:e")]
    Unreadable,
    /// The text names no cell.
    #[error("write a cell as X,Y, counted from 0,0 at the bottom left, like 7,8")]
    UnreadableCell,
    /// The maze does not have that cell.
    #[error("{cell} is outside this {width} by {height} maze; cells count from 0,0")]
    Outside {
        /// The cell that was asked for.
        cell: Cell,
        /// The maze's width.
        width: u8,
        /// The maze's height.
        height: u8,
    },
    /// A block maze was given a cell to start in.
    #[error("a block maze starts in a corner; give a corner and a heading, like nw:e")]
    CellOfBlocks,
    /// A block maze was given a goal.
    #[error("the goal of a block maze is always its centre; leave the goal out")]
    GoalOfBlocks,
    /// The maze does not have that start.
    #[error("{start} is not a start of this maze; {advice}")]
    NotInMaze {
        /// The start that was asked for.
        start: Start,
        /// The starts that the maze does have.
        advice: String,
    },
}
