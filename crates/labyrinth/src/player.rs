//! The player's side of the protocol, and a player for any strategy.

use std::borrow::Cow;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::board::Board;
use crate::fault::{Fault, FaultKind};
use crate::game::{Answer, Call};
use crate::geometry::{Coordinate, Size};
use crate::state::State;
use crate::strategy::Strategy;
use crate::turn::Turn;

/// Anything that a referee can call: a strategy in this process, a command, a connection or a
/// person. Each way of failing comes back as a [`Fault`].
///
/// A referee calls `setup` once with a state; then `take_turn` any number of times, and `setup`
/// without a state after each goal reached; then `win` once. After a fault or an illegal turn it
/// never calls again.
pub trait Player {
    /// The name under which it appears in results.
    fn name(&mut self) -> Result<String, Fault>;

    /// A board with at least the rows and columns of `at_least`. A referee need not ask.
    fn propose_board(&mut self, at_least: Size) -> Result<Board, Fault> {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(at_least.area() as u64);
        Ok(Board::random(at_least, rng).with_standard_treasures())
    }

    /// Tells the player its goal. `state` is given only with the first goal.
    fn setup(&mut self, state: Option<&State>, goal: Coordinate) -> Result<(), Fault>;

    /// Asks for its turn in `state`, where it is the [active](State::active) player.
    fn take_turn(&mut self, state: &State) -> Result<Turn, Fault>;

    /// Tells the player whether it won.
    fn win(&mut self, won: bool) -> Result<(), Fault>;

    /// Dispatches `call` to `setup`, `take_turn` or `win`.
    #[inline]
    fn call(&mut self, call: Call<'_>) -> Answer {
        let answer = match call {
            Call::Setup { state, goal } => self.setup(state, goal).map(|()| Answer::Done),
            Call::TakeTurn(state) => self.take_turn(state).map(Answer::Turn),
            Call::Win(won) => self.win(won).map(|()| Answer::Done),
        };
        answer.unwrap_or_else(Answer::Failed)
    }
}

/// A [`Player`] that remembers its goal, and leaves its turns to a [`Strategy`].
#[derive(Clone, Debug)]
pub struct StrategyPlayer<S> {
    name: Cow<'static, str>,
    strategy: S,
    goal: Option<Coordinate>,
}

impl<S: Strategy> StrategyPlayer<S> {
    /// A player called `name`.
    pub fn new(name: impl Into<Cow<'static, str>>, strategy: S) -> Self {
        Self { name: name.into(), strategy, goal: None }
    }
}

impl<S: Strategy> Player for StrategyPlayer<S> {
    fn name(&mut self) -> Result<String, Fault> {
        Ok(self.name.to_string())
    }

    #[inline]
    fn setup(&mut self, state: Option<&State>, goal: Coordinate) -> Result<(), Fault> {
        self.goal = Some(goal);
        self.strategy.on_goal(state, goal);
        Ok(())
    }

    #[inline]
    fn take_turn(&mut self, state: &State) -> Result<Turn, Fault> {
        match self.goal {
            Some(goal) => Ok(self.strategy.choose(state, goal)),
            None => Err(Fault::new(FaultKind::Crash, "asked for a turn before being told a goal")),
        }
    }

    #[inline]
    fn win(&mut self, _won: bool) -> Result<(), Fault> {
        Ok(())
    }
}
