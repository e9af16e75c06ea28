//! `maze report`

mod rows;

use std::path::PathBuf;

use maze_arena::batch::{Report, Tally};
use maze_arena::labyrinth::matches::Standings;
use maze_arena::mouse::batch::Scoreboard;
use maze_arena::record::GameKind;

use self::rows::{Csv, Tabular};
use crate::batch::{match_text, print_summary, printable, run_text};
use crate::remark::remark;

const EXAMPLES: &str = "\
Examples:
  maze report games.jsonl
  maze report shard-*.jsonl --json
  maze report runs.jsonl --csv > runs.csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A file that --out wrote, or the files of one batch's shards
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print the figures as one JSON object, as `match` and `run` do
    #[arg(long)]
    json: bool,
    /// Print a row of CSV for each game or run
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let report = Report::open(&args.files[0], &args.files[1..])?;
    match (report.game(), args.csv) {
        (GameKind::Labyrinth, true) => print_rows::<Standings>(report),
        (GameKind::Mouse, true) => print_rows::<Scoreboard>(report),
        (GameKind::Labyrinth, false) => {
            let standings: Standings = tally(report, |_, _| Ok(()))?;
            Ok(print_summary(&standings.summary(), args.json, match_text::write_summary)?)
        }
        (GameKind::Mouse, false) => {
            let scoreboard: Scoreboard = tally(report, |_, _| Ok(()))?;
            Ok(print_summary(&scoreboard.summary(), args.json, run_text::write_summary)?)
        }
    }
}

fn print_rows<T: Tabular>(report: Report) -> anyhow::Result<()> {
    let mut csv = Csv::new();
    csv.write(T::COLUMNS)?;
    tally(report, |tally: &T, row| Ok(csv.write(tally.cells(row))?))?;
    Ok(csv.flush()?)
}

fn tally<T: Tally>(
    report: Report,
    on_row: impl FnMut(&T, T::Row) -> anyhow::Result<()>,
) -> anyhow::Result<T> {
    let (tally, gaps) = report.tally(on_row)?;
    gaps.iter().for_each(|gap| remark(format_args!("warning: {}", printable(&gap.to_string()))));
    Ok(tally)
}
