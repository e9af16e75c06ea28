//! Which parts of a game's record only a bot's owner may see, and the names that others see in it.

use maze_arena::as_flags;
use maze_arena::bot::LogEntry;
use maze_arena::labyrinth::batch::GameRecord;
use maze_arena::mouse::batch::RunRecord;
use maze_arena::record::Entry;

use crate::error::Result;

/// A line of a record, which holds what its bots printed.
pub(crate) trait HasOutput: Entry + Clone {
    /// Removes every bot's output except that of the seat `owner`, which it returns as text.
    fn keep_output(&mut self, owner: Option<usize>) -> String;

    fn has_drawings(&self) -> bool {
        false
    }

    /// Replaces the bots' names, by seat.
    fn set_names(&mut self, names: Vec<String>);
}

/// `line` with other `names` for its seats.
pub(crate) fn renamed<E: HasOutput>(line: &str, names: Vec<String>) -> Result<String> {
    let mut entry: E = serde_json::from_str(line)?;
    entry.set_names(names);
    Ok(serde_json::to_string(&entry)?)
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

    fn set_names(&mut self, names: Vec<String>) {
        self.players = names;
    }
}

impl HasOutput for RunRecord {
    fn keep_output(&mut self, owner: Option<usize>) -> String {
        if owner.is_none() {
            (self.row.message, self.replies) = (None, None);
            (self.trace.drawings, self.trace.drawings_cut) = (Vec::new(), None);
            self.stderr.clear();
        }
        self.row.message = self.row.message.as_deref().map(for_entrant);
        output(self.row.message.as_deref(), &self.stderr)
    }

    fn has_drawings(&self) -> bool {
        !self.trace.drawings.is_empty()
    }

    fn set_names(&mut self, names: Vec<String>) {
        self.row.bot = names.concat();
    }
}

/// A run's `message` without the advice to change a setting, which only the organiser can do.
fn for_entrant(message: &str) -> String {
    // Later lines quote the bot's standard error.
    let (first, rest) = message.split_at(message.find('\n').unwrap_or(message.len()));
    let is_kept = |clause: &&str| !clause.contains("allow more") || as_flags(clause) == *clause;
    let first = first.split("; ").filter(is_kept).collect::<Vec<_>>().join("; ");
    let walls = "ask the organiser for wall mazes, which bots written for mms need";
    first.replace("run this bot on wall mazes", walls) + rest
}

/// The text for a bot's owner: `failure`, which already quotes standard error, or else `stderr`.
fn output(failure: Option<&str>, stderr: &[LogEntry]) -> String {
    failure.map_or_else(|| stderr.iter().map(|entry| &*entry.text).collect(), str::to_owned)
}
