//! A time limit that counts only the time for which a bot is responsible.

use std::time::{Duration, Instant};

use crate::os::{Activity, Process, Usage};
use crate::parallel::CORES;

/// A wait that overruns by this much was paused, as by Ctrl-Z or a cluster's scheduler.
const PAUSE: Duration = Duration::from_millis(100);

/// A process is sampled four times in each limit, and at least this often. Quick replies cost none.
const SAMPLE_INTERVAL: Duration = Duration::from_secs(1);

/// Caps the excused time, so that a bot that lowers its priority still times out, within 50 limits.
const MAX_EXCUSED: f64 = 0.98;

/// Wall-clock time, less pauses of this process and the time that other work kept the bot waiting.
#[derive(Debug)]
pub(super) struct Timer {
    limit: Duration,
    /// Added to the limit while a process starts.
    start_up: Duration,
    last_tick: Instant,
    /// Wall-clock time without pauses.
    elapsed: Duration,
    excused: Duration,
    /// When the first sample was taken and when the next is due, on the scale of `elapsed`.
    first_sample: Option<Duration>,
    next_sample: Duration,
    usage: Usage,
    activity: Activity,
}

impl Timer {
    pub(super) fn start(limit: Duration, start_up: Duration) -> Self {
        Self {
            limit,
            start_up,
            last_tick: Instant::now(),
            elapsed: Duration::ZERO,
            excused: Duration::ZERO,
            first_sample: None,
            next_sample: SAMPLE_INTERVAL.min(limit / 4),
            usage: Usage::default(),
            activity: Activity::Unknown,
        }
    }

    /// Allows `limit` more from now, and keeps the samples. Returns false, and does nothing, if
    /// this timer has a start-up allowance or a limit of zero.
    pub(super) fn resume(&mut self, limit: Duration) -> bool {
        let can_resume = self.start_up.is_zero() && !self.limit.is_zero();
        if can_resume {
            (self.limit, self.last_tick) = (self.used() + limit, Instant::now());
        }
        can_resume
    }

    /// Counts the time since the last tick, and returns the current time. A gap that overruns the
    /// intended wait, `waited`, by [`PAUSE`] is not counted.
    #[inline]
    pub(super) fn tick(&mut self, waited: Duration) -> Instant {
        let now = Instant::now();
        let gap = now - std::mem::replace(&mut self.last_tick, now);
        if gap < waited + PAUSE {
            self.elapsed += gap;
        }
        now
    }

    /// The time that the bot has taken beyond its allowance for start-up.
    #[inline]
    pub(super) fn used_after_start_up(&self) -> Duration {
        self.used().saturating_sub(self.start_up)
    }

    #[inline]
    fn used(&self) -> Duration {
        self.elapsed.saturating_sub(self.excused)
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// What the process was doing at the last sample.
    pub(super) fn activity(&self) -> Activity {
        self.activity
    }

    /// How long to wait before asking again, or zero if the time is up.
    #[inline]
    pub(super) fn next_wait(&mut self, process: Option<&mut Process>) -> Duration {
        let Some(process) = process.filter(|_| !self.limit.is_zero()) else { return self.left() };
        if self.elapsed >= self.next_sample || self.left().is_zero() {
            self.sample(process);
        }
        self.left().min(self.next_sample - self.elapsed)
    }

    #[inline]
    fn left(&self) -> Duration {
        // A process that only waits for input has finished starting.
        let is_starting = self.activity != Activity::Reading;
        let start_up = if is_starting { self.start_up } else { Duration::ZERO };
        self.limit.saturating_add(start_up).saturating_sub(self.used())
    }

    #[cold]
    fn sample(&mut self, process: &mut Process) {
        self.activity = process.sample(&mut self.usage);
        if process.end().status.is_some() {
            self.start_up = Duration::ZERO;
        }
        // The share measured since the first sample is applied to the time before it too.
        let measured = self.elapsed - *self.first_sample.get_or_insert(self.elapsed);
        let Usage { running, queued, .. } = self.usage;
        let cores = if process.is_sandboxed() { 1 } else { *CORES };
        self.excused = self.elapsed.mul_f64(excused_share(measured, running, queued, cores));
        let interval = (self.limit.max(self.elapsed) / 4).min(SAMPLE_INTERVAL);
        self.next_sample = self.elapsed + interval.max(Duration::from_millis(1));
    }
}

/// The share of `wall` that a bot would have saved on an idle machine with so many `cores`. Its
/// threads are not excused for waiting on each other.
fn excused_share(wall: Duration, running: Duration, queued: Duration, cores: usize) -> f64 {
    if wall.is_zero() {
        return 0.0;
    }
    let wanted = (running + queued).min(wall * cores as u32);
    wanted.saturating_sub(running).div_duration_f64(wanted.max(wall)).min(MAX_EXCUSED)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_waiting_for_other_work_is_excused() {
        let share = |running, queued, cores| {
            let [wall, running, queued] = [8, running, queued].map(Duration::from_secs);
            excused_share(wall, running, queued, cores)
        };
        assert_eq!(share(0, 0, 1), 0.0, "asleep");
        assert_eq!(share(8, 0, 4), 0.0, "alone");
        assert_eq!(share(1, 7, 1), 0.875, "beside seven others");
        assert_eq!(share(1, 1, 1), 0.125, "mostly asleep");
        assert_eq!(share(8, 48, 1), 0.0, "seven threads of its own");
        assert_eq!(share(16, 16, 4), 0.5, "four threads on half of the machine");
        assert_eq!(share(0, 8, 1), MAX_EXCUSED, "starved");
    }
}
