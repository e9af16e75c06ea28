//! Running the bot under test, on all threads and within the hunt's time.
//!
//! A bot that loops or hangs takes seconds to reach the real limits, and shrinking makes it fail
//! hundreds of times. So most runs are *probes*, with *short limits* well above what the bot has needed so far.
//! Only a run under the real limits can confirm a failure.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use maze_mouse::{Ending, House, Outcome, Rules};

use super::findings::Progress;
use super::layout::{Case, start_index};
use crate::batch::{Error, Seconds, Threads};
use crate::bot::{Bot, Pool, Stop};
use crate::mouse::batch::{Config, Driver, checksum};
use crate::mouse::remote::Report;

/// The short limit on the time for a move, until the bot proves to need more.
const FIRST_TIMEOUT: Seconds = Seconds(0.1);
/// How long after the deadline a run may still confirm a failure, such as one that was being shrunk.
const OVERTIME: Duration = Duration::from_secs(1);
/// The lowest value of the short limit on actions, for each cell of the maze.
const MIN_ACTIONS_PER_CELL: u32 = 4;
/// A short limit is this multiple of what the bot has needed so far.
const HEADROOM: u32 = 3;

/// Totals over the runs so far. They do not depend on the order of the runs.
#[derive(Default)]
pub(super) struct Totals {
    pub(super) runs: u64,
    /// The solved maze with the highest [`cost`].
    pub(super) worst: Option<(f64, Case, Outcome)>,
    most_actions: u32,
}

pub(super) struct Tester {
    pub(super) bot: Bot<House>,
    pub(super) config: Config,
    pub(super) short: Config,
    pub(super) threads: usize,
    pub(super) deadline: Instant,
    pub(super) stop: Stop,
    /// The number of cells in each maze that is searched.
    area: u32,
    pool: Pool,
    totals: Mutex<Totals>,
}

/// Whether the bot failed in a maze that can be solved. A crash in a speed run counts too.
pub(super) fn is_failure(report: &Report) -> bool {
    !report.outcome.is_solved() || report.outcome.ending == Ending::Crash
}

/// The bot's moves or, in a contest, its score less the fastest time. `None` for a failure.
pub(super) fn cost(report: &Report) -> Option<f64> {
    match &report.outcome.contest {
        _ if is_failure(report) => None,
        Some(sheet) => Some(sheet.score? - sheet.fastest?),
        None => report.outcome.moves,
    }
}

pub(super) fn is_by_limit(ending: Ending) -> bool {
    matches!(ending, Ending::Limit | Ending::Timeout)
}

/// `None` in place of [`Error::Stopped`].
pub(super) fn unless_stopped<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(Error::Stopped) => Ok(None),
        result => result.map(Some),
    }
}

impl Tester {
    pub(super) fn new(
        bot: Bot<House>,
        config: Config,
        side: u8,
        threads: usize,
        deadline: Instant,
        stop: Stop,
    ) -> Self {
        let timeout = Seconds(config.timeout.0.min(FIRST_TIMEOUT.0));
        let short = Config { timeout, ..config.clone() };
        let (pool, totals) = Default::default();
        Self {
            bot,
            config,
            short,
            threads,
            deadline,
            stop,
            area: u32::from(side).pow(2),
            pool,
            totals,
        }
    }

    pub(super) fn totals(&self) -> MutexGuard<'_, Totals> {
        self.totals.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn progress(&self, shrinking: Option<Ending>) -> Progress {
        let totals = self.totals();
        Progress { runs: totals.runs, worst: totals.worst.as_ref().map(|it| it.0), shrinking }
    }

    pub(super) fn is_over(&self) -> bool {
        self.stop.is_requested() || Instant::now() >= self.deadline
    }

    /// Sets the short limit on actions from the runs so far.
    pub(super) fn update_limit(&mut self) {
        let real = self.config.max_actions.unwrap_or(Rules::ACTIONS_PER_CELL * self.area);
        let needed = HEADROOM * self.totals().most_actions;
        self.short.max_actions = Some(needed.max(MIN_ACTIONS_PER_CELL * self.area).min(real));
    }

    /// A run under the short limits.
    pub(super) fn probe(&self, case: &Case, stop: &Stop) -> Result<Report, Error> {
        let report = self.run(case, &self.short, Some(&self.pool), stop)?;
        // A contest's score can improve until its end, so a short limit must not decide it.
        if self.config.contest.is_some()
            && !is_failure(&report)
            && is_by_limit(report.outcome.ending)
        {
            return self.run(case, &self.config, Some(&self.pool), stop);
        }
        Ok(report)
    }

    /// Runs `case` again as a replay would, after a probe that had this `ending`: in a fresh
    /// process, and under the real limits.
    pub(super) fn confirm(
        &mut self,
        case: &Case,
        ending: Ending,
        tick: impl FnMut(),
    ) -> Result<Report, Error> {
        let run = |_, stop: &Stop| self.run(case, &self.config, None, stop);
        let report = self.map(1, self.deadline + OVERTIME, run, tick)?.remove(0);
        self.count(case, &report);
        self.update_limit();
        if ending == Ending::Timeout && report.outcome.ending != ending {
            let longer = self.short.timeout.0 * f64::from(HEADROOM);
            self.short.timeout = Seconds(longer.min(self.config.timeout.0));
        }
        Ok(report)
    }

    fn run(
        &self,
        case: &Case,
        config: &Config,
        pool: Option<&Pool>,
        stop: &Stop,
    ) -> Result<Report, Error> {
        // A house explorer does not look at `stop`.
        if stop.is_requested() {
            return Err(Error::Stopped);
        }
        let config = &config.with_misreads(case.layout.misreads.as_deref());
        let driver = Driver { bot: &self.bot, config, pool, is_recorded: false, stop };
        driver.run(&case.maze, case.start, checksum(&case.maze), start_index(case.start))
    }

    pub(super) fn count(&self, case: &Case, report: &Report) {
        let totals = &mut *self.totals();
        totals.runs += 1;
        let Some(cost) = cost(report) else { return };
        totals.most_actions = totals.most_actions.max(report.outcome.actions);
        let beats = |(most, worst, _): &(f64, Case, Outcome)| {
            cost > *most || cost == *most && case.layout.obstacles() < worst.layout.obstacles()
        };
        if totals.worst.as_ref().is_none_or(beats) {
            totals.worst = Some((cost, case.clone(), report.outcome.clone()));
        }
    }

    /// The results of `work` on `0..items`, in order, or [`Error::Stopped`] if the stop or the
    /// `deadline` comes first. `tick` is called on this thread, about twenty times a second or more.
    pub(super) fn map<T: Send>(
        &self,
        items: usize,
        deadline: Instant,
        work: impl Fn(usize, &Stop) -> Result<T, Error> + Sync,
        mut tick: impl FnMut(),
    ) -> Result<Vec<T>, Error> {
        let (stop, unwanted, work) = (&Stop::new(), &Stop::new(), &work);
        let mut watch = |_| {
            tick();
            if self.stop.is_requested() || Instant::now() >= deadline {
                stop.request();
            }
        };
        watch(0);
        let mut results = Vec::new();
        let worker = || move |item| work(item as usize, unwanted);
        let threads = Threads { count: self.threads, stop, unwanted };
        threads.map_in_order(0..items as u64, worker, &mut results, watch).0?;
        if results.len() == items { Ok(results) } else { Err(Error::Stopped) }
    }
}
