//! Comparing a bot with the first, start by start, so that giving up never pays.

use super::record::RunRow;
use super::summary::{Difference, Verdict};
use crate::stats::{Estimate, UnorderedRatio};

/// Moves come in halves and scores in hundredths, so in these units every sum is exact. Times
/// are counted to a millisecond.
pub(super) const UNITS: i64 = 1000;

/// The paired differences between one bot's results and the first bot's, on one measure.
#[derive(Clone, Default)]
pub(super) struct Comparison {
    pub(super) starts: u64,
    difference: UnorderedRatio,
    /// The difference over the starts that both bots solved.
    solved_difference: UnorderedRatio,
    /// How many starts only this bot failed, and how many only the first bot failed.
    failures: [u64; 2],
    /// The share of this bot's total that the first bot saves.
    pub(super) saved: UnorderedRatio,
}

impl Comparison {
    pub(super) fn add(
        &mut self,
        row: &RunRow,
        first: &RunRow,
        measure: fn(&RunRow) -> Option<f64>,
    ) {
        let (Some(own), Some(theirs)) = (measure(row), measure(first)) else { return };
        let failed = [row, first].map(|run| !run.outcome.is_solved());
        // A failure is charged the worse of the two costs, so it never beats a long solved run.
        let charge =
            |amount: f64, has_failed| in_units(if has_failed { own.max(theirs) } else { amount });
        let (own, theirs) = (charge(own, failed[0]), charge(theirs, failed[1]));
        self.starts += 1;
        self.difference.add(row.maze_id, own - theirs, UNITS);
        self.saved.add(row.maze_id, own - theirs, own);
        match failed {
            [false, false] => self.solved_difference.add(row.maze_id, own - theirs, UNITS),
            [true, true] => {}
            [_, is_first] => self.failures[usize::from(is_first)] += 1,
        }
    }

    pub(super) fn difference(&self) -> Option<Difference> {
        let Estimate { value: mean, interval } = self.difference.mean()?;
        Some(Difference { starts: self.starts, mean, interval })
    }

    pub(super) fn verdict(&self) -> Option<Verdict> {
        let sign = |ratio: &UnorderedRatio| {
            Some(match ratio.mean()?.interval? {
                [_, high] if high < 0.0 => Verdict::Better,
                [low, _] if low > 0.0 => Verdict::Worse,
                _ => Verdict::Unclear,
            })
        };
        // A rare failure widens the interval. The verdict is still clear if only one bot fails, and
        // that bot is also clearly worse on the starts that both solved.
        Some(match (sign(&self.difference)?, sign(&self.solved_difference), self.failures) {
            (Verdict::Unclear, Some(Verdict::Better), [0, _]) => Verdict::Better,
            (Verdict::Unclear, Some(Verdict::Worse), [_, 0]) => Verdict::Worse,
            (verdict, ..) => verdict,
        })
    }
}

pub(super) fn in_units(amount: f64) -> i64 {
    (amount * UNITS as f64).round() as i64
}
