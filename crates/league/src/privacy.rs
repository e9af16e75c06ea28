//! Which parts of a game's record only a bot's owner may see.

use maze_arena::bot::LogEntry;
use maze_arena::labyrinth::batch::GameRecord;
use maze_arena::mouse::batch::RunRecord;

/// A line of a record, which holds what its bots printed.
pub(crate) trait HasOutput: Clone {
    /// Removes every bot's output but that of the seat `owner`, and gives that as text.
    fn keep_output(&mut self, owner: Option<usize>) -> String;
}

impl HasOutput for GameRecord {
    fn keep_output(&mut self, owner: Option<usize>) -> String {
        self.stderr.retain(|entry| owner.is_some() && entry.seat == owner);
        let mut reason = None;
        for ejection in &mut self.ejections {
            if Some(ejection.seat) == owner {
                reason = Some(format!(
                    "{} in {}: {}",
                    ejection.reason, ejection.method, ejection.detail
                ));
            } else {
                ejection.detail = "only its owner sees more".to_owned();
            }
        }
        output(reason.as_deref(), &self.stderr)
    }
}

impl HasOutput for RunRecord {
    fn keep_output(&mut self, owner: Option<usize>) -> String {
        if owner.is_none() {
            (self.row.message, self.replies) = (None, None);
            (self.trace.drawings, self.trace.drawings_cut) = (Vec::new(), None);
            self.stderr.clear();
        }
        output(self.row.message.as_deref(), &self.stderr)
    }
}

/// A failure quotes the end of the standard error itself.
fn output(failure: Option<&str>, stderr: &[LogEntry]) -> String {
    failure.map_or_else(|| stderr.iter().map(|entry| &*entry.text).collect(), str::to_owned)
}
