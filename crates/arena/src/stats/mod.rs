//! Intervals, ratings and sequential tests.
//!
//! The games of one deal are not independent, and nor are the runs in one maze. So every margin
//! here is computed over such *clusters*. Tallies are integers, and rounding starts only when a
//! figure is asked for, so the same results always give the same figures. Logarithms and
//! powers come from `libm`, since those of the standard library differ between systems.

mod elo;
mod estimate;
mod points;
mod ranks;
mod ratings;
mod ratio;
mod sprt;
#[cfg(test)]
mod tests;

pub(crate) use elo::elo;
pub use estimate::Estimate;
pub use points::{Placing, WIN};
pub(crate) use ranks::{clearly_lower, keep_order, rank_duel};
pub use ratings::{Rating, Ratings};
pub(crate) use ratio::{Ratio, UnorderedRatio};
pub use sprt::{GainTest, Hypothesis, Sprt, SprtStatus};
