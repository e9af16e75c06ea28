//! Ways to choose a turn.

mod candidates;
mod house;
mod interface;
mod lookahead;
mod random;

pub use candidates::{Euclid, Riemann};
pub use house::{House, HouseStrategy};
pub use interface::Strategy;
pub use lookahead::{Effort, Lookahead, chances, training};
pub use random::Random;
