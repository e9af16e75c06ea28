//! `maze mouse run`

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use maze_arena::mouse::batch::{Mazes, Runs, Settings, SettingsError};
use maze_mouse::{House, Kind, Rules, Until};

use crate::arguments::{seconds, usage_error};
use crate::batch::{BatchOptions, Session, print_summary, printable, run_text};
use crate::bots::BotOptions;
use crate::remark::remark;

const EXAMPLES: &str = "\
Examples:
  maze mouse run --bot flood-fill --bot scout
  maze mouse run mazes --bot flood-fill --bot 'mine=python3 bot.py' --out runs.jsonl
  maze mouse run --suite walls --bot 'mms=./a.out' --until exit";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Maze files, or folder trees of them [default: the standard suite]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    bots: BotOptions,
    /// Which standard suite; bots written for mms need walls
    #[arg(long, value_enum, default_value = "blocks", conflicts_with = "paths")]
    suite: Suite,
    /// When a run ends
    #[arg(long, value_enum, default_value = "goal")]
    until: End,
    /// The most actions in a run, bumps included [default: 200 for each cell]
    #[arg(long, value_name = "N")]
    max_actions: Option<u32>,
    /// How long a command may take over one move
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// How long a command may take over one run
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = seconds)]
    max_time: Duration,
    /// The most lines that a command may write in one run
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_lines)]
    max_lines: u64,
    #[command(flatten)]
    batch: BatchOptions,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Suite {
    Blocks,
    Walls,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum End {
    /// At the first arrival
    Goal,
    /// When the bot exits or hits a limit, so that it can make speed runs
    Exit,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let bots = args.bots.resolve::<House>(&["flood-fill", "scout"])?;
    let mazes = if args.paths.is_empty() {
        Mazes::standard(if args.suite == Suite::Walls { Kind::Walls } else { Kind::Blocks })
    } else {
        Mazes::load(&args.paths, |error| remark(format_args!("Skipped {error}")))?
    };
    let contenders = bots.into_iter().map(Into::into).collect();
    let runs = Runs::new(contenders, mazes, args.settings()).map_err(|error| match error {
        SettingsError::NoMazes => error.into(),
        error => usage_error(error),
    })?;
    for (maze, starts) in runs.unsolvable() {
        remark(format_args!("{}: unsolvable from {starts} of its starts", printable(maze)));
    }
    let session = Session::play(&runs, &args.batch, ["runs", "moves"], |row| row.outcome.actions)?;
    if let Some(record) = session.finished.only.as_ref().filter(|_| !args.batch.json) {
        run_text::write_run(&mut io::stdout().lock(), record)?;
    }
    print_summary(&session.finished.tally.summary(), args.batch.json, run_text::write_summary)?;
    session.end();
    Ok(())
}

impl Args {
    fn settings(&self) -> Settings {
        let until = if self.until == End::Exit { Until::Exit } else { Until::Goal };
        let rules = Rules { until, max_actions: self.max_actions };
        Settings {
            seed: self.batch.seed(),
            rules,
            timeout: self.timeout.as_secs_f64(),
            max_time: self.max_time.as_secs_f64(),
            max_lines: self.max_lines,
        }
    }
}
