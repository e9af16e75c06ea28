//! Riemann and Euclid, which differ only in the order of their candidate tiles.

use super::interface::Strategy;
use crate::engine::{Preference, Query, best_move};
use crate::geometry::Coordinate;
use crate::state::State;
use crate::turn::Turn;

/// Goes to its goal if any move does; else to the first tile it can, by row and then column.
///
/// Of the moves that end there it takes the first in the order of [`State::moves`], and it passes
/// only when it has no move.
#[derive(Clone, Copy, Debug)]
pub struct Riemann;

/// Like [`Riemann`], but prefers the tiles nearest to its goal.
#[derive(Clone, Copy, Debug)]
pub struct Euclid;

impl Strategy for Riemann {
    #[inline]
    fn choose(&mut self, state: &State, goal: Coordinate) -> Turn {
        choose(state, goal, Preference::RowMajor)
    }
}

impl Strategy for Euclid {
    #[inline]
    fn choose(&mut self, state: &State, goal: Coordinate) -> Turn {
        choose(state, goal, Preference::NearGoal)
    }
}

#[inline]
fn choose(state: &State, goal: Coordinate, preference: Preference) -> Turn {
    let (Some(mover), Ok(goal)) = (state.mover(), state.board().size().check(goal)) else {
        return Turn::Pass;
    };
    best_move(state.board().grid(), &Query { mover, goal, preference })
        .map_or(Turn::Pass, Turn::Move)
}
