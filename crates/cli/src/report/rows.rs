//! Games and runs as rows of CSV.

use std::io::{self, StdoutLock};

use maze_arena::batch::Tally;
use maze_arena::labyrinth::batch::{GameRow, Standings};
use maze_arena::mouse::batch::{RunRow, Scoreboard};
use serde_json::json;

use crate::batch::printable;

/// A tally whose rows make a table.
pub(super) trait Tabular: Tally {
    const COLUMNS: &[&str];

    /// A cell for each column.
    fn cells(row: Self::TableRow) -> impl IntoIterator<Item = String>;
}

impl Tabular for Standings {
    const COLUMNS: &[&str] =
        &["index", "deal", "turns", "players", "winners", "ejected", "reasons"];

    fn cells(row: GameRow) -> impl IntoIterator<Item = String> {
        let as_in_json = |reason| json!(reason).as_str().unwrap_or_default().to_owned();
        let reasons: Vec<String> = row.reasons.iter().map(as_in_json).collect();
        let numbers = [row.index, row.deal, row.turns.into()].map(|number| number.to_string());
        numbers.into_iter().chain([row.players, row.winners, row.ejected, reasons].map(list))
    }
}

impl Tabular for Scoreboard {
    const COLUMNS: &[&str] = &[
        "index",
        "bot",
        "maze",
        "start",
        "ending",
        "solved",
        "moves",
        "shortest",
        "total_moves",
        "actions",
        "score",
        "message",
    ];

    fn cells(row: RunRow) -> impl IntoIterator<Item = String> {
        let number = |number: Option<f64>| number.map(|it| it.to_string()).unwrap_or_default();
        let outcome = row.outcome;
        [
            row.index.to_string(),
            text(&row.bot),
            text(&row.maze),
            text(&row.start.unwrap_or_default()),
            outcome.ending.name().to_owned(),
            outcome.moves.is_some().to_string(),
            number(outcome.moves),
            number(row.shortest.map(f64::from)),
            outcome.total_moves.to_string(),
            outcome.actions.to_string(),
            number(outcome.score),
            text(&row.message.unwrap_or_default()),
        ]
    }
}

fn list(items: Vec<String>) -> String {
    text(&items.join("|"))
}

/// Text that stays text: on one line, and never a formula to a spreadsheet.
pub(crate) fn text(raw: &str) -> String {
    let escaped = |cell: &str| {
        let is_formula = cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{cell}") } else { cell.to_owned() }
    };
    // Where the comma is the decimal sign, spreadsheets start a new cell at each semicolon.
    printable(raw).split(';').map(escaped).collect::<Vec<_>>().join(";")
}

/// CSV on standard output.
pub(super) struct Csv(csv::Writer<StdoutLock<'static>>);

impl Csv {
    pub(super) fn new() -> Self {
        Self(csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(io::stdout().lock()))
    }

    pub(super) fn write(&mut self, cells: impl IntoIterator<Item: AsRef<[u8]>>) -> io::Result<()> {
        // The library's own conversion would hide that the error is a closed pipe.
        self.0.write_record(cells).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })
    }

    pub(super) fn flush(mut self) -> io::Result<()> {
        self.0.flush()
    }
}
