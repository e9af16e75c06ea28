//! How hard [`Lookahead`](super::Lookahead) thinks.

use std::str::FromStr;

use derive_more::Display;

use crate::unknown_word::UnknownWord;

/// The search budget for one decision, in thousands of positions.
///
/// Work is counted, never timed, so a game repeats exactly on any machine.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash)]
pub struct Effort(u16);

impl Effort {
    /// The default effort, which takes a few milliseconds a decision.
    pub const DEFAULT: Self = Self(400);

    /// The effort of `thousands` of positions, if that is from 1 to 10,000.
    pub fn new(thousands: u16) -> Option<Self> {
        (1..=10_000).contains(&thousands).then_some(Self(thousands))
    }

    pub(super) fn positions(self) -> u32 {
        u32::from(self.0) * 1000
    }
}

impl FromStr for Effort {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        let found = word.parse().ok().and_then(Self::new);
        found.ok_or_else(|| UnknownWord::new("effort", word, "a whole number from 1 to 10000"))
    }
}
