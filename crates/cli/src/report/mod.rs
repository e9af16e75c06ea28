//! `maze report`

mod rows;

use std::io;
use std::path::PathBuf;

use anyhow::anyhow;
use maze_arena::as_flags;
use maze_arena::batch::Records;
use maze_arena::labyrinth::batch::Standings;
use maze_arena::mouse::batch::Scoreboard;
use maze_arena::record::{GameKind, Reader};

pub(crate) use self::rows::text as spreadsheet_text;
use self::rows::{Csv, Tabular};
use crate::arguments::usage_error;
use crate::batch::Show;
use crate::log::log;
use crate::lookup::{find_game, find_run};
use crate::text::printable;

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
    /// Show in full only the game or run with index I, and what its bots printed
    #[arg(long, value_name = "I", conflicts_with_all = ["json", "csv"])]
    only: Option<u64>,
    /// Join files even though a bot changed between them
    #[arg(long)]
    allow_changed: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    if let Some(index) = args.only {
        let [file] = &args.files[..] else { return Err(usage_error("--only takes one file")) };
        return show_one(&mut Reader::open(file)?, index);
    }
    let records = Records::open(&args.files[0], &args.files[1..])?;
    match records.game() {
        GameKind::Labyrinth => report::<Standings>(records, &args),
        GameKind::Mouse => report::<Scoreboard>(records, &args),
    }
}

fn show_one(reader: &mut Reader, index: u64) -> anyhow::Result<()> {
    let out = &mut io::stdout().lock();
    if reader.header().game == GameKind::Labyrinth {
        return Standings::write_entry(out, &find_game(reader, index)?);
    }
    let run = find_run(reader, index)?;
    run.verify().map_err(|cause| anyhow!("the run does not replay: {cause}"))?;
    Scoreboard::write_entry(out, &run)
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
    if args.csv && tally.copies() > 0 {
        log(format_args!("warning: {} of these rows are copies of earlier ones", tally.copies()));
    }
    for gap in gaps {
        log(format_args!("warning: {}", printable(&as_flags(&gap.to_string()))));
    }
    Ok(csv.map_or_else(|| tally.print(args.json), Csv::flush)?)
}
