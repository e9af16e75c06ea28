//! One bot's running figures in a batch of contests.

use maze_mouse::contest::Scoresheet;

use super::comparison::{UNITS, in_units};
use super::record::RunRow;
use super::summary::ContestSummary;
use crate::stats::{Estimate, Ratio, UnorderedRatio};

#[derive(Clone, Default)]
pub(super) struct ContestCounts {
    finished: u64,
    touches: u64,
    score: UnorderedRatio,
    best_run: Ratio,
    fastest: Ratio,
    search_time: Ratio,
}

impl ContestCounts {
    pub(super) fn add(&mut self, row: &RunRow, sheet: &Scoresheet) {
        self.touches += u64::from(sheet.touches);
        self.score.add(row.maze_id, in_units(row.cost), UNITS);
        if sheet.score.is_none() {
            return;
        }
        self.finished += 1;
        for (mean, seconds) in [
            (&mut self.best_run, sheet.best_run),
            (&mut self.fastest, sheet.fastest),
            (&mut self.search_time, sheet.search_time),
        ] {
            mean.add(row.maze_id, in_units(seconds.unwrap_or_default()), UNITS);
        }
    }

    /// `None` if there has been no contest.
    pub(super) fn summary(&self) -> Option<ContestSummary> {
        let Estimate { value: mean_score, interval } = self.score.skewed_mean()?;
        Some(ContestSummary {
            mean_score,
            score_interval: interval,
            finished: self.finished,
            mean_best_run: self.best_run.value(),
            mean_fastest: self.fastest.value(),
            mean_search_time: self.search_time.value(),
            touches: self.touches,
        })
    }
}
