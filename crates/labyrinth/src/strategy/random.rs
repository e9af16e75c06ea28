//! Random moves: the weakest baseline.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::interface::Strategy;
use crate::geometry::Coordinate;
use crate::state::State;
use crate::turn::{Move, Turn};

/// Ignores its goal: makes a random slide that lets it walk, then walks to a random tile.
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The strategy whose choices `seed` decides.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }
}

impl Strategy for Random {
    fn choose(&mut self, state: &State, _goal: Coordinate) -> Turn {
        let mut untried = Vec::with_capacity(64);
        state.insertions().for_each(|insertion| untried.push(insertion));
        while !untried.is_empty() {
            let (slide, rotation) = untried.swap_remove(self.0.random_range(0..untried.len()));
            if let Some(&to) = state.destinations(slide, rotation).choose(&mut self.0) {
                return Turn::Move(Move { slide, rotation, to });
            }
        }
        Turn::Pass
    }
}
