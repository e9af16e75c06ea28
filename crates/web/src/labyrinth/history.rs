//! A game so far, which can be wound back to any turn.

use std::sync::Arc;

use maze_arena::bot::LogEntry;
use maze_labyrinth::{Answer, Call, Coordinate, FaultKind, Game, Move, Turn};
use serde::Serialize;
use ts_rs::TS;

use super::scene::Choice;
use crate::error::{ApiError, Result};
use crate::output::Output;

/// The steps between checkpoints, which bounds how many a rewind replays.
const CHECKPOINT_STEPS: usize = 256;

/// The start of a game and every answer since.
///
/// A *step* is a turn or an ejection, and *frame* n is the game after n steps.
#[derive(Clone)]
pub(crate) struct History {
    pub(crate) names: Vec<String>,
    pub(crate) human: Option<usize>,
    /// The game's number in its record, if it is from one.
    pub(crate) number: Option<u64>,
    /// The game at its start, and after each [`CHECKPOINT_STEPS`] steps.
    checkpoints: Vec<Arc<Game>>,
    now: Game,
    answers: Vec<Answer>,
    steps: Vec<Step>,
    pub(crate) stderr: Vec<LogEntry>,
    /// Why the game could not be recorded.
    pub(super) warning: Option<String>,
}

/// A turn or an ejection.
#[derive(Clone, Copy, Serialize, TS)]
pub(super) struct Step {
    pub(super) seat: usize,
    /// The number of turns so far, its own included, as `analyse` and `input` count them. An
    /// ejection outside a turn adds none.
    turn: u32,
    choice: Option<Choice>,
    collected: bool,
    #[ts(type = "string | null")]
    ejected: Option<FaultKind>,
    /// The move, and where the player stood before its slide.
    #[serde(skip)]
    pub(super) made: Option<(Move, Coordinate)>,
    /// The answers up to and including its own.
    #[serde(skip)]
    answers: usize,
}

impl History {
    /// `names` are by seat, and `human` is the seat of the person at the page, if they play.
    pub(crate) fn new(names: Vec<String>, human: Option<usize>, start: Game) -> Self {
        let checkpoints = vec![Arc::new(start.clone())];
        let (answers, steps, stderr) = Default::default();
        Self {
            names,
            human,
            number: None,
            checkpoints,
            now: start,
            answers,
            steps,
            stderr,
            warning: None,
        }
    }

    /// Adds the answer to the call that is due.
    pub(crate) fn push(&mut self, answer: &Answer) {
        let Some((seat, _)) = self.now.due() else { return };
        let treasures = self.treasures(seat);
        let from = self.now.state().active().map(|avatar| avatar.current).unwrap_or_default();
        self.now.answer(answer);
        self.answers.push(answer.clone());
        let ejection = self.now.ejections().last().filter(|ejection| ejection.seat == seat);
        let made = match (ejection, answer) {
            (Some(_), _) | (None, Answer::Turn(Turn::Pass)) => None,
            (None, &Answer::Turn(Turn::Move(made))) => Some(made),
            _ => return,
        };
        self.steps.push(Step {
            seat,
            turn: self.now.turns(),
            choice: made.map(|made| Choice::new(made, self.now.state().board().size())),
            collected: self.treasures(seat) > treasures,
            ejected: ejection.map(|ejection| ejection.fault.kind),
            made: made.map(|made| (made, from)),
            answers: self.answers.len(),
        });
        if self.steps.len().is_multiple_of(CHECKPOINT_STEPS) {
            self.checkpoints.push(Arc::new(self.now.clone()));
        }
    }

    fn treasures(&self, seat: usize) -> Option<u32> {
        let (_, _, progress) = self.now.players().find(|&(other, ..)| other == seat)?;
        Some(progress.collected)
    }

    pub(super) fn start(&self) -> &Game {
        &self.checkpoints[0]
    }

    pub(crate) fn now(&self) -> &Game {
        &self.now
    }

    pub(super) fn answers(&self) -> &[Answer] {
        &self.answers
    }

