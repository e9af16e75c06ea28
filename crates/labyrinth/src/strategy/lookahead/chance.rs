//! The chance of winning, from the score and the costs to go.

use super::evaluator::Costs;
use super::network::{Estimate, Features, Network};
use super::position::ME;
use super::target::{size_class, turns_per_goal};
use crate::geometry::Size;

/// One player's part of the score.
#[derive(Clone, Copy, Debug)]
pub(super) struct Score {
    pub(super) treasures: u32,
    pub(super) homeward: bool,
}

/// The public standing of a game: the scores, and the goals left.
#[derive(Clone, Debug)]
pub(super) struct Scoreboard {
    pub(super) size: Size,
    /// My score, and then my rivals' in the order of play.
    pub(super) scores: Vec<Score>,
    /// The extra goals still to be handed out.
    pub(super) goals_left: usize,
}

/// A player's chance of winning.
#[derive(Clone, Copy, Debug)]
pub struct Chance {
    /// The network's inputs for the log-odds of winning. Empty if the game is decided.
    pub features: Features,
}

impl Chance {
    pub(super) fn decided(won: bool) -> Self {
        let log_odds = if won { f32::INFINITY } else { f32::NEG_INFINITY };
        Self { features: Features::new(Estimate::Winning, log_odds) }
    }

    /// The chance, from 0 to 1.
    pub fn value(&self, network: &Network) -> f32 {
        1.0 / (1.0 + libm::expf(-network.output(&self.features)))
    }
}

impl Scoreboard {
    /// My chance of winning after a turn with these `costs`. `arrives` says if it reached my goal.
    pub(super) fn chance(&self, costs: Costs, arrives: bool) -> Chance {
        let (mut me, rivals) = (self.scores[ME], &self.scores[1..]);
        let (mut left, per_goal) = (self.goals_left, turns_per_goal(self.size));
        if arrives && me.homeward {
            return Chance::decided(rivals.iter().all(|rival| rival.treasures <= me.treasures));
        }
        let mut costs = costs.with_turns(ME, -1.0);
        if arrives {
            me = Score { treasures: me.treasures.saturating_add(1), homeward: left == 0 };
            (left, costs) = (left.saturating_sub(1), costs.with_turns(ME, per_goal));
        }
        let beyond_reach = |leader: Score, other: Score| {
            let to_come = if other.homeward { 0 } else { left + 1 };
            leader.treasures.saturating_sub(other.treasures) as usize > to_come
        };
        if rivals.iter().all(|&rival| beyond_reach(me, rival)) {
            return Chance::decided(true);
        }
        if rivals.iter().any(|&rival| beyond_reach(rival, me)) {
            return Chance::decided(false);
        }

        // Costs are counted in goals here, so that they compare with treasures.
        let cost = |seat: usize| costs.0.get(seat).map_or(1.0, |turns| turns / per_goal);
        let lead = |rival: Score| i64::from(me.treasures) - i64::from(rival.treasures);
        let margin = |&(rival, seat): &(Score, usize)| lead(rival) as f32 + cost(seat) - cost(ME);
        let mut closest: Vec<_> = rivals.iter().copied().zip(1..).collect();
        closest.sort_by(|a, b| margin(a).total_cmp(&margin(b)));

        let mut features = Features::new(Estimate::Winning, 0.0);
        features.size(left);
        features.one_hot(rivals.len() - 1, 5);
        features.one_hot(size_class(self.size), 4);
        features.number(cost(ME));
        // Luck grows with the square root of the goals that each player has yet to reach.
        let luck = (1.0 + left as f32 / self.scores.len() as f32).sqrt();
        for each @ &(rival, seat) in closest.iter().take(3) {
            let lead = (lead(rival).clamp(-3, 3) + 3) as usize;
            features
                .one_hot(lead * 4 + usize::from(me.homeward) * 2 + usize::from(rival.homeward), 28);
            features.one_hot(lead * 5 + left.min(4), 35);
            features.one_hot(seat - 1, 3);
            features.number(cost(seat));
            features.number((margin(each) / luck).clamp(-8.0, 8.0));
        }
        Chance { features }
    }
}
