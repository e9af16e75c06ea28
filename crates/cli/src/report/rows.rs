//! Games and runs as rows of CSV.

use std::io::{self, StdoutLock};

use maze_arena::batch::Tally;
use maze_arena::labyrinth::batch::{GameRow, Standings};
use maze_arena::mouse::batch::{RunRow, Scoreboard};
use maze_mouse::contest::TimedRun;
use serde_json::json;

use crate::text::printable;

/// A tally whose rows make a table.
pub(super) trait Tabular: Tally {
    const COLUMNS: &[&str];

    /// The columns that follow `COLUMNS`, in a table whose first row is `row`.
    fn more_columns(_row: &Self::TableRow) -> &'static [&'static str] {
        &[]
    }

    /// The cells of `row`, for `COLUMNS` and for all that `more_columns` can add.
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

    fn more_columns(row: &RunRow) -> &'static [&'static str] {
        let columns = &[
            "contest_score",
            "best_run",
            "fastest",
            "search_time",
            "touches",
            "run_starts",
            "run_times",
        ];
        if row.outcome.contest.is_some() { columns } else { &[] }
    }

    fn cells(row: RunRow) -> impl IntoIterator<Item = String> {
        let number = |number: Option<f64>| number.map(|it| it.to_string()).unwrap_or_default();
        let outcome = row.outcome;
        let contest = outcome.contest.as_ref().map_or_else(Default::default, |sheet| {
            let each_run = |figure: fn(&TimedRun) -> Option<f64>| {
                list(sheet.runs.iter().map(|run| number(figure(run))).collect())
            };
            [
                number(sheet.score),
                number(sheet.best_run),
                number(sheet.fastest),
                number(sheet.search_time),
                sheet.touches.to_string(),
                each_run(|run| Some(run.began)),
                each_run(|run| run.time),
            ]
        });
        let cells = [
            row.index.to_string(),
            text(&row.bot),
            text(&row.maze),
            text(&row.start.unwrap_or_default()),
            outcome.ending.to_string(),
            outcome.is_solved().to_string(),
            number(outcome.moves),
            number(row.shortest.map(f64::from)),
            outcome.total_moves.to_string(),
            outcome.actions.to_string(),
            number(outcome.score),
            text(&row.message.unwrap_or_default()),
        ];
        cells.into_iter().chain(contest)
    }
}

fn list(items: Vec<String>) -> String {
    text(&items.join("|"))
}

/// Escapes `raw` for a CSV cell: it is one line, and a spreadsheet cannot read it as a formula.
pub(crate) fn text(raw: &str) -> String {
    let escaped = |cell: &str| {
        let is_formula = cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{cell}") } else { cell.to_owned() }
    };
    // Where the comma is the decimal sign, spreadsheets start a new cell at each semicolon.
    printable(raw).split(';').map(escaped).collect::<Vec<_>>().join(";")
}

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
