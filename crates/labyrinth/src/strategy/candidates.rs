//! Riemann and Euclid, which differ only in the order of their candidate tiles.

use super::interface::Strategy;
use crate::engine::{Preference, Query, best_move};
use crate::geometry::Coordinate;
use crate::state::State;
use crate::turn::{Slide, Turn};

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
    let size = state.board().size();
    let (Some(avatar), Ok(goal)) = (state.active(), size.check(goal)) else { return Turn::Pass };
    let query = Query {
        size,
        spare: state.spare().connector,
        forbidden: state.last().map(Slide::reversed),
        from: avatar.current,
        goal,
        preference,
    };
    best_move(state.board().grid(), &query).map_or(Turn::Pass, Turn::Move)
}
