//! One run as a row of a table, and as a line of a record file.

use maze_mouse::{Maze, Outcome, Pose, Routes, Trace};
use serde::{Deserialize, Serialize};

use crate::bot::LogEntry;
use crate::mouse::remote::Replies;
use crate::record::{Entry, GameKind, agree};

/// The result of one run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunRow {
    /// Its place in its batch, from 0. Like the other indices, 0 for a run made on its own.
    pub index: u64,
    /// Who made it.
    pub bot: String,
    /// The maze's name.
    pub maze: String,
    /// Which of the batch's mazes that is, from 0.
    pub maze_index: u64,
    /// The start's name, such as `nw:e`, if it is in a corner.
    pub start: Option<String>,
    /// Which of the maze's solvable starts that is, from 0.
    pub start_index: u8,
    /// The fewest moves from that start; none if no goal can be reached.
    pub shortest: Option<u32>,
    /// How it went.
    #[serde(flatten)]
    pub outcome: Outcome,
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
}

impl RunRecord {
    /// The record of a run made on its own by `bot`, in the maze `layout` that is called `maze`.
    pub fn new(bot: String, maze: String, layout: Maze, outcome: Outcome, trace: Trace) -> Self {
        let row = RunRow {
            index: 0,
            bot,
            maze,
            maze_index: 0,
            start: start_name(&layout, trace.start),
            start_index: 0,
            shortest: Routes::new(&layout).shortest(trace.start),
            outcome,
            message: None,
        };
        Self { row, layout, trace, stderr: Vec::new(), replies: None }
    }

    /// Makes the run again by the rules, and gives its outcome in full, or says how that differs
    /// from the recorded one.
    pub fn verify(&self) -> Result<Outcome, String> {
        let Self { row, layout, trace, .. } = self;
        let outcome = trace.verify(layout, &row.outcome).map_err(|error| error.to_string())?;
        agree("start", &row.start, &start_name(layout, trace.start))?;
        agree("shortest", row.shortest, Routes::new(layout).shortest(trace.start))?;
        Ok(outcome)
    }
}

pub(super) fn start_name(maze: &Maze, start: Pose) -> Option<String> {
    maze.name_of(start).map(|name| name.to_string())
}
