//! The straights and turns that a robot drives.

use std::fmt;

use serde::Serialize;

use crate::geometry::Heading;

/// Which way a turn goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// Anticlockwise.
    Left,
    /// Clockwise.
    Right,
}

impl Side {
    pub(super) const ALL: [Self; 2] = [Self::Left, Self::Right];

    /// The turn from one heading to another, if they are a quarter apart.
    pub(super) fn between(from: Heading, to: Heading) -> Option<Self> {
        Self::ALL.into_iter().find(|side| side.turn(from) == to)
    }

    #[inline]
    pub(super) fn turn(self, heading: Heading) -> Heading {
        heading.turned(3 - 2 * self as u8)
    }

    #[inline]
    pub(super) fn opposite(self) -> Self {
        Self::ALL[1 - self as usize]
    }
}

/// A kind of turn. All but [`Turn::Search`] are smooth: taken at speed, through known cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    /// A quarter circle within one cell, at search speed.
    Search,
    /// 90° from one straight to another.
    Straight90,
    /// 180° from one straight to another.
    Straight180,
    /// 45° from a straight into a diagonal.
    In45,
    /// 135° from a straight into a diagonal.
    In135,
    /// 90° from one diagonal to another.
    Diagonal90,
    /// 45° out of a diagonal.
    Out45,
    /// 135° out of a diagonal.
    Out135,
}

/// One straight or one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Piece {
    /// A known straight, as fast as the robot can.
    Straight {
        /// Its length.
        half_cells: u16,
    },
    /// A diagonal straight, as fast as the robot can.
    Diagonal {
        /// The cells that it crosses, each from the middle of one side to the middle of the next.
        cells: u16,
    },
    /// Straight through one unknown cell, at search speed.
    Search,
    /// A turn.
    Turn {
        /// Which one.
        turn: Turn,
        /// Which way.
        side: Side,
    },
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&match *self {
            Self::Straight { half_cells } => format!("straight {}", f32::from(half_cells) / 2.0),
            Self::Diagonal { cells } => format!("diagonal {cells}"),
            Self::Search => "straight 1 at search speed".to_owned(),
            Self::Turn { turn, side } => {
                let turn = match turn {
                    Turn::Search => "90 at search speed",
                    Turn::Straight90 => "90",
                    Turn::Straight180 => "180",
                    Turn::In45 => "45 in",
                    Turn::In135 => "135 in",
                    Turn::Diagonal90 => "90 diagonal",
                    Turn::Out45 => "45 out",
                    Turn::Out135 => "135 out",
                };
                format!("{} {turn}", ["left", "right"][side as usize])
            }
        })
    }
}
