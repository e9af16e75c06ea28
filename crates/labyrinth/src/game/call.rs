//! The calls that a game makes, and what can come of one.

use crate::fault::{Fault, Method};
use crate::geometry::Coordinate;
use crate::state::State;
use crate::turn::Turn;

/// A call to one player. It holds only what that player may know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call<'a> {
    /// Tell it its goal.
    Setup {
        /// The state, with the first goal only.
        state: Option<&'a State>,
        /// Where it must end a move.
        goal: Coordinate,
    },
    /// Ask for its turn.
    TakeTurn(&'a State),
    /// Tell it whether it won.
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

/// What came of a [`Call`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The player acknowledged a goal or the outcome.
    Done,
    /// The player chose a turn, which may yet prove illegal.
    Turn(Turn),
    /// The player failed.
    Failed(Fault),
}
