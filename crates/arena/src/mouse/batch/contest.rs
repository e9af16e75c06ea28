//! One bot's running figures in a batch of contests.

use maze_mouse::contest::Scoresheet;

use super::comparison::{UNITS, in_units};
use super::summary::ContestSummary;
use crate::stats::{Estimate, Ratio};

#[derive(Clone, Default)]
pub(super) struct ContestCounts {
    finished: u64,
    touches: u64,
    best_run: Ratio,
    fastest: Ratio,
    search_time: Ratio,
}

impl ContestCounts {
    pub(super) fn add(&mut self, maze: u64, sheet: &Scoresheet) {
        self.touches += u64::from(sheet.touches);
        if sheet.score.is_none() {
            return;
        }
        self.finished += 1;
        for (mean, seconds) in [
            (&mut self.best_run, sheet.best_run),
            (&mut self.fastest, sheet.fastest),
            (&mut self.search_time, sheet.search_time),
        ] {
            mean.add(maze, in_units(seconds.unwrap_or_default()), UNITS);
        }
    }

    /// `score` is the mean over all contests. The means over the finished ones are given if `has_means`.
    pub(super) fn summary(&self, score: Estimate, has_means: bool) -> ContestSummary {
        let mean = |ratio: &Ratio| ratio.value().filter(|_| has_means);
        ContestSummary {
            mean_score: score.value,
            score_interval: score.interval,
            finished: self.finished,
            mean_best_run: mean(&self.best_run),
            mean_fastest: mean(&self.fastest),
            mean_search_time: mean(&self.search_time),
            touches: self.touches,
        }
    }
}
