//! Calling the bot under test, and judging what it answers.

use maze_labyrinth::referee::play_until;
use maze_labyrinth::{
    Answer, Call, Coordinate, Euclid, Fault, Game, Method, Player, Round, Size, StrategyPlayer,
    Turn,
};

use super::positions::{Position, deal};
use crate::labyrinth::remote::BotPlayer;

/// How many rounds of a game are enough to judge by.
const ROUNDS: u32 = 12;

/// What a trial found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// Nothing to fix.
    Passed,
    /// Every reply was legal, but in this position the bot overlooked this turn to its goal.
    Missed(Box<Position>, Turn),
    /// The bot asks to be kept, but its play depends on earlier games. The turns are those of a
    /// fresh process and of a kept one, in this position.
    Remembers(Box<Position>, [Turn; 2]),
    /// A referee would have ejected the bot.
    Failed {
        /// The call that it failed.
        method: Method,
        /// How it failed.
        fault: Fault,
        /// The position, if the call was for a turn.
        position: Option<Box<Position>>,
    },
}

/// The error is a [`Finding::Failed`], which ends the trial.
pub(super) type Checked<T = ()> = Result<T, Finding>;

pub(super) struct BotUnderTest {
    player: BotPlayer,
    /// Each turn that it has made, with its position.
    pub(super) turns: Vec<(Position, Turn)>,
    goal: Coordinate,
    /// The finding, unless a call fails.
    pub(super) finding: Finding,
}

impl BotUnderTest {
    pub(super) fn new(player: BotPlayer) -> Self {
        Self { player, turns: Vec::new(), goal: Coordinate::default(), finding: Finding::Passed }
    }

    pub(super) fn call(&mut self, call: Call<'_>) -> Checked<Answer> {
        if let Call::Setup { goal, .. } = call {
            self.goal = goal;
        }
        let answer = self.player.call(call, 0);
        let state = if let Call::TakeTurn(state) = call { Some(state.clone()) } else { None };
        let position = state.map(|state| Position { state, goal: self.goal });
        match answer {
            Answer::Failed(fault) => {
                let position = position.map(Box::new);
                return Err(Finding::Failed { method: call.method(), fault, position });
            }
            Answer::Turn(turn) => self.turns.extend(position.map(|position| (position, turn))),
            Answer::Done => {}
        }
        Ok(answer)
    }

    /// Starts a game at `position`.
    pub(super) fn set_up(&mut self, position: &Position) -> Checked {
        self.call(Call::Setup { state: Some(&position.state), goal: position.goal }).map(drop)
    }

    /// Asks for a turn, and notes if it missed a move to the goal.
    pub(super) fn take_turn(&mut self, position: &Position) -> Checked {
        let answer = self.call(Call::TakeTurn(&position.state))?;
        let has_arrived = matches!(answer, Answer::Turn(Turn::Move(made)) if made.to == self.goal);
        let better = position.state.moves().find(|option| option.to == self.goal);
        if let Some(better) = better.filter(|_| !has_arrived) {
            self.finding = Finding::Missed(Box::new(position.clone()), Turn::Move(better));
        }
        Ok(())
    }

    /// Starts a game at `position`, and asks for its first turn.
    pub(super) fn solve(&mut self, position: &Position) -> Checked {
        self.set_up(position)?;
        self.take_turn(position)
    }

    /// Plays a short game with extra goals, in the last seat, against Euclid in the others.
    pub(super) fn play(&mut self, rows: usize, columns: usize, players: usize) -> Checked {
        let mut setup = deal(Size::new(rows, columns).expect("it is a size"), players, 20);
        setup.round.number = Round::LAST + 1 - ROUNDS;
        let mut game = Game::new(setup).expect("it was dealt");
        let mut others = vec![StrategyPlayer::new("euclid", Euclid); players - 1];
        let mut checked = Ok(());
        let ask = |seat: usize, call: Call| match others.get_mut(seat) {
            Some(other) => Some(other.call(call)),
            None => self.call(call).map_err(|failure| checked = Err(failure)).ok(),
        };
        play_until(&mut game, ask, |_, _| ());
        checked
    }
}
