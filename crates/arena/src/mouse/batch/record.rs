//! One run as a row of a table, and as a line of a record file.

use std::num::NonZeroUsize;

use maze_mouse::contest::Scoring;
use maze_mouse::{
    Ending, Maze, Outcome, Reading, Routes, Rules, Trace, Until, shortest_by_half_steps,
};
use serde::{Deserialize, Serialize};

use super::mazes::checksum;
use crate::bot::LogEntry;
use crate::mouse::config::Config;
use crate::mouse::remote::Replies;
use crate::record::{Entry, GameKind, agree};
use crate::stats::{Placing, WIN};

/// The figure by which a run is judged. Lower is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    /// Its [`cost`](RunRow::cost) in moves.
    #[default]
    Moves,
    /// The mms score, which counts the speed runs.
    Score,
    /// The [`cost`](RunRow::cost) of a contest, which is its score.
    Contest,
}

/// The result of one run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunRow {
    /// Its index in its batch, from 0. Like the other indices, 0 for a run made on its own.
    pub index: u64,
    /// Who made it.
    pub bot: String,
    /// The maze's name.
    pub maze: String,
    /// Which of the batch's mazes that is, from 0.
    pub maze_index: u64,
    /// A hash of the maze's content, which is the same for every copy of it.
    #[serde(default)]
    pub maze_id: u64,
    /// The start's name, such as `nw:e`, if it is in a corner.
    pub start: Option<String>,
    /// Which of the maze's solvable starts that is, from 0.
    pub start_index: u8,
    /// The fewest moves from that start, by diagonals if the bot used them; none without a route.
    pub shortest: Option<u32>,
    /// How it went.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// Its moves or, if it never arrived, as many as it was allowed. In a contest, its score or
    /// the worst possible.
    #[serde(default)]
    pub cost: f64,
    /// The figure by which it is judged.
    #[serde(default)]
    pub measure: Measure,
    /// The moves or, in a contest, the seconds by which it fell short of a perfect run, if it is solved.
    pub extra: Option<f64>,
    /// Outside a batch, a hash of the bot, maze, start and motions, for detecting duplicates.
    #[serde(skip)]
    pub(super) identity: u64,
    /// How many wrong readings it was given, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub misreads: Option<NonZeroUsize>,
    /// The planted readings that it never took.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unmet_plants: Vec<Reading>,
    /// What went wrong, for the bot's author. It may quote the bot, on several lines.
    pub message: Option<String>,
}

/// A finished run: its result, and all that is needed to make it again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunRecord {
    /// The result.
    #[serde(flatten)]
    pub row: RunRow,
    /// The maze itself.
    pub layout: Maze,
    /// What the mouse did and drew.
    pub trace: Trace,
    /// What a command wrote to standard error.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stderr: Vec<LogEntry>,
    /// What a command was sent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replies: Option<Replies>,
}

impl Entry for RunRecord {
    const GAME: GameKind = GameKind::Mouse;

    /// Marks where release 0.1.0 stopped recording drawings, which it did not note itself. It
    /// stopped once a run had more than 8,000 marks plus two for each motion.
    fn migrate(&mut self) {
        let mut marks = 0;
        let cut = self.trace.drawings.iter().find_map(|drawing| {
            marks += drawing.marks.len();
            let next = drawing.after.saturating_add(1);
            (marks > 8000 + 2 * next as usize).then_some(next)
        });
        self.trace.drawings_cut = self.trace.drawings_cut.or(cut);
    }
}

impl RunRecord {
    /// The record of a run made on its own by `bot`, in the maze `layout` that is called `maze`.
    pub fn new(bot: String, maze: String, layout: Maze, outcome: Outcome, trace: Trace) -> Self {
        let shortest = Routes::new(&layout).shortest(trace.start);
        let row = RunRow {
            bot,
            maze,
            ..RunRow::new(&layout, checksum(&layout), shortest, outcome, &trace)
        };
        Self { row, layout, trace, stderr: Vec::new(), replies: None }
    }

