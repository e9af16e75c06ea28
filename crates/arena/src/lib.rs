//! Outside bots, batches, statistics and records for both games.

pub mod batch;
pub mod bot;
pub mod labyrinth;
pub mod mouse;
pub mod record;
pub mod stats;
