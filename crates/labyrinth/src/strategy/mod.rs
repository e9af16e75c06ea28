//! Ways to choose a turn.

mod candidates;
mod house;
mod interface;
mod random;

pub use candidates::{Euclid, Riemann};
pub use house::{House, HouseStrategy};
pub use interface::Strategy;
pub use random::Random;
