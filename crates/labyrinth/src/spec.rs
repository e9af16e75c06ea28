//! The players that test cases describe, some of whom misbehave on purpose.

use std::num::NonZeroU32;
use std::str::FromStr;
use std::thread;

use crate::fault::{Fault, Method};
use crate::geometry::Coordinate;
use crate::player::{Player, StrategyPlayer};
use crate::state::State;
use crate::strategy::{House, HouseStrategy};
use crate::turn::Turn;
use crate::unknown_word::UnknownWord;

/// A deterministic strategy that the rules specify fully, so that test cases can name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReferenceStrategy(House);

impl ReferenceStrategy {
    /// The strategy itself.
    pub fn strategy(self) -> HouseStrategy {
        self.0.strategy(0)
    }
}

impl FromStr for ReferenceStrategy {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        match &*word.to_ascii_lowercase() {
            "riemann" => Ok(Self(House::Riemann)),
            "euclid" => Ok(Self(House::Euclid)),
            _ => Err(UnknownWord::new("strategy", word, "Riemann or Euclid")),
        }
    }
}

/// A test player. Its JSON is one of
/// - `[Name, Strategy]`, who plays properly;
/// - `[Name, Strategy, Method]`, who panics in its first call of `Method`;
/// - `[Name, Strategy, Method, Count]`, who never returns from its `Count`-th call of `Method`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerSpec {
    /// Its name, unchecked.
    pub name: String,
    pub(crate) strategy: ReferenceStrategy,
    pub(crate) misbehavior: Option<Misbehavior>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Misbehavior {
    pub(crate) method: Method,
    /// Which call of `method` never returns, from 1. If `None`, the first call panics instead.
    pub(crate) hangs_at: Option<NonZeroU32>,
}

impl PlayerSpec {
    /// The player described.
    pub fn player(&self) -> Box<dyn Player + Send> {
        let inner = StrategyPlayer::new(self.name.clone(), self.strategy.strategy());
        match self.misbehavior {
            None => Box::new(inner),
            Some(misbehavior) => Box::new(Misbehaving { inner, misbehavior, calls: 0 }),
        }
    }
}

struct Misbehaving {
    inner: StrategyPlayer<HouseStrategy>,
    misbehavior: Misbehavior,
    /// How often the misbehaving method has been called.
    calls: u32,
}

impl Misbehaving {
    fn enter(&mut self, called: Method) {
        let Misbehavior { method, hangs_at } = self.misbehavior;
        if method == called {
            self.calls += 1;
            let Some(count) = hangs_at else { panic!("told to fail in {method}") };
            while self.calls == count.get() {
                thread::park();
            }
        }
    }
}

impl Player for Misbehaving {
    fn name(&mut self) -> Result<String, Fault> {
        self.inner.name()
    }

    fn setup(&mut self, state: Option<&State>, goal: Coordinate) -> Result<(), Fault> {
        self.enter(Method::Setup);
        self.inner.setup(state, goal)
    }

    fn take_turn(&mut self, state: &State) -> Result<Turn, Fault> {
        self.enter(Method::TakeTurn);
        self.inner.take_turn(state)
    }

    fn win(&mut self, won: bool) -> Result<(), Fault> {
        self.enter(Method::Win);
        self.inner.win(won)
    }
}