    /// Replays the run, and returns its row with the figures that an older record lacks filled in.
    /// Fails, naming the difference, if the result is not the recorded one.
    pub fn verify(&self) -> Result<RunRow, String> {
        let Self { row, layout, trace, .. } = self;
        let outcome = trace.verify(layout, &row.outcome).map_err(|error| error.to_string())?;
        let by_steps = Routes::new(layout).shortest(trace.start);
        let RunRow { maze_id, start, shortest, outcome, cost, measure, extra, .. } =
            RunRow::new(layout, checksum(layout), by_steps, outcome, trace);
        agree("misreads", row.misreads.map_or(0, NonZeroUsize::get), trace.misreads.len())?;
        agree("start", &row.start, &start)?;
        // Release 0.1.0 recorded the shortest route without diagonals.
        agree(
            "shortest",
            row.shortest,
            if row.shortest == by_steps { by_steps } else { shortest },
        )?;
        Ok(RunRow { maze_id, outcome, cost, measure, extra, ..row.clone() })
    }
}

impl RunRow {
    /// A run's figures, without names or indices. `by_steps` is the fewest moves without diagonals.
    pub(super) fn new(
        maze: &Maze,
        checksum: u64,
        by_steps: Option<u32>,
        outcome: Outcome,
        trace: &Trace,
    ) -> Self {
        let shortest = with_diagonals(by_steps, maze, trace);
        // A person's run has no limit on actions, so the default limit stands in for one.
        let limit = trace.rules.max_actions.filter(|&most| most <= Config::MAX_ACTIONS);
        let limit = limit.unwrap_or(Rules::ACTIONS_PER_CELL * maze.map().area() as u32);
        let (measure, cost, extra) = match outcome.contest.as_ref().zip(trace.rules.contest) {
            Some((sheet, contest)) => {
                // An mms score is not in seconds.
                let time =
                    if contest.scoring() == Scoring::Mms { sheet.best_run } else { sheet.score };
                let cost = sheet.score.unwrap_or(contest.unfinished_score());
                (Measure::Contest, cost, time.zip(sheet.fastest))
            }
            None => {
                let has_speed_runs = trace.rules.until == Until::Exit && outcome.score.is_some();
                let measure = if has_speed_runs { Measure::Score } else { Measure::Moves };
                let cost = outcome.moves.unwrap_or(outcome.total_moves.max(limit.into()));
                (measure, cost, outcome.moves.zip(shortest.map(f64::from)))
            }
        };
        Self {
            index: 0,
            bot: String::new(),
            maze: String::new(),
            maze_index: 0,
            // 53 bits stay exact in programs that read JSON numbers as floats.
            maze_id: checksum >> 11,
            start: maze.name_of(trace.start).map(|name| name.to_string()),
            start_index: 0,
            shortest,
            cost,
            measure,
            extra: extra.map(|(taken, least)| ((taken - least).max(0.0) * 1e4).round() / 1e4),
            outcome,
            identity: 0,
            misreads: NonZeroUsize::new(trace.misreads.len()),
            unmet_plants: Vec::new(),
            message: None,
        }
    }

    /// Its figure on its [`measure`](Self::measure).
    pub fn score(&self) -> f64 {
        self.outcome.score.filter(|_| self.measure == Measure::Score).unwrap_or(self.cost)
    }

    /// Whether the bot's program failed, even after it had reached a goal.
    pub fn has_failed(&self) -> bool {
        match self.outcome.ending {
            Ending::Goal | Ending::Over => false,
            // A phantom wall can make a sound program give up before its first action.
            Ending::Exit | Ending::Limit => self.outcome.actions == 0 && self.misreads.is_none(),
            _ => true,
        }
    }

    /// Of two runs from one start, a solved one wins, and else the lower score.
    pub(super) fn placing(&self) -> Placing {
        let place = if self.outcome.is_solved() { self.score() } else { f64::INFINITY };
        Placing { place, points_if_level: WIN / 2 }
    }
}

/// The fewest moves to a goal from the start of `trace`, by diagonals if the mouse used them.
pub fn shortest(maze: &Maze, trace: &Trace) -> Option<u32> {
    with_diagonals(Routes::new(maze).shortest(trace.start), maze, trace)
}

fn with_diagonals(by_steps: Option<u32>, maze: &Maze, trace: &Trace) -> Option<u32> {
    let by_half_steps = || shortest_by_half_steps(maze, trace.start).min(by_steps);
    if trace.motions.has_half_steps() { by_half_steps() } else { by_steps }
}
