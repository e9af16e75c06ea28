//! What a rival may do on its turn, given the goals that it may have.

use std::ops::Range;

use super::guess::{Guess, weighted};
use super::position::Position;
use crate::engine::{Insertion, MoveGenerator, Plane, Preference};
use crate::turn::Move;

/// The moves that a rival may make. There are none if it has to pass.
pub(super) struct Forecast {
    /// The possible moves, the likeliest first.
    pub(super) replies: Vec<Reply>,
    /// The rival's goals, grouped by the move that they lead it to.
    goals: Vec<Guess>,
}

/// One move that a rival may make.
pub(super) struct Reply {
    pub(super) action: Move,
    pub(super) chance: f32,
    /// Whether the move ends on the rival's goal.
    pub(super) arrives: bool,
    goals: Range<usize>,
}

impl Forecast {
    /// Builds a forecast from (move, goal) pairs. Each guess holds the pair's joint probability.
    pub(super) fn new(mut pairs: Vec<(Move, Guess)>) -> Self {
        let key = |&(Move { slide, rotation, to }, guess): &(Move, Guess)| {
            (slide.index, slide.direction as u8, rotation as u8, to, to == guess.goal)
        };
        pairs.sort_by_key(key);
        let guesses: Vec<_> = pairs.iter().map(|&(_, guess)| guess).collect();
        let (mut replies, mut goals) = (Vec::new(), Vec::with_capacity(pairs.len()));
        for group in pairs.chunk_by(|a, b| key(a) == key(b)) {
            let (action, Guess { goal, .. }) = group[0];
            let chance: f32 = group.iter().map(|(_, guess)| guess.chance).sum();
            let range = goals.len()..goals.len() + group.len();
            goals.extend(weighted(&guesses[range.clone()], 1.0 / chance));
            replies.push(Reply { action, chance, arrives: action.to == goal, goals: range });
        }
        replies.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        Self { replies, goals }
    }

    /// The forecast for a mover who plays exactly as [`Euclid`](crate::Euclid) does.
    pub(super) fn euclid<const W: usize>(
        generator: &mut MoveGenerator<W>,
        position: &Position<'_, W>,
    ) -> Self {
        let from = position.places[position.mover];
        let insertions = generator.insertions(&position.layout, from, Plane::EMPTY);
        let reach = Insertion::reach(&insertions);
        let choice = |&guess: &Guess| {
            let to = Preference::NearGoal.best(reach, guess.goal)?;
            let first = insertions.iter().find(|each| each.destinations.contains(to))?;
            Some((first.walking_to(to), guess))
        };
        Self::new(position.goals[position.mover].iter().filter_map(choice).collect())
    }

    /// `position` after `reply`, with what that reveals of the rival's goal. If it arrives, its
    /// next goal is one of `fresh`.
    pub(super) fn after<'a, const W: usize>(
        &'a self,
        position: &Position<'a, W>,
        reply: &Reply,
        fresh: &'a [Guess],
    ) -> Position<'a, W> {
        let goals = if reply.arrives { fresh } else { &self.goals[reply.goals.clone()] };
        position.moved(reply.action).with_goals(position.mover, goals)
    }
}
