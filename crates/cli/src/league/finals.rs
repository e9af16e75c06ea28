//! `maze league freeze`, `final` and `reopen`

use anyhow::ensure;
use maze_arena::batch::Options;
use maze_arena::record::Shard;
use maze_league::{Final, Tournament};

use super::Folder;
use super::play::Threads;
use crate::batch::BatchArgs;
use crate::log::log;
use crate::text::printable;

const USUAL_GAMES: u64 = 480;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  maze league freeze club --games 1000")]
pub(crate) struct Freeze {
    #[command(flatten)]
    folder: Folder,
    /// How many games or runs each entrant plays in the final, at least (default: 480)
    #[arg(long, value_name = "N")]
    games: Option<u64>,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  maze league final club\n  maze league final club --shard 2/5")]
pub(crate) struct Play {
    #[command(flatten)]
    freeze: Freeze,
    /// Play only slice I of N, counted from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    threads: Threads,
    /// Print the batch's figures as one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn freeze(args: &Freeze) -> anyhow::Result<Final> {
    let plan = match Final::open(&args.folder.path)? {
        Some(plan) => plan,
        None => args.folder.open()?.freeze(args.games.unwrap_or(USUAL_GAMES))?,
    };
    let (entrants, games) = (plan.entrants(), plan.games);
    ensure!(
        args.games.is_none_or(|wanted| wanted == games),
        "the final was drawn with --games {games}; `maze league reopen` sets it aside"
    );
    log(format_args!(
        "The entries are frozen. In the final, {entrants} play at least {games} each."
    ));
    Ok(plan)
}

pub(crate) fn play(args: Play) -> anyhow::Result<()> {
    let plan = freeze(&args.freeze)?;
    let options = Options { threads: args.threads.threads, ..plan.options(args.shard) };
    let record = printable(&options.out.clone().unwrap_or_default().to_string_lossy());
    log(format_args!("The record is {record}; `maze league marks` reads it."));
    let batch = BatchArgs::new(options, args.json);
    match plan.tournament()? {
        Tournament::Labyrinth(games) => batch.play(&*games),
        Tournament::Mouse(runs) => batch.play(&*runs),
    }
}

pub(crate) fn reopen(folder: &Folder) -> anyhow::Result<()> {
    if let Some(kept) = folder.open()?.reopen()? {
        log(format_args!("The final is kept in {}.", printable(&kept.to_string_lossy())));
    }
    Ok(())
}
