//! `maze report`

mod rows;

use std::path::PathBuf;

use maze_arena::as_flags;
use maze_arena::batch::Records;
use maze_arena::labyrinth::batch::Standings;
use maze_arena::mouse::batch::Scoreboard;
use maze_arena::record::GameKind;

pub(crate) use self::rows::text as spreadsheet_text;
use self::rows::{Csv, Tabular};
use crate::batch::{Show, printable};
use crate::log::log;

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
    /// Join files even though a bot changed between them
    #[arg(long)]
    allow_changed: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let records = Records::open(&args.files[0], &args.files[1..])?;
    match records.game() {
        GameKind::Labyrinth => report::<Standings>(records, &args),
        GameKind::Mouse => report::<Scoreboard>(records, &args),
    }
}

fn report<T: Show + Tabular>(records: Records, args: &Args) -> anyhow::Result<()> {
    let mut csv = args.csv.then(Csv::new);
    let mut columns = 0;
    let (tally, gaps) = records.load(args.allow_changed, |tally: &T, row| {
        let Some(csv) = &mut csv else { return anyhow::Ok(()) };
        let row = tally.row(&row);
        if columns == 0 {
            let header = [T::COLUMNS, T::more_columns(&row)].concat();
            columns = header.len();
            csv.write(header)?;
        }
        Ok(csv.write(T::cells(row).into_iter().take(columns))?)
    })?;
    csv.iter_mut().filter(|_| columns == 0).try_for_each(|csv| csv.write(T::COLUMNS))?;
    for gap in gaps {
        log(format_args!("warning: {}", printable(&as_flags(&gap.to_string()))));
    }
    Ok(csv.map_or_else(|| tally.print(args.json), Csv::flush)?)
}
