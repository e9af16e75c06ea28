//! The figures of a batch of runs, as `--json` prints them. Every interval is a 95% one, over mazes.

use std::collections::BTreeMap;

use maze_mouse::Ending;
use serde::Serialize;

use super::record::RunRow;

/// The figures of a batch.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    /// The bots, in the order given.
    pub bots: Vec<BotSummary>,
    /// How many mazes were run.
    pub mazes: u64,
    /// How many starts have no route to a goal. They count against no bot.
    pub unsolvable: u64,
    /// The seed; none for runs made one by one.
    pub seed: Option<u64>,
}

/// The figures of one bot. Its means are over the runs that it solved.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BotSummary {
    /// Its name.
    pub name: String,
    /// Its name, with its place among the bots if another has the same: `scout#2`.
    pub label: String,
    /// How many runs it made.
    pub runs: u64,
    /// In how many it reached a goal.
    pub solved: u64,
    /// Its mean moves up to the goal.
    pub mean_moves: Option<f64>,
    /// The interval of that mean; it takes two mazes to have one.
    pub moves_interval: Option<[f64; 2]>,
    /// The mean of the fewest moves from the same starts.
    pub mean_shortest: Option<f64>,
    /// The first mean divided by the second.
    pub moves_over_shortest: Option<f64>,
    /// Its mean mms score on wall mazes.
    pub mean_score: Option<f64>,
    /// How it compares with the first bot.
    pub difference: Option<Difference>,
    /// How many runs ended in each way.
    pub endings: BTreeMap<Ending, u64>,
    /// Its first failure of each kind, then its longest detours, no two of them in one maze.
    pub worst: Vec<NotableRun>,
}

/// A bot's moves less the first bot's, from the starts that both solved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Difference {
    /// How many such starts there are.
    pub starts: u64,
    /// The mean; below zero is better.
    pub mean: f64,
    /// Its interval.
    pub interval: Option<[f64; 2]>,
}

/// A run that is worth a look.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct NotableRun {
    /// What happened.
    #[serde(flatten)]
    pub run: RunRow,
    /// The command that makes it again.
    pub repeat: Option<String>,
}
