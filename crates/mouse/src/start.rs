//! Starts by name: a corner and a heading.

use std::fmt;
use std::str::FromStr;

use crate::geometry::{Cell, Heading, Pose};

/// A corner of a maze.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.corner.name(), self.heading.letter())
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

/// Why a start cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StartError {
    /// The text names no start.
    #[error("write a corner (nw, ne, sw or se), a colon and a heading (n, e, s or w), like nw:e")]
    Unreadable,
    /// The maze does not have that start.
    #[error("{start} is not a start of this maze; {advice}")]
    NotInMaze {
        /// What was asked for.
        start: Start,
        /// The starts that the maze does have.
        advice: String,
    },
}
