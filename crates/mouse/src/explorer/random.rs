//! Random actions: the weakest baseline.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::interface::Explorer;
use super::view::View;
use crate::geometry::Action;

/// Picks uniformly among the actions that would not hit a wall.
pub(super) struct Random(Xoshiro256PlusPlus);

impl Random {
    pub(super) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }
}

impl Explorer for Random {
    fn act(&mut self, view: &View) -> Option<Action> {
        let turns = [Action::Left, Action::Right];
        let choices = if view.senses().wall_ahead { &turns[..] } else { &Action::ALL };
        choices.choose(&mut self.0).copied()
    }
}
