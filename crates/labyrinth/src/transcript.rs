//! All that the players did in a game, from which it can be played again.

use crate::fault::Fault;
use crate::game::{Answer, Call, Game};
use crate::turn::Turn;

/// The answers of one game. With the game's start, they give every later state.
///
/// ```
/// use maze_labyrinth::referee::play_unguarded;
/// use maze_labyrinth::{Deal, Euclid, StrategyPlayer, Size, Transcript};
///
/// let start = Deal::new(Size::STANDARD, 2, 0)?.game(5);
/// let (mut game, mut transcript) = (start.clone(), Transcript::default());
/// let mut players = [StrategyPlayer::new("a", Euclid), StrategyPlayer::new("b", Euclid)];
/// play_unguarded(&mut game, &mut players, |_, answer| transcript.push(answer));
///
/// assert_eq!(transcript.replay(start).finish()?, game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transcript {
    turns: Vec<Turn>,
    faults: Vec<(u32, Fault)>,
    calls: u32,
}

/// A transcript that does not fit the game it is replayed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    /// The turns run out before the game ends.
    #[error("the game is not over after its {0} recorded turns")]
    Unfinished(usize),
    /// The game ends before the turns or the faults run out.
    #[error("the game is over before all that is recorded has happened")]
    Surplus,
}

impl Transcript {
    /// Builds a transcript for replaying from its [turns](Transcript::turns) and
    /// [faults](Transcript::faults).
    pub fn new(turns: Vec<Turn>, faults: Vec<(u32, Fault)>) -> Self {
        Self { turns, faults, calls: 0 }
    }

    /// Adds the answer to the next call. Every answer must be pushed, from the start of the game.
    #[inline]
    pub fn push(&mut self, answer: &Answer) {
        match answer {
            Answer::Done => {}
            Answer::Turn(turn) => self.turns.push(*turn),
            Answer::Failed(fault) => self.faults.push((self.calls, fault.clone())),
        }
        self.calls += 1;
    }

    /// The turns that players chose, in order, illegal ones too.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The calls that failed, in order, each with the number of calls before it in the game.
    pub fn faults(&self) -> &[(u32, Fault)] {
        &self.faults
    }

    /// Plays the game again from `start`.
    pub fn replay(&self, start: Game) -> Replay<'_> {
        Replay { game: start, transcript: self, calls: 0, turns: 0, faults: 0 }
    }
}

/// A game being played again. As an iterator it makes one call at a time, and yields the seat
/// called and its answer.
#[derive(Clone, Debug)]
pub struct Replay<'a> {
    game: Game,
    transcript: &'a Transcript,
    calls: u32,
    turns: usize,
    faults: usize,
}

impl Replay<'_> {
    /// The game after the answers yielded so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Plays the rest, and returns the finished game.
    pub fn finish(mut self) -> Result<Game, ReplayError> {
        self.by_ref().for_each(drop);
        let Transcript { turns, faults, .. } = self.transcript;
        if self.game.due().is_some() {
            Err(ReplayError::Unfinished(turns.len()))
        } else if self.turns < turns.len() || self.faults < faults.len() {
            Err(ReplayError::Surplus)
        } else {
            Ok(self.game)
        }
    }
}

impl Iterator for Replay<'_> {
    type Item = (usize, Answer);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (seat, call) = self.game.due()?;
        let answer = match (self.transcript.faults.get(self.faults), call) {
            (Some((at, fault)), _) if *at == self.calls => {
                self.faults += 1;
                Answer::Failed(fault.clone())
            }
            (_, Call::TakeTurn(_)) => {
                let turn = *self.transcript.turns.get(self.turns)?;
                self.turns += 1;
                Answer::Turn(turn)
            }
            _ => Answer::Done,
        };
        self.calls += 1;
        self.game.answer(&answer);
        Some((seat, answer))
    }
}
