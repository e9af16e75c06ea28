//! What bots wrote to standard error, as a replay shows it.

use maze_arena::bot::LogEntry;
use serde::Serialize;
use ts_rs::TS;

/// What one bot wrote around one turn or motion.
#[derive(Serialize, TS)]
pub(crate) struct Output {
    /// The first frame that shows it.
    pub(crate) frame: usize,
    /// The bot's seat, in Labyrinth.
    seat: Option<usize>,
    text: String,
}

impl Output {
    pub(crate) fn new(entry: &LogEntry, frame: usize) -> Self {
        Self { frame, seat: entry.seat, text: entry.text.clone() }
    }
}
