//! What a position is worth, in my treasures, without looking further.
//!
//! The weights are rounded from a fit to games against Euclid and against this player itself.
//! Strength changes little near them.

use super::forecast::OpponentModel;
use super::guess::Guess;
use super::position::ME;
use crate::engine::{Plane, Preference};
use crate::geometry::{Coordinate, Size};

/// What ending the game is worth, on top of an ordinary goal.
const FINISH: f32 = 1.5;

/// The cost of a predictable rival's treasure in a duel. Such a rival can be held up for many
/// turns, so it pays to let a treasure wait while doing so.
const PREDICTABLE_STAKE: f32 = 2.5;

/// In any other game, the cost of one treasure for every rival. It is lower because a free rival
/// slips past a block, and holding up one of several only lets the others get on.
const STAKE: f32 = 1.1;

/// For my [`Range::Reach`].
const MY_REACH: Weights = Weights { within: 0.4, distance: 1.0, room: 0.1 };

/// For my [`Range::Region`], which the rivals' slides may yet break up.
const MY_REGION: Weights = Weights { within: 0.12, distance: 0.8, room: 0.35 };

/// For a rival's [`Range::Reach`].
const RIVAL_REACH: Weights = Weights { within: 0.78, distance: 1.15, room: 0.35 };

/// For a rival's [`Range::Region`], which I may yet break up.
const RIVAL_REGION: Weights = Weights { within: 0.15, distance: 1.1, room: 0.25 };

/// The tiles by which a player's prospects are judged.
#[derive(Clone, Copy)]
pub(super) enum Range<const W: usize> {
    /// Where it can end its move, as it is to move.
    Reach(Plane<W>),
    /// What it is joined to, as it waits for its turn.
    Region(Plane<W>),
}

/// The worth of a range, as shares of a treasure.
struct Weights {
    /// For a goal within it.
    within: f32,
    /// Against a goal that lies the board's rows plus its columns away from it.
    distance: f32,
    /// For a range that covers the board.
    room: f32,
}

/// The values that hold throughout one search.
pub(super) struct Evaluator {
    size: Size,
    homes: Vec<Coordinate>,
    /// The chance that a goal at home is the last.
    finishing: f32,
    rival_stake: f32,
}

impl Evaluator {
    pub(super) fn new(
        size: Size,
        homes: Vec<Coordinate>,
        finishing: f32,
        opponents: OpponentModel,
    ) -> Self {
        let rivals = (homes.len() - 1).max(1);
        let stake = if rivals == 1 && opponents == OpponentModel::Predictable {
            PREDICTABLE_STAKE
        } else {
            STAKE
        };
        Self { size, homes, finishing, rival_stake: -stake / rivals as f32 }
    }

    /// The chance that the game ends if `seat` reaches `goal`.
    pub(super) fn ending(&self, seat: usize, goal: Coordinate) -> f32 {
        if goal == self.homes[seat] { self.finishing } else { 0.0 }
    }

    /// What it is worth to me that `seat` reaches `goal`.
    pub(super) fn prize(&self, seat: usize, goal: Coordinate) -> f32 {
        self.stake(seat) * (1.0 + FINISH * self.ending(seat, goal))
    }

    /// What it is worth to me that `seat` has `range`, and one of `goals`.
    pub(super) fn prospects<const W: usize>(
        &self,
        seat: usize,
        goals: &[Guess],
        range: Range<W>,
    ) -> f32 {
        let (tiles, weights) = match (range, seat) {
            (Range::Reach(tiles), ME) => (tiles, MY_REACH),
            (Range::Region(tiles), ME) => (tiles, MY_REGION),
            (Range::Reach(tiles), _) => (tiles, RIVAL_REACH),
            (Range::Region(tiles), _) => (tiles, RIVAL_REGION),
        };
        let span = f32::from(self.size.rows() + self.size.columns());
        let (mut prizes, mut distance) = (0.0, 0.0);
        for &Guess { goal, chance } in goals {
            match Preference::NearGoal.best(tiles, goal) {
                Some(tile) if tile == goal => prizes += chance * self.prize(seat, goal),
                Some(tile) => distance += chance * (tile.distance_squared(goal) as f32).sqrt(),
                // Shut in, which is as bad as being half the board away.
                None => distance += chance * span / 2.0,
            }
        }
        let room = tiles.len() as f32 / self.size.area() as f32;
        weights.within * prizes
            + self.stake(seat) * (weights.room * room - weights.distance * distance / span)
    }

    fn stake(&self, seat: usize) -> f32 {
        if seat == ME { 1.0 } else { self.rival_stake }
    }
}
