//! The pieces of which results are written for people.

use std::io::{self, BufWriter, Write};

use comfy_table::{CellAlignment, LineStyle, TableStyle};
use indicatif::HumanCount;
use maze_arena::as_flags;
use maze_arena::batch::Tally;
use maze_arena::bot::escape;

/// Stands for a figure that there is not.
const NONE: &str = "-";

/// How one game's results are shown to people.
pub(crate) trait Show: Tally {
    /// What the items are called, and the steps within them: games and turns, or runs and moves.
    const NOUNS: [&str; 2];

    fn steps(row: &Self::Row) -> u32;

    /// Writes one game or run in full.
    fn write_entry(out: &mut dyn Write, entry: &Self::Entry) -> anyhow::Result<()>;

    fn write_summary(out: &mut dyn Write, summary: &Self::Summary) -> io::Result<()>;

    /// Prints the figures so far.
    fn print(&self, json: bool) -> io::Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        if json {
            serde_json::to_writer(&mut out, &self.summary())?;
            writeln!(out)?;
        } else {
            Self::write_summary(&mut out, &self.summary())?;
        }
        out.flush()
    }
}

/// Text from a user, a bot or a file, made safe for a terminal.
pub(crate) fn printable(text: &str) -> String {
    escape(text.as_bytes())
}

/// Writes each line of what a bot wrote to standard error, after `label`.
pub(super) fn write_log(out: &mut dyn Write, label: &str, text: &str) -> io::Result<()> {
    text.lines().try_for_each(|line| writeln!(out, "      {label} | {}", printable(line)))
}

/// Writes each line of a message after `indent` spaces.
pub(crate) fn write_indented(out: &mut dyn Write, indent: usize, text: &str) -> io::Result<()> {
    as_flags(text).lines().try_for_each(|line| writeln!(out, "{:indent$}{}", "", printable(line)))
}

/// Says what the figures that follow rest on.
pub(super) fn write_warnings(out: &mut dyn Write, warnings: &[String]) -> io::Result<()> {
    warnings
        .iter()
        .try_for_each(|warning| writeln!(out, "Warning: {}.", printable(&as_flags(warning))))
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

/// A table with a row for each bot, built a column at a time.
pub(crate) struct Table<'a, Bot> {
    bots: Vec<&'a Bot>,
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl<'a, Bot> Table<'a, Bot> {
    pub(crate) fn new(
        bots: impl IntoIterator<Item = &'a Bot>,
        label: impl Fn(&Bot) -> &str,
    ) -> Self {
        let bots = Vec::from_iter(bots);
        let rows = bots.iter().map(|bot| vec![printable(label(bot))]).collect();
        Self { bots, header: vec!["bot".to_owned()], rows }
    }

    /// Adds a column, unless no bot has a figure for it.
    pub(crate) fn column(self, title: &str, cell: impl Fn(&Bot) -> Option<String>) -> Self {
        if self.bots.iter().all(|bot| cell(bot).is_none()) {
            self
        } else {
            self.column_always(title, cell)
        }
    }

    pub(crate) fn column_always(
        mut self,
        title: &str,
        cell: impl Fn(&Bot) -> Option<String>,
    ) -> Self {
        self.header.push(printable(title));
        for (row, bot) in self.rows.iter_mut().zip(&self.bots) {
            row.push(cell(bot).unwrap_or_else(|| NONE.to_owned()));
        }
        self
    }

    pub(crate) fn write(self, out: &mut dyn Write) -> io::Result<()> {
        let mut table = comfy_table::Table::new();
        table.load_style(TableStyle::new().header_separator(LineStyle::none().fill('─')));
        table.set_header(self.header).add_rows(self.rows);
        for column in table.column_iter_mut() {
            let is_first = column.index == 0;
            column.set_padding((if is_first { 0 } else { 2 }, 0));
            column.set_cell_alignment(if is_first {
                CellAlignment::Left
            } else {
                CellAlignment::Right
            });
        }
        writeln!(out, "\n{}", table.trim_fmt())
    }
}
