//! Tables of bots, for a terminal.

use std::io::{self, Write};

use comfy_table::{CellAlignment, LineStyle, TableStyle};

use crate::text::printable;

/// The cell for a missing figure.
const NONE: &str = "-";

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
