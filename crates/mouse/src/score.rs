//! The statistics and the score of mms 1.2.

use crate::contest::MMS_UNSOLVED;
use crate::geometry::Position;
use crate::run::{Effect, Motion, Run};

/// The effective distance that a reset adds to the next run.
const RESET_PENALTY: f64 = 15.0;

/// What mms counts, over one run from the start to a goal or over everything.
#[derive(Clone, Copy, Debug, Default, derive_more::AddAssign)]
pub(crate) struct Counts {
    /// In half-steps.
    pub(crate) distance: u64,
    pub(crate) turns: u64,
    /// The distance, with long straights discounted.
    pub(crate) effective_distance: f64,
}

impl Counts {
    fn of(motion: Motion) -> Self {
        let Motion::Advance(half_steps) = motion else {
            return Self { turns: 1, ..Self::default() };
        };
        let length = f64::from(half_steps);
        let effective_distance = length.min(length / 2.0 + 1.0);
        Self { distance: half_steps.into(), turns: 0, effective_distance }
    }

    fn cost(self) -> f64 {
        self.turns as f64 + self.effective_distance
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Scorecard {
    pub(crate) total: Counts,
    pub(crate) current: Counts,
    pub(crate) best: Option<Counts>,
    /// The score when a run last finished.
    pub(crate) score_at_finish: Option<f64>,
    running: bool,
    penalty: f64,
}

impl Scorecard {
    /// Counts a motion that `run` has just made, starting at `from`.
    #[inline]
    pub(crate) fn count(&mut self, from: Position, motion: Motion, effect: Effect, run: &Run) {
        let start = run.start().cell;
        match motion {
            _ if effect == Effect::Blocked => return,
            Motion::Reset => {
                (self.running, self.penalty) = (false, RESET_PENALTY);
                return;
            }
            Motion::Advance(_) if from.cell() == start => self.start_run(),
            _ => {}
        }
        self.add(Counts::of(motion));
        if self.running && run.is_goal(run.position()) {
            self.finish_run();
        } else if run.position().cell() == start {
            self.running = false;
        }
    }

    fn start_run(&mut self) {
        (self.running, self.current) = (true, Counts::default());
        let effective_distance = std::mem::take(&mut self.penalty);
        self.add(Counts { effective_distance, ..Counts::default() });
    }

    fn finish_run(&mut self) {
        self.running = false;
        if self.best.is_none_or(|best| self.current.cost() < best.cost()) {
            self.best = Some(self.current);
        }
        self.score_at_finish = Some(self.score());
    }

    fn add(&mut self, counts: Counts) {
        self.total += counts;
        if self.running {
            self.current += counts;
        }
    }

    pub(crate) fn score(&self) -> f64 {
        // Costs are multiples of 0.5, so one division gives the `f64` nearest the decimal score.
        self.best.map_or(MMS_UNSOLVED, |best| (10.0 * best.cost() + self.total.cost()) / 10.0)
    }
}
