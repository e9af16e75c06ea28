//! A game's analysis, as the page is shown it.

use maze_labyrinth::{Analyser, Answer, Grade, chances};
use serde::Serialize;
use ts_rs::TS;

use super::history::History;
use super::scene::{Choice, Decision, Frame};
use crate::error::{ApiError, Result};

/// The analysis of one step. An ejection outside a turn has no loss.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct StepAnalysis {
    /// Each seat's chance of winning after it, from 0 to 1, with every goal known.
    chances: Vec<f32>,
    /// How much greater the mover's chance would be after `best`, on what the mover knew.
    loss: f32,
    #[ts(type = r#""mistake" | "blunder" | null"#)]
    grade: Option<Grade>,
    missed_goal: bool,
    /// None is a pass.
    best: Option<Choice>,
}

/// Analyses each step of the game. Stops early once `is_waiting` returns false.
pub(crate) fn analyse(
    history: &History,
    is_waiting: impl Fn() -> bool,
) -> Result<Vec<StepAnalysis>> {
    history.check_public()?;
    let size = history.start().state().board().size();
    let mut analyser = Analyser::new(history.start().clone());
    let analyses = history.answers_by_step().take_while(|_| is_waiting()).map(|answers| {
        let turn = answers.iter().filter_map(|answer| analyser.answer(answer)).last();
        StepAnalysis {
            chances: chances(analyser.game()),
            loss: turn.map_or(0.0, |turn| turn.loss),
            grade: turn.and_then(|turn| turn.grade),
            missed_goal: turn.is_some_and(|turn| turn.missed_goal),
            best: turn.and_then(|turn| Choice::of(turn.best, size)),
        }
    });
    Ok(analyses.collect())
}

/// The best turn for the human, who is to move. None is a pass.
pub(crate) fn hint(history: &History) -> Result<Option<Choice>> {
    let start = history.start();
    let turn =
        history.human.and_then(|seat| Analyser::hint(start.clone(), history.answers(), seat));
    Ok(Choice::of(turn.ok_or_else(|| ApiError::not_found("seat"))?, start.state().board().size()))
}

/// The frame that would have followed `frame`, had its mover made `decision`.
pub(crate) fn alternative(history: &History, frame: usize, decision: Decision) -> Result<Frame> {
    let game = history.reveal(frame)?;
    let answer = decision.answer(game.state())?;
    let mut other = History::new(history.names.clone(), None, game);
    other.push(&answer.map_or_else(Answer::Failed, Answer::Turn));
    Frame::new(&other, 1)
}
