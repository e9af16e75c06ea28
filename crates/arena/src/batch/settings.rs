//! Types and checks that the configurations of both games share.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A setting that a batch refuses. For the command line's spelling, see [`crate::as_flags`].
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct InvalidSetting(String);

impl InvalidSetting {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }
}

pub(crate) fn check_range<T: PartialOrd + Display>(
    what: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, InvalidSetting> {
    if range.contains(&value) {
        return Ok(value);
    }
    let (least, most) = range.into_inner();
    Err(InvalidSetting(format!("{what} must be from {least} to {most}, not {value}")))
}

/// A time limit: above zero, and at most [`Seconds::MAX`].
#[derive(Clone, Copy, Debug, derive_more::Display, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Seconds(pub(crate) f64);

impl Seconds {
    /// The longest limit, in seconds: over eleven days.
    pub const MAX: f64 = 1e6;
}

impl TryFrom<f64> for Seconds {
    type Error = InvalidSetting;

    fn try_from(seconds: f64) -> Result<Self, InvalidSetting> {
        let advice =
            || format!("must be above 0 and at most {} seconds, such as 4 or 0.5", Self::MAX);
        let is_valid = seconds > 0.0 && seconds <= Self::MAX;
        is_valid.then_some(Self(seconds)).ok_or_else(|| InvalidSetting(advice()))
    }
}

impl FromStr for Seconds {
    type Err = InvalidSetting;

    fn from_str(text: &str) -> Result<Self, InvalidSetting> {
        text.parse().unwrap_or(f64::NAN).try_into()
    }
}

impl From<Seconds> for Duration {
    fn from(Seconds(seconds): Seconds) -> Self {
        Self::from_secs_f64(seconds)
    }
}
