//! What the text of matches and the text of runs have in common.

use std::io::{self, Write};

use maze_arena::as_flags;
use maze_arena::batch::Tally;

use crate::text::{self, printable};

/// How one game's results are shown to people.
pub(crate) trait Show: Tally {
    /// What the items are called, and the steps within them: games and turns, or runs and moves.
    const NOUNS: [&str; 2];

    fn steps(row: &Self::Row) -> u32;

    /// Writes one game or run in full.
    fn write_entry(out: &mut dyn Write, entry: &Self::Entry) -> anyhow::Result<()>;

    fn write_summary(out: &mut dyn Write, summary: &Self::Summary) -> io::Result<()>;

    fn print(&self, json: bool) -> io::Result<()> {
        text::print(&self.summary(), json, Self::write_summary)
    }
}

/// Writes each line of what a bot wrote to standard error, after `label`.
pub(super) fn write_log(out: &mut dyn Write, label: &str, text: &str) -> io::Result<()> {
    text.lines().try_for_each(|line| writeln!(out, "      {label} | {}", printable(line)))
}

pub(super) fn write_warnings(out: &mut dyn Write, warnings: &[String]) -> io::Result<()> {
    warnings
        .iter()
        .try_for_each(|warning| writeln!(out, "Warning: {}.", printable(&as_flags(warning))))
}
