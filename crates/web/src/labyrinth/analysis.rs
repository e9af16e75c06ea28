//! A game's analysis, as the page is shown it.

use maze_labyrinth::{Analyser, Answer, Grade};
use serde::Serialize;
use ts_rs::TS;

use super::history::History;
use super::scene::{Choice, Decision, Frame};
use crate::error::Result;

/// The analysis of one step. An ejection outside a turn has none.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct StepAnalysis {
    /// The mover's chance of winning after its turn, from 0 to 1.
    chance: f32,
    /// How much greater that would be after `best`.
    loss: f32,
    #[ts(type = r#""mistake" | "blunder" | null"#)]
    grade: Option<Grade>,
    missed_goal: bool,
    /// None is a pass.
    best: Option<Choice>,
}

/// The analysis of each step, for as long as someone `is_waiting` for them.
pub(crate) fn analyse(
    history: &History,
    is_waiting: impl Fn() -> bool,
) -> Result<Vec<Option<StepAnalysis>>> {
    history.check_public()?;
    let size = history.start().state().board().size();
    let mut analyser = Analyser::new(history.start().clone());
    let analyses = history.answers_by_step().take_while(|_| is_waiting()).map(|answers| {
        let turn = answers.iter().filter_map(|answer| analyser.answer(answer)).last()?;
        Some(StepAnalysis {
            chance: turn.chance,
            loss: turn.loss,
            grade: turn.grade,
            missed_goal: turn.missed_goal,
            best: Choice::of(turn.best, size),
        })
    });
    Ok(analyses.collect())
}

/// The frame that would have followed `frame`, had its mover made `decision`.
pub(crate) fn alternative(history: &History, frame: usize, decision: Decision) -> Result<Frame> {
    let game = history.reveal(frame)?;
    let answer = decision.answer(game.state())?;
    let mut other = History::new(history.names.clone(), None, game);
    other.push(&answer.map_or_else(Answer::Failed, Answer::Turn));
    Frame::new(&other, 1)
}
