//! Helpers that format results as text.

use std::io::{self, BufWriter, Write};

use indicatif::HumanCount;
use maze_arena::as_flags;
use maze_arena::bot::escape;
use serde::Serialize;

/// Prints `result` as one line of JSON, or else as `write_text` writes it.
pub(crate) fn print<T: Serialize>(
    result: &T,
    json: bool,
    write_text: impl FnOnce(&mut dyn Write, &T) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    if json {
        serde_json::to_writer(&mut out, result)?;
        writeln!(out)?;
    } else {
        write_text(&mut out, result)?;
    }
    out.flush()
}

/// Text from a user, a bot or a file, made safe for a terminal.
pub(crate) fn printable(text: &str) -> String {
    escape(text.as_bytes())
}

/// Writes each line of a message after `indent` spaces.
pub(crate) fn write_indented(out: &mut dyn Write, indent: usize, text: &str) -> io::Result<()> {
    as_flags(text).lines().try_for_each(|line| writeln!(out, "{:indent$}{}", "", printable(line)))
}

/// A count with separators: 12,345.
pub(crate) fn grouped(count: u64) -> String {
    HumanCount(count).to_string()
}

/// A count and its noun: 1 game, 2 games.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// An interval, with its ends as `number` writes them.
pub(crate) fn span([low, high]: [f64; 2], number: impl Fn(f64) -> String) -> String {
    format!("{} to {}", number(low), number(high))
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// The names of a game's winners: ada and bob, or nobody.
pub(crate) fn winners<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let names: Vec<_> = names.into_iter().map(|name| printable(name)).collect();
    if names.is_empty() { "nobody".to_owned() } else { names.join(" and ") }
}
