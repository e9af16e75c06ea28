//! What a rival may do on its turn, given the goals that it may have.

use std::ops::Range;

use super::guess::Guess;
use super::position::Position;
use crate::engine::{Insertion, MoveGenerator, Preference};
use crate::geometry::Coordinate;
use crate::turn::Move;

/// How many of the ways to a tile stand for them all, when a rival may take any.
const WAYS: usize = 3;

/// How a rival is expected to play. Either kind ends its move as near to its goal as it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OpponentModel {
    /// It takes the first way there, as [`Euclid`](crate::Euclid) does.
    Predictable,
    /// It may take any way there.
    Free,
}

/// The moves that a rival may make. There are none if it has to pass.
pub(super) struct Forecast {
    /// The likeliest first.
    pub(super) replies: Vec<Reply>,
    /// The rival's goals, grouped by the tile that they lead it to.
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
    /// The forecast for the mover of `position`.
    pub(super) fn new<const W: usize>(
        generator: &mut MoveGenerator<W>,
        position: &Position<'_, W>,
        opponents: OpponentModel,
    ) -> Self {
        let insertions = generator.insertions(&position.layout, position.places[position.mover]);
        let reach = Insertion::reach(&insertions);
        let mut outcomes: Vec<((Coordinate, bool), Guess)> = (position.goals[position.mover]
            .iter())
        .filter_map(|&guess| {
            let to = Preference::NearGoal.best(reach, guess.goal)?;
            Some(((to, to == guess.goal), guess))
        })
        .collect();
        outcomes.sort_by_key(|&(outcome, _)| outcome);

        let (mut replies, mut goals) = (Vec::new(), Vec::with_capacity(outcomes.len()));
        for group in outcomes.chunk_by(|a, b| a.0 == b.0) {
            let (to, arrives) = group[0].0;
            let total: f32 = group.iter().map(|(_, guess)| guess.chance).sum();
            let range = goals.len()..goals.len() + group.len();
            goals.extend(
                group.iter().map(|&(_, guess)| Guess { chance: guess.chance / total, ..guess }),
            );

            let ways = insertions.iter().filter(|way| way.destinations.contains(to));
            let choices = match opponents {
                OpponentModel::Predictable => 1,
                OpponentModel::Free => ways.clone().count(),
            };
            let sampled = choices.min(WAYS);
            replies.extend(ways.step_by(choices / sampled).take(sampled).map(|way| Reply {
                action: way.walking_to(to),
                chance: total / sampled as f32,
                arrives,
                goals: range.clone(),
            }));
        }
        replies.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        Self { replies, goals }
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
