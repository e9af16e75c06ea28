//! The figures of a batch of runs, as `--json` prints them. Every interval is a 95% one, over mazes.

use std::collections::BTreeMap;

use maze_mouse::Ending;
use maze_mouse::contest::Contest;
use serde::{Serialize, Serializer};

use super::record::{Measure, RunRow};
use crate::batch::Standing;
use crate::stats::{GainTest, SprtStatus};

/// The figures of a batch.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    /// Caveats about the figures, and the reasons why any are missing.
    pub warnings: Vec<String>,
    /// The measure by which the bots are compared.
    pub measure: Measure,
    /// The rules and the robot, in a batch of contests.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_displayed")]
    pub contest: Option<Contest>,
    /// The chance that a reading is wrong, if one was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub misread: Option<f64>,
    /// The sequential test, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprt: Option<SprtStatus<GainTest>>,
    /// The bots, in the order given.
    pub bots: Vec<BotSummary>,
    /// How many mazes were run.
    pub mazes: u64,
    /// How many starts have no route to a goal. They count against no bot.
    pub unsolvable: u64,
    /// The seed; none for runs made one by one.
    pub seed: Option<u64>,
}

/// Writes a contest as `--contest` takes it, and not with every setting as a record does.
fn as_displayed<S: Serializer>(contest: &Option<Contest>, out: S) -> Result<S::Ok, S::Error> {
    contest.map(|it| it.to_string()).serialize(out)
}

/// How a bot compares with the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Verdict {
    Better,
    Worse,
    Unclear,
}

/// The figures of one bot.
#[derive(Clone, Debug, PartialEq, Serialize, derive_more::Deref)]
pub struct BotSummary {
    /// Its rank and rating. Its score is its mean on the batch's measure.
    #[deref]
    #[serde(flatten)]
    pub standing: Standing,
    /// How many runs it made.
    pub runs: u64,
    /// In how many it reached a goal or, in a contest, finished a run.
    pub solved: u64,
    /// Its mean moves up to the goal, in the solved runs.
    pub mean_moves: Option<f64>,
    /// The interval of that mean; it takes eight mazes to have one.
    pub moves_interval: Option<[f64; 2]>,
    /// The mean of the fewest moves from the same starts.
    pub mean_shortest: Option<f64>,
    /// `mean_moves` divided by `mean_shortest`.
    pub moves_over_shortest: Option<f64>,
    /// The mean [`cost`](RunRow::cost) of all its runs.
    pub mean_cost: Option<f64>,
    /// Its mean mms score in all its runs on wall mazes.
    pub mean_score: Option<f64>,
    /// How often it drove into a wall.
    pub bumps: u64,
    /// Its times, in contests.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contest: Option<ContestSummary>,
    /// How its costs compare with the first bot's.
    pub difference: Option<Difference>,
    /// How its mms scores compare with the first bot's.
    pub score_difference: Option<Difference>,
    /// Whether it is better or worse than the first bot, on the batch's measure.
    pub verdict: Option<Verdict>,
    /// How many runs ended in each way.
    pub endings: BTreeMap<Ending, u64>,
    /// Its first failure of each kind, then those that lost most moves or time, no two of them in one maze.
    pub worst: Vec<NotableRun>,
}

/// The figures of one bot's contests. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ContestSummary {
    /// Its mean score. A contest with no finished run counts as the worst possible.
    pub mean_score: f64,
    /// The interval of that mean.
    pub score_interval: Option<[f64; 2]>,
    /// In how many contests it finished a run.
    pub finished: u64,
    /// The mean time of the run that scored. Beside other bots, this and the next two means are
    /// given only if it finished every contest, since they would reward failing in the hard mazes.
    pub mean_best_run: Option<f64>,
    /// The mean time of the fastest route, in the same mazes.
    pub mean_fastest: Option<f64>,
    /// The mean maze time before the run that scored.
    pub mean_search_time: Option<f64>,
    /// Its crashes, and its resets away from the start.
    pub touches: u64,
}

/// A bot's figure less the first bot's, from the same starts.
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
