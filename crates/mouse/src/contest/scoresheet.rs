//! The result of a contest. Times are in seconds, to a tenth of a millisecond.

use serde::{Deserialize, Serialize};

use super::rules::{Contest, Scoring};

/// One attempt to get from the start to a goal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimedRun {
    /// The maze time at which the mouse left the start.
    pub began: f64,
    /// How long it took; `None` if it was abandoned, spoiled or out of time.
    pub time: Option<f64>,
    /// Its time and its penalties, if it finished.
    pub score: Option<f64>,
}

/// The parts that add up to a run's score, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ScoreParts {
    /// The run's own time.
    pub run: f64,
    /// The penalty for the maze time before it.
    pub search: f64,
    /// The penalties for touches before it.
    pub touches: f64,
}

impl TimedRun {
    /// The parts of its score under `contest`, if it finished and the score is in seconds.
    pub fn parts(&self, contest: &Contest) -> Option<ScoreParts> {
        let (run, score) = self.time.zip(self.score).filter(|_| contest.scoring != Scoring::Mms)?;
        let search = rounded(contest.search_cost(self.began));
        // Subtracting three rounded times leaves an error in the last digit, so round it away.
        let touches = ((score - run - search) * 1e3).round().abs() / 1e3;
        Some(ScoreParts { run, search, touches })
    }
}

/// The result of a contest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scoresheet {
    /// The best score of a run, or the mms score under those rules; `None` if no run finished.
    pub score: Option<f64>,
    /// The time of the run with the best score.
    pub best_run: Option<f64>,
    /// The maze time at which that run began.
    pub search_time: Option<f64>,
    /// The time of the maze's fastest route, if it has a route.
    pub fastest: Option<f64>,
    /// Crashes, and resets away from the start.
    pub touches: u32,
    /// Every run, in order.
    pub runs: Vec<TimedRun>,
}

impl Scoresheet {
    /// The [parts](TimedRun::parts) of its score.
    pub fn parts(&self, contest: &Contest) -> Option<ScoreParts> {
        TimedRun { began: self.search_time?, time: self.best_run, score: self.score }.parts(contest)
    }
}

/// Rounds a time for the record, to a number that comes back from JSON exactly.
pub(super) fn rounded(seconds: f64) -> f64 {
    (seconds * 1e4).round() / 1e4
}
