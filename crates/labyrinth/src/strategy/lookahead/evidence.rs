//! How well each goal explains a rival's last move.

use super::evaluator::Evaluator;
use super::guess::Guess;
use super::network::{Estimate, Features, Network};
use super::position::Position;
use super::target::{Target, size_class};
use crate::engine::Plane;
use crate::geometry::Coordinate;

/// The evidence of one move for one goal.
#[derive(Clone, Debug)]
pub struct Evidence {
    /// The rival, counted in the order of play from the player who watches.
    pub rival: usize,
    /// The goal that it may have had.
    pub goal: Coordinate,
    /// The chance of that goal before the move.
    pub prior: f32,
    /// The network's inputs for the log of the factor by which the move changes `prior`.
    pub features: Features,
}

impl Evidence {
    /// The chance of the goal after the move, before it is normalised.
    pub fn posterior(&self, network: &Network) -> f32 {
        self.prior * libm::expf(network.output(&self.features).clamp(-20.0, 20.0))
    }
}

/// The evidence for each of `goals`, from the move that `rival` made between `before` and `now`.
///
/// With several rivals, the boards just before and after that move are unknown, so `before` and
/// `now` approximate them. The network is told by how many slides they are off.
pub(super) fn evidence<const W: usize>(
    evaluator: &mut Evaluator<'_, W>,
    [before, now]: [&Position<'_, W>; 2],
    rival: usize,
    goals: &[Guess],
) -> Vec<Evidence> {
    let (from, place) = (before.places[rival], now.places[rival]);
    let (earlier, later) = ((rival - 1).min(2), (now.players - 1 - rival).min(2));
    let tally = evaluator.generator.reach(&before.layout, from);
    let (reach, region) = (tally.any(), now.layout.region(place));

    let for_goal = |&Guess { goal, chance }: &Guess| {
        let mut features = Features::new(Estimate::Likelihood, 0.0);
        let (arrived, ways) = (usize::from(goal == place), tally.total(goal));
        features.one_hot((ways.min(4) * 2 + arrived) * 3 + earlier, 30);
        features.one_hot(usize::from(region.contains(goal)) * 3 + later, 6);
        features.one_hot(size_class(now.layout.size), 4);

        let target = Target::new(&mut evaluator.generator, &now.layout, goal, Plane::tile(place));
        let old_target = Target::new(&mut evaluator.generator, &before.layout, goal, reach);
        let expected = evaluator.estimate(&old_target.moving(from, reach, evaluator.rivals));
        let mut cost =
            |tile| evaluator.estimate(&target.waiting(tile, region.len(), now.players - 1));
        let distance = |tile| (target.distance_squared(tile) as f32).sqrt();
        let achieved = cost(place);
        let mut steps =
            |value: f32, step: f32, count| features.one_hot((value / step) as usize, count);
        steps(achieved - 1.0, 0.25, 16);
        steps(achieved - expected + 2.0, 0.2, 20);
        steps(distance(place), 0.5, 12);
        steps(target.ways(place) as f32, 1.0, 17);
        // How much better the rival could have done, with its own slide and with any slide.
        for tiles in [region, reach] {
            let best = target.best_tile(tiles).unwrap_or(place);
            steps(achieved - cost(best) + 0.55, 0.1, 20);
            steps(target.ways(best).saturating_sub(target.ways(place)) as f32, 1.0, 8);
            steps(
                distance(place) - distance(target.nearest(tiles).unwrap_or(place)) + 0.95,
                0.5,
                16,
            );
        }
        features.size(region.len());
        Evidence { rival, goal, prior: chance, features }
    };
    goals.iter().map(for_goal).collect()
}
