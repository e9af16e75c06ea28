//! The built-in strategies, by name.

use std::fmt;
use std::str::FromStr;

use super::candidates::{Euclid, Riemann};
use super::interface::Strategy;
use super::lookahead::{Effort, Lookahead};
use super::random::Random;
use crate::geometry::Coordinate;
use crate::state::State;
use crate::turn::Turn;
use crate::unknown_word::UnknownWord;

/// The name of a built-in strategy. It parses in any letter case.
///
/// ```
/// use maze_labyrinth::{Effort, House};
///
/// assert_eq!("Lookahead".parse(), Ok(House::Lookahead(Effort::DEFAULT)));
/// assert_eq!("lookahead:5".parse::<House>()?.to_string(), "lookahead:5");
/// assert!("lookahead:0".parse::<House>().is_err());
/// # Ok::<(), maze_labyrinth::UnknownWord>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum House {
    /// See [`Riemann`].
    Riemann,
    /// See [`Euclid`].
    Euclid,
    /// See [`Random`].
    Random,
    /// See [`Lookahead`]. Written `lookahead`, or `lookahead:N` for an effort of `N`.
    Lookahead(Effort),
}

impl House {
    /// All of them, with the default effort.
    pub const ALL: [Self; 4] =
        [Self::Riemann, Self::Euclid, Self::Random, Self::Lookahead(Effort::DEFAULT)];

    /// The name on the command line, without the effort that `Display` adds.
    pub fn name(self) -> &'static str {
        match self {
            Self::Riemann => "riemann",
            Self::Euclid => "euclid",
            Self::Random => "random",
            Self::Lookahead(_) => "lookahead",
        }
    }

    /// The strategy, for one game. `seed` decides its random choices, if it makes any.
    #[inline]
    pub fn strategy(self, seed: u64) -> HouseStrategy {
        HouseStrategy(match self {
            Self::Riemann => Any::Riemann,
            Self::Euclid => Any::Euclid,
            Self::Random => Any::Boxed(Box::new(Random::new(seed))),
            Self::Lookahead(effort) => Any::Boxed(Box::new(Lookahead::new(effort))),
        })
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        match *self {
            Self::Lookahead(effort) if effort != Effort::DEFAULT => write!(f, ":{effort}"),
            _ => Ok(()),
        }
    }
}

impl FromStr for House {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        const CHOICES: &str = "riemann, euclid, random, lookahead or lookahead:EFFORT";
        let (name, effort) = word.split_once(':').map_or((word, None), |(a, b)| (a, Some(b)));
        let found = Self::ALL.into_iter().find(|house| house.name().eq_ignore_ascii_case(name));
        match (found, effort) {
            (Some(house), None) => Ok(house),
            (Some(Self::Lookahead(_)), Some(effort)) => effort.parse().map(Self::Lookahead),
            _ => Err(UnknownWord::new("house player", word, CHOICES)),
        }
    }
}

/// Whichever strategy a [`House`] names.
pub struct HouseStrategy(Any);

/// Riemann and Euclid play a whole game in a microsecond, so they are not boxed.
enum Any {
    Riemann,
    Euclid,
    Boxed(Box<dyn Strategy + Send + Sync>),
}

impl Strategy for HouseStrategy {
    #[inline]
    fn on_goal(&mut self, state: Option<&State>, goal: Coordinate) {
        if let Any::Boxed(strategy) = &mut self.0 {
            strategy.on_goal(state, goal);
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
