//! `maze mouse run`

use std::path::PathBuf;

use anyhow::ensure;
use maze_arena::bot::Stop;
use maze_arena::mouse::batch::{Config, Mazes, Runs};

use super::files;
use super::suite::{self, Suite};
use crate::batch::BatchArgs;
use crate::bots::BotOptions;
use crate::log::log;
use crate::text::printable;

const EXAMPLES: &str = "\
Examples:
  maze mouse run --bot flood-fill --bot scout
  maze mouse run mazes --bot flood-fill --bot 'mine=python3 bot.py' --out runs.jsonl
  maze mouse run --suite walls --bot 'mms=./a.out' --until exit
  maze mouse run --contest apec --bot 'mms=./a.out' --bot racer";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Maze files, or folder trees of them [default: the standard suite]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    bots: BotOptions,
    /// Which standard suite [default: walls for a contest or a bot written for mms, else blocks]
    #[arg(long, value_enum, conflicts_with = "paths")]
    suite: Option<Suite>,
    #[command(flatten)]
    config: Config,
    #[command(flatten)]
    batch: BatchArgs,
}

pub(crate) fn run(mut args: Args) -> anyhow::Result<()> {
    let rival = if args.config.contest.is_some() { "racer" } else { "scout" };
    let bots = args.bots.resolve(&["flood-fill", rival])?;
    let mazes = if args.paths.is_empty() {
        Mazes::standard(suite::choose(args.suite, &bots, &args.config, &Stop::new()))
    } else {
        Mazes::load(&args.paths, args.batch.threads(), |error| {
            log(format_args!("Skipped {error}"));
        })?
    };
    ensure!(
        !mazes.named().is_empty(),
        "no maze was found; name maze files or folders of them, or none for the standard suite"
    );
    mazes.named().iter().for_each(|(name, maze)| files::warn(name, maze));
    let is_contest = args.config.contest.is_some();
    let runs = Runs::new(bots, mazes, args.config, args.batch.seeded())?;
    for (maze, starts) in runs.unsolvable() {
        log(format_args!("{}: unsolvable from {starts} of its starts", printable(maze)));
    }
    let mut illegal = runs.mazes().filter(|(_, maze)| is_contest && !maze.illegal().is_empty());
    illegal.by_ref().take(3).for_each(|(name, maze)| files::warn_if_illegal(name, maze));
    if let rest @ 1.. = illegal.count() {
        log(format_args!("Other illegal mazes: {rest}. `maze mouse show` names a maze's faults."));
    }
    args.batch.play(&runs)
}
