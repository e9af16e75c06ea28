//! Outside bots, batches, statistics and records for both games.

pub mod batch;
pub mod bot;
mod flags;
pub mod labyrinth;
pub mod mouse;
pub mod os;
mod parallel;
pub mod record;
pub mod stats;

pub use flags::as_flags;
