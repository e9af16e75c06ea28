//! The strongest house strategy.

mod effort;

pub use effort::Effort;

use super::candidates::Euclid;
use super::interface::Strategy;
use crate::geometry::Coordinate;
use crate::state::State;
use crate::turn::{Move, Turn};

/// Looks a turn ahead for the move that leaves it nearest to its goal.
#[derive(Clone, Debug)]
pub struct Lookahead {
    effort: Effort,
}

impl Lookahead {
    /// A player for one game.
    pub fn new(effort: Effort) -> Self {
        Self { effort }
    }
}

impl Strategy for Lookahead {
    fn choose(&mut self, state: &State, goal: Coordinate) -> Turn {
        let mut moves: Vec<Move> = state.moves().collect();
        moves.sort_by_key(|option| option.to.distance_squared(goal));
        moves.truncate(self.effort.positions() as usize / state.board().size().area() + 1);
        let best = moves.into_iter().min_by_key(|&option| shortfall(state, option, goal));
        best.map_or(Turn::Pass, Turn::Move)
    }
}

/// How far from `goal` the next turn ends after `option`, if the others pass; none on arrival.
fn shortfall(state: &State, option: Move, goal: Coordinate) -> Option<u32> {
    let mut after = state.clone();
    after.play(Turn::Move(option)).ok().filter(|()| option.to != goal)?;
    for _ in state.avatars().skip(1) {
        after.play(Turn::Pass).ok()?;
    }
    match Euclid.choose(&after, goal) {
        Turn::Move(next) => Some(next.to.distance_squared(goal)),
        Turn::Pass => Some(u32::MAX),
    }
}
