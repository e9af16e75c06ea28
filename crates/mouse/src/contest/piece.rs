//! The straights and turns that a robot drives.

use derive_more::Display;
use serde::Serialize;

use crate::geometry::Heading;

/// Which way a turn goes.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[display(rename_all = "lowercase")]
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
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    /// A quarter circle within one cell, at search speed.
    #[display("90 at search speed")]
    Search,
    /// 90° from one straight to another.
    #[display("90")]
    Straight90,
    /// 180° from one straight to another.
    #[display("180")]
    Straight180,
    /// 45° from a straight into a diagonal.
    #[display("45 in")]
    In45,
    /// 135° from a straight into a diagonal.
    #[display("135 in")]
    In135,
    /// 90° from one diagonal to another.
    #[display("90 diagonal")]
    Diagonal90,
    /// 45° out of a diagonal.
    #[display("45 out")]
    Out45,
    /// 135° out of a diagonal.
    #[display("135 out")]
    Out135,
}

/// One straight or one turn.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Piece {
    /// A known straight, as fast as the robot can.
    #[display("straight {}", f32::from(*half_cells) / 2.0)]
    Straight {
        /// The length of the straight.
        half_cells: u16,
    },
    /// A diagonal straight, as fast as the robot can.
    #[display("diagonal {cells}")]
    Diagonal {
        /// The cells that it crosses, each from the middle of one side to the middle of the next.
        cells: u16,
    },
    /// Straight through one unknown cell, at search speed.
    #[display("straight 1 at search speed")]
    Search,
    /// A turn.
    #[display("{side} {turn}")]
    Turn {
        /// The kind of turn.
        turn: Turn,
        /// The direction of the turn.
        side: Side,
    },
}
