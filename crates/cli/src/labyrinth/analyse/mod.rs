//! `maze labyrinth analyse`

mod text;

use std::path::PathBuf;
use std::process;

use anyhow::{anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use maze_arena::as_flags;
use maze_arena::batch::{Loader, Tally};
use maze_arena::bot::Stop;
use maze_arena::labyrinth::batch::{GameAnalysis, GameRecord, RecordAnalysis, Standings};
use maze_arena::record::{GameKind, Reader};

use crate::log::log;
use crate::lookup::find_game;
use crate::signals::{INTERRUPTED, stop_on_signals};
use crate::text::{print, printable};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    maze labyrinth analyse games.jsonl\n  \
    maze labyrinth analyse games.jsonl --only 3 --json")]
pub(crate) struct Args {
    /// A file that --out wrote
    file: PathBuf,
    /// Show every turn of the game with this number, from 0
    #[arg(long, value_name = "I")]
    only: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let mut reader = Reader::open(&args.file)?;
    let file = printable(&args.file.to_string_lossy());
    let is_labyrinth = reader.header().game == GameKind::Labyrinth;
    ensure!(is_labyrinth, "{file} holds runs of the hidden maze, not Labyrinth games");
    match args.only {
        Some(number) => one_game(&mut reader, number, &args),
        None => whole_record(&mut reader, &file, &args),
    }
}

fn one_game(reader: &mut Reader, number: u64, args: &Args) -> anyhow::Result<()> {
    let record = find_game(reader, number)?;
    let analysis = GameAnalysis::new(&record, &Stop::new())
        .map_err(|cause| anyhow!("game {number} does not replay: {}", printable(&cause)))?
        .expect("nothing requests this stop");
    Ok(print(&analysis, args.json, |out, game| text::write_game(out, number, game))?)
}

fn whole_record(reader: &mut Reader, file: &str, args: &Args) -> anyhow::Result<()> {
    let stop = stop_on_signals()?;
    let template = "{spinner} {human_pos} games analysed; Ctrl-C prints the figures so far";
    let bar = ProgressBar::no_length().with_style(ProgressStyle::with_template(template)?);
    let (mut analysis, mut position) = (RecordAnalysis::default(), 0);
    // The loader reports a game that does not replay, with its line.
    let analyse =
        |record: &GameRecord| GameAnalysis::new(record, &stop).ok()?.inspect(|_| bar.inc(1));
    let mut loader = Loader::<Standings>::new(reader)?;
    let read = loader.read(reader, analyse, |tally, _, row, analysed| {
        if let Some(game) = analysed {
            analysis.add(tally.number(&row), game);
        }
        position += 1;
        anyhow::Ok(())
    });
    bar.finish_and_clear();
    read?;
    for gap in loader.finish().1 {
        log(format_args!("warning: {}", printable(&as_flags(&gap.to_string()))));
    }
    print(&analysis, args.json, |out, record| text::write_record(out, file, record))?;
    if stop.is_requested() {
        log(format_args!("Interrupted after {} of {position} games.", analysis.games));
        process::exit(INTERRUPTED);
    }
    Ok(())
}
