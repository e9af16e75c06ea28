//! The calls that a game makes to its players, and their answers.

use crate::fault::{Fault, Method};
use crate::geometry::Coordinate;
use crate::state::State;
use crate::turn::Turn;

/// A call to one player. It holds only what that player may know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call<'a> {
    /// Tells the player its goal.
    Setup {
        /// The public state, which is sent only with the first goal.
        state: Option<&'a State>,
        /// The tile on which the player must end a move.
        goal: Coordinate,
    },
    /// Asks the player for its turn.
    TakeTurn(&'a State),
    /// Tells the player whether it won.
    Win(bool),
}

impl Call<'_> {
    /// Which call this is.
    #[inline]
    pub fn method(self) -> Method {
        match self {
            Self::Setup { .. } => Method::Setup,
            Self::TakeTurn(_) => Method::TakeTurn,
            Self::Win(_) => Method::Win,
        }
    }
}

/// A player's answer to a [`Call`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The player acknowledged a goal or the outcome.
    Done,
    /// The player chose a turn, which may yet prove illegal.
    Turn(Turn),
    /// The player failed.
    Failed(Fault),
}
