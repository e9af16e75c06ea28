//! The built-in strategies, by name.

use std::fmt;
use std::str::FromStr;

use super::candidates::{Euclid, Riemann};
use super::interface::Strategy;
use super::random::Random;
use crate::geometry::Coordinate;
use crate::state::State;
use crate::turn::Turn;
use crate::unknown::Unknown;

/// The name of a built-in strategy. It parses in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum House {
    /// See [`Riemann`].
    Riemann,
    /// See [`Euclid`].
    Euclid,
    /// See [`Random`].
    Random,
}

impl House {
    /// All of them.
    pub const ALL: [Self; 3] = [Self::Riemann, Self::Euclid, Self::Random];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Riemann => "riemann",
            Self::Euclid => "euclid",
            Self::Random => "random",
        }
    }

    /// The strategy, for one game. `seed` decides its random choices, if it makes any.
    #[inline]
    pub fn strategy(self, seed: u64) -> HouseStrategy {
        HouseStrategy(match self {
            Self::Riemann => Any::Riemann,
            Self::Euclid => Any::Euclid,
            Self::Random => Any::Boxed(Box::new(Random::new(seed))),
        })
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for House {
    type Err = Unknown;

    fn from_str(word: &str) -> Result<Self, Unknown> {
        let found = Self::ALL.into_iter().find(|house| house.name().eq_ignore_ascii_case(word));
        found.ok_or_else(|| Unknown::new("house player", word, "riemann, euclid or random"))
    }
}

/// Whichever strategy a [`House`] names.
pub struct HouseStrategy(Any);

/// Riemann and Euclid play a whole game in a microsecond, so they are spared the allocation.
enum Any {
    Riemann,
    Euclid,
    Boxed(Box<dyn Strategy + Send>),
}

impl Strategy for HouseStrategy {
    #[inline]
    fn note_goal(&mut self, state: Option<&State>, goal: Coordinate) {
        if let Any::Boxed(strategy) = &mut self.0 {
            strategy.note_goal(state, goal);
        }
    }

    #[inline]
    fn choose(&mut self, state: &State, goal: Coordinate) -> Turn {
        match &mut self.0 {
            Any::Riemann => Riemann.choose(state, goal),
            Any::Euclid => Euclid.choose(state, goal),
            Any::Boxed(strategy) => strategy.choose(state, goal),
        }
    }
}
