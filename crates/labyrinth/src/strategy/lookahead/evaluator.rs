//! Static evaluation: the turns that each player needs to reach its goal, with no search.

use std::array;

use super::network::{Features, Network};
use super::position::{Position, SEATS};
use super::target::{Target, within_reach};
use crate::engine::{MoveGenerator, Plane, Tally};
use crate::geometry::{Coordinate, Size};

/// The work charged for one evaluation of the network, in positions.
const WORK_PER_ESTIMATE: u64 = 16;

/// For each seat, its cost to go: the turns that it is expected to take to reach its goal.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Costs(pub(super) [f32; SEATS]);

impl Costs {
    /// These costs, with `other` times `weight` added.
    pub(super) fn plus(self, other: Self, weight: f32) -> Self {
        Self(array::from_fn(|seat| self.0[seat] + other.0[seat] * weight))
    }

    /// These costs, with `turns` added to that of `seat`.
    pub(super) fn with_turns(mut self, seat: usize, turns: f32) -> Self {
        self.0[seat] += turns;
        self
    }

    /// What `seat` minimises: its own cost, less `stake` times the sum of the others' costs.
    pub(super) fn objective(&self, seat: usize, stake: f32) -> f32 {
        let own = self.0[seat];
        own - stake * (self.0.iter().sum::<f32>() - own)
    }
}

/// Estimates costs to go in one game.
pub(super) struct Evaluator<'a, const W: usize> {
    pub(super) generator: MoveGenerator<W>,
    pub(super) network: &'a Network,
    pub(super) rivals: usize,
}

/// A player's mobility, which its estimates for all goals share.
pub(super) enum Range<const W: usize> {
    /// Where the player to move can end its move.
    Reach(Tally<W>),
    /// How many tiles a waiting player is joined to.
    Room(usize),
}

impl<'a, const W: usize> Evaluator<'a, W> {
    pub(super) fn new(network: &'a Network, size: Size, players: usize) -> Self {
        Self { generator: MoveGenerator::new(size), network, rivals: players - 1 }
    }

    pub(super) fn estimate(&mut self, features: &Features) -> f32 {
        self.generator.work += WORK_PER_ESTIMATE;
        self.network.output(features)
    }

    /// The costs of all seats but `except`, each averaged over the goals that it may have.
    pub(super) fn costs(&mut self, position: &Position<'_, W>, except: Option<usize>) -> Costs {
        let mut costs = Costs::default();
        for seat in (0..position.players).filter(|&seat| Some(seat) != except) {
            costs.0[seat] = self.cost(position, seat);
        }
        costs
    }

    pub(super) fn cost(&mut self, position: &Position<'_, W>, seat: usize) -> f32 {
        let (range, mut cost) = (self.range(position, seat), 0.0);
        for guess in position.goals[seat] {
            let features = self.features(&range, position, seat, guess.goal);
            cost += guess.chance * self.estimate(&features);
        }
        cost
    }

    pub(super) fn range(&mut self, position: &Position<'_, W>, seat: usize) -> Range<W> {
        let (layout, from) = (&position.layout, position.places[seat]);
        if seat == position.mover {
            Range::Reach(self.generator.reach(layout, from))
        } else {
            Range::Room(layout.region(from).len())
        }
    }

    /// The features that give the cost of `seat`, which has `range`, if its goal is `goal`.
    pub(super) fn features(
        &mut self,
        range: &Range<W>,
        position: &Position<'_, W>,
        seat: usize,
        goal: Coordinate,
    ) -> Features {
        let (layout, from) = (&position.layout, position.places[seat]);
        let mut target = |tiles| Target::new(&mut self.generator, layout, goal, tiles);
        match range {
            Range::Reach(reach) => match reach.total(goal) {
                0 => target(reach.any()).moving(from, reach.any(), self.rivals),
                ways => within_reach(ways),
            },
            &Range::Room(room) => {
                let wait = (seat + position.players - position.mover) % position.players;
                target(Plane::tile(from)).waiting(from, room, wait)
            }
        }
    }
}
