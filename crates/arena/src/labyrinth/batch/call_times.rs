//! How long a bot takes over its calls, in one game and in many.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::summary::CallSummary;

/// The time that one player took over its calls in one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CallTimes {
    /// The player's seat.
    pub seat: usize,
    calls: u64,
    total_us: u64,
    worst_us: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) start_up: Option<StartUp>,
}

/// The times of a new process's first call and of its slowest other call, to report them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct StartUp {
    call_us: u64,
    worst_other_us: u64,
}

/// One bot's calls over many games, in microseconds. Only `calls` counts the start-ups too.
#[derive(Clone, Copy, Default)]
pub(super) struct CallTotals {
    calls: u64,
    total: u64,
    worst: u64,
    start_ups: u64,
    start_up_total: u64,
}

impl CallTimes {
    pub(super) fn new(seat: usize) -> Self {
        Self { seat, ..Self::default() }
    }

    /// The time of all its calls together.
    pub fn total(&self) -> Duration {
        Duration::from_micros(self.total_us)
    }

    /// Adds a call. Only a game's first can be a start-up.
    pub(super) fn add(&mut self, time: Duration, is_start_up: bool) {
        let micros = time.as_micros() as u64;
        self.calls += 1;
        self.total_us += micros;
        self.worst_us = self.worst_us.max(micros);
        match &mut self.start_up {
            Some(start_up) => start_up.worst_other_us = start_up.worst_other_us.max(micros),
            None if is_start_up => {
                self.start_up = Some(StartUp { call_us: micros, worst_other_us: 0 });
            }
            None => {}
        }
    }
}

impl CallTotals {
    /// A damaged record may hold any numbers, so the sums saturate.
    pub(super) fn add(&mut self, CallTimes { calls, total_us, worst_us, start_up, .. }: CallTimes) {
        let StartUp { call_us, worst_other_us } =
            start_up.unwrap_or(StartUp { call_us: 0, worst_other_us: worst_us });
        self.calls = self.calls.saturating_add(calls);
        self.total = self.total.saturating_add(total_us.saturating_sub(call_us));
        self.worst = self.worst.max(worst_other_us);
        self.start_ups += u64::from(start_up.is_some());
        self.start_up_total = self.start_up_total.saturating_add(call_us);
    }

    /// `None` unless a call has been timed apart from a start-up.
    pub(super) fn summary(&self) -> Option<CallSummary> {
        let mean_ms = |total, count| (count > 0).then(|| total as f64 / count as f64 / 1000.0);
        Some(CallSummary {
            count: self.calls,
            mean_ms: mean_ms(self.total, self.calls.saturating_sub(self.start_ups))?,
            worst_ms: self.worst as f64 / 1000.0,
            start_up_ms: mean_ms(self.start_up_total, self.start_ups),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary(games: &[(bool, &[u64])]) -> Option<CallSummary> {
        let mut totals = CallTotals::default();
        for &(is_new_process, calls) in games {
            let mut times = CallTimes::new(0);
            for (number, &millis) in calls.iter().enumerate() {
                times.add(Duration::from_millis(millis), is_new_process && number == 0);
            }
            totals.add(times);
        }
        totals.summary()
    }

    #[test]
    fn start_ups_are_timed_apart() {
        let games: [(bool, &[u64]); 3] = [(true, &[900, 1, 5]), (false, &[4, 2]), (true, &[700])];
        let expected =
            CallSummary { count: 6, mean_ms: 3.0, worst_ms: 5.0, start_up_ms: Some(800.0) };
        assert_eq!(summary(&games), Some(expected));
        assert_eq!(summary(&games[2..]), None);
    }
}