    pub(super) fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub(crate) fn last_frame(&self) -> usize {
        self.steps.len()
    }

    /// What the bots wrote, each with the frame that shows the turn during which they wrote it.
    /// What a bot wrote between other players' turns, as in a `setup`, goes with the turn before.
    pub(super) fn output(&self) -> Vec<Output> {
        let frame = |entry: &LogEntry| {
            let next = self.steps.partition_point(|step| step.turn <= entry.after);
            next + usize::from(self.steps.get(next).is_some_and(|it| Some(it.seat) == entry.seat))
        };
        let mut output: Vec<_> =
            (self.stderr.iter()).map(|entry| Output::new(entry, frame(entry))).collect();
        output.sort_by_key(|output| output.frame);
        output
    }

    /// A counter that grows with every change to the game.
    pub(super) fn version(&self) -> usize {
        self.answers.len()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.now.due().is_none()
    }

    /// Whether the game is waiting for the human's turn.
    pub(crate) fn awaits_human(&self) -> bool {
        matches!(self.now.due(), Some((seat, Call::TakeTurn(_))) if Some(seat) == self.human)
    }

    /// Whether the page may see the referee's secrets. It may not while its user is still playing.
    pub(crate) fn is_public(&self) -> bool {
        self.is_over() || self.now.players().all(|(seat, ..)| Some(seat) != self.human)
    }

    /// The game at `frame`, goals and all, to save or to play on from.
    pub(crate) fn reveal(&self, frame: usize) -> Result<Game> {
        self.check_public()?;
        self.rewind(frame)
    }

    pub(super) fn check_public(&self) -> Result<()> {
        let secret = || ApiError::conflict("the goals are secret until the game is over");
        self.is_public().then_some(()).ok_or_else(secret)
    }

    /// For each step, the answers since the one before, ending with its own.
    pub(super) fn answers_by_step(&self) -> impl Iterator<Item = &[Answer]> {
        let ends = self.steps.iter().map(|step| step.answers);
        [0].into_iter().chain(ends.clone()).zip(ends).map(|(start, end)| &self.answers[start..end])
    }

    /// The game at `frame`, with everyone told their goal.
    pub(super) fn rewind(&self, frame: usize) -> Result<Game> {
        let steps = self.steps.get(..frame).ok_or_else(|| ApiError::not_found("turn"))?;
        let answered = |frame: usize| steps[..frame].last().map_or(0, |step| step.answers);
        let checkpoint = frame / CHECKPOINT_STEPS;
        let mut game = Game::clone(&self.checkpoints[checkpoint]);
        for answer in &self.answers[answered(checkpoint * CHECKPOINT_STEPS)..answered(frame)] {
            game.answer(answer);
        }
        while let Some((_, Call::Setup { .. })) = game.due() {
            game.answer(&Answer::Done);
        }
        Ok(game)
    }
}

#[cfg(test)]
mod tests {
    use maze_labyrinth::referee::play_unguarded;
    use maze_labyrinth::{Deal, Random, Size, StrategyPlayer};

    use super::*;

    #[test]
    fn every_frame_is_the_game_as_it_then_stood() {
        let mut game = Deal::new(Size::STANDARD, 3, 100).unwrap().game(1);
        let mut history = History::new(vec![String::new(); 3], None, game.clone());
        let mut players = [1, 2, 3].map(|seed| StrategyPlayer::new("random", Random::new(seed)));
        let mut before_each_turn = Vec::new();
        play_unguarded(&mut game, &mut players, |game, answer| {
            history.push(answer);
            if let Some((_, Call::TakeTurn(_))) = game.due() {
                before_each_turn.push(game.clone());
            }
        });

        assert!(before_each_turn.len() > 2 * CHECKPOINT_STEPS);
        for (frame, expected) in before_each_turn.iter().enumerate() {
            assert_eq!(&history.rewind(frame).unwrap(), expected);
        }
        assert!(history.rewind(history.last_frame() + 1).is_err());
    }
}
