//! The pieces of which results are written for people.

use std::io::{self, BufWriter, Write};

use comfy_table::{CellAlignment, LineStyle, TableStyle};
use indicatif::HumanCount;
use maze_arena::bot::escape;
use serde::Serialize;

/// Stands for a figure that there is not.
const NONE: &str = "-";

/// Prints a summary as JSON, or else as `write_text` has it.
pub(crate) fn print_summary<S: Serialize>(
    summary: &S,
    json: bool,
    write_text: impl FnOnce(&mut dyn Write, &S) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    if json {
        serde_json::to_writer(&mut out, summary)?;
        writeln!(out)?;
    } else {
        write_text(&mut out, summary)?;
    }
    out.flush()
}

/// Text from a user, a bot or a file, made safe for a terminal.
pub(crate) fn printable(text: &str) -> String {
    escape(text.as_bytes())
}

/// Writes each line of `text` after `indent` spaces.
pub(super) fn write_indented(out: &mut dyn Write, indent: usize, text: &str) -> io::Result<()> {
    text.lines().try_for_each(|line| writeln!(out, "{:indent$}{}", "", printable(line)))
}

/// A count with separators: 12,345.
pub(super) fn grouped(count: u64) -> String {
    HumanCount(count).to_string()
}

/// A count and its noun: 1 game, 2 games.
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// An interval, with its ends as `number` writes them.
pub(super) fn span([low, high]: [f64; 2], number: impl Fn(f64) -> String) -> String {
    format!("{} to {}", number(low), number(high))
}

/// A table with a row for each bot, built a column at a time.
pub(super) struct Table<'a, Bot> {
    bots: &'a [Bot],
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl<'a, Bot> Table<'a, Bot> {
    pub(super) fn new(bots: &'a [Bot], label: impl Fn(&Bot) -> &str) -> Self {
        let rows = bots.iter().map(|bot| vec![printable(label(bot))]).collect();
        Self { bots, header: vec!["bot".to_owned()], rows }
    }

    /// Adds a column, unless no bot has a figure for it.
    pub(super) fn column(self, title: &str, cell: impl Fn(&Bot) -> Option<String>) -> Self {
        if self.bots.iter().all(|bot| cell(bot).is_none()) {
            self
        } else {
            self.column_always(title, cell)
        }
    }

    pub(super) fn column_always(
        mut self,
        title: &str,
        cell: impl Fn(&Bot) -> Option<String>,
    ) -> Self {
        self.header.push(printable(title));
        for (row, bot) in self.rows.iter_mut().zip(self.bots) {
            row.push(cell(bot).unwrap_or_else(|| NONE.to_owned()));
        }
        self
    }

    pub(super) fn write(self, out: &mut dyn Write) -> io::Result<()> {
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
