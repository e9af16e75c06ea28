//! A bot's time limits: one for each move, and a budget for a whole game.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The longest base or increment, in seconds.
const MAX_SECONDS: f64 = 1e6;

/// A bot's budget for a game or run, written `BASE+INCREMENT` in seconds. Each move adds the
/// increment.
#[derive(Clone, Copy, Debug, derive_more::Display, PartialEq, Serialize, Deserialize)]
#[display("{base}+{increment}")]
#[serde(try_from = "String", into = "String")]
pub struct TimeControl {
    base: f64,
    increment: f64,
}

/// The limits under which a bot plays one game or run.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// The limit on each call or move.
    pub timeout: Duration,
    /// The budget for the whole game or run.
    pub time: Option<TimeControl>,
}

/// How long one call or move may take. It displays as that time, and the reason for it.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// The time allowed.
    pub duration: Duration,
    /// The game's budget, if what is left of it is less than the timeout and so sets this limit.
    budget: Option<TimeControl>,
    /// The extra time that a new process may take to start.
    pub(super) start_up: Duration,
    /// How long the bot was waited for, once it has missed this limit.
    pub(super) waited: Duration,
}

impl Clock {
    /// The limit on the next call or move, for a bot that has spent `used` on `moves` moves.
    #[inline]
    pub fn limit(&self, used: Duration, moves: u32) -> Limit {
        let left = self.time.map_or(Duration::MAX, |TimeControl { base, increment }| {
            Duration::from_secs_f64(base + increment * f64::from(moves)).saturating_sub(used)
        });
        let budget = self.time.filter(|_| left < self.timeout);
        Limit {
            duration: left.min(self.timeout),
            budget,
            start_up: Duration::ZERO,
            waited: Duration::ZERO,
        }
    }

    /// The environment variables that tell a command these limits.
    pub(crate) fn environment(&self) -> [(&'static str, String); 2] {
        let time = self.time.map(String::from).unwrap_or_default();
        [("MAZE_TIME", time), ("MAZE_TIMEOUT", self.timeout.as_secs_f64().to_string())]
    }
}

impl Limit {
    /// The name of the setting that would allow more.
    pub(crate) fn setting(&self) -> &'static str {
        if self.budget.is_some() { "time" } else { "timeout" }
    }

    /// What to tell a bot that missed this limit, if earlier moves had used most of its budget.
    pub(crate) fn advice(&self) -> Option<String> {
        let TimeControl { base, increment } = self.budget?;
        (self.duration.as_secs_f64() < base / 2.0).then(|| {
            format!(
                "it has {base} s in all and {increment} s more for each move, and its earlier moves \
                 used most of that, so make it faster"
            )
        })
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let seconds = self.duration.as_secs_f64();
        match self.budget {
            Some(time) => write!(formatter, "{seconds:.3} s, the rest of its time of {time} s"),
            None => write!(formatter, "{seconds} s"),
        }?;
        let waited = self.waited.as_secs_f64();
        match self.start_up.as_secs() {
            0 => Ok(()),
            start_up => write!(
                formatter,
                " (after up to {start_up} s to start; waited {waited:.1} s in all)"
            ),
        }
    }
}

impl From<Duration> for Clock {
    fn from(timeout: Duration) -> Self {
        Self { timeout, time: None }
    }
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let seconds = |text: &str| text.parse().ok().filter(|it| (0.0..=MAX_SECONDS).contains(it));
        match (seconds(base), seconds(increment)) {
            (Some(base), Some(increment)) if base > 0.0 => Ok(Self { base, increment }),
            _ => Err(format!(
                "write BASE+INCREMENT, such as 5+0.05, with a base above 0 and each at most \
                 {MAX_SECONDS} seconds"
            )),
        }
    }
}

impl TryFrom<String> for TimeControl {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<TimeControl> for String {
    fn from(time: TimeControl) -> Self {
        time.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_gets_the_rest_of_the_budget_up_to_the_timeout() {
        let clock = Clock { timeout: Duration::from_secs(4), time: "5+0.5".parse().ok() };
        let limit = |used, moves| clock.limit(Duration::from_secs(used), moves);
        let limits = [limit(0, 0), limit(3, 0), limit(3, 2), limit(9, 2)];
        assert_eq!(limits.map(|it| it.duration.as_secs_f64()), [4.0, 2.0, 3.0, 0.0]);
        assert_eq!(limits[0].to_string(), "4 s");
        assert_eq!(limits[1].to_string(), "2.000 s, the rest of its time of 5+0.5 s");
        assert!(limits[1].advice().unwrap().starts_with("it has 5 s in all and 0.5 s more"));
        assert_eq!(limits[0].advice(), None);
    }

    #[test]
    fn only_finite_times_with_a_base_are_read() {
        assert_eq!("10".parse::<TimeControl>().unwrap().to_string(), "10+0");
        for text in ["", "+", "0+1", "5+", "5+-1", "nan", "1+inf", "1e7", "1+2+3", "5s"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
        let longest = Clock { timeout: Duration::MAX, time: "1e6+1e6".parse().ok() };
        assert!(longest.limit(Duration::ZERO, u32::MAX).duration < Duration::MAX);
    }
}
