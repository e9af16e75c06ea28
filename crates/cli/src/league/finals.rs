//! `maze league freeze`, `final`, `marks`, `publish` and `reopen`

use std::time::Duration;

use anyhow::{anyhow, bail, ensure};
use indicatif::HumanDuration;
use maze_arena::as_flags;
use maze_arena::batch::{self, Batch, Options, Progress};
use maze_arena::record::Shard;
use maze_league::{Final, Tournament, show_time};

use super::play::Threads;
use super::settings::log_deadline;
use super::{Folder, csv, table};
use crate::batch::{Show, new_bar};
use crate::log::log;
use crate::signals::{INTERRUPTED, stop_on_signals};
use crate::text::{counted, printable};

const USUAL_GAMES: u64 = 480;
const SECOND: Duration = Duration::from_secs(1);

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
        None => {
            let league = args.folder.open()?;
            if let count @ 1.. = league.uploads_under_way()? {
                log(format_args!("Waiting for {} to be built.", counted(count as u64, "upload")));
            }
            let plan = league.freeze(args.games.unwrap_or(USUAL_GAMES))?;
            if let Some(deadline) = league.coming_deadline()?.map(show_time) {
                let advice = "`maze league reopen` takes uploads again";
                log(format_args!("warning: a deadline runs until {deadline}; {advice}"));
            }
            plan
        }
    };
    let (entrants, games) = (plan.entrants(), plan.games);
    ensure!(
        args.games.is_none_or(|wanted| wanted == games),
        "the final was drawn with --games {games}; `maze league reopen` sets it aside"
    );
    log(format_args!(
        "The entries are frozen. In the final, {entrants} bots play at least {games} times each."
    ));
    Ok(plan)
}

pub(crate) fn play(args: &Play) -> anyhow::Result<()> {
    let plan = freeze(&args.freeze)?;
    let cores = Options::default().thread_count()?;
    let (threads, shards) = (args.threads.count()?, args.shard.map_or(1, Shard::of));
    if let Some(time) = plan.expected_time()? {
        let time = HumanDuration((time / shards / threads.min(cores) as u32).max(SECOND));
        let part = if shards > 1 { "This shard" } else { "The final" };
        log(format_args!("{part} should take about {time} in all, playing {threads} at once."));
    }
    match plan.tournament()? {
        Tournament::Labyrinth(games) => play_parts(&plan, &*games, args)?,
        Tournament::Mouse(runs) => play_parts(&plan, &*runs, args)?,
    }
    warn_if_short(&args.freeze.folder)
}

fn play_parts<T: Show>(
    plan: &Final,
    batch: &impl Batch<Tally = T>,
    args: &Play,
) -> anyhow::Result<()> {
    let stop = stop_on_signals()?;
    for shard in args.shard.map_or_else(|| plan.parts(), |shard| vec![Some(shard)]) {
        let (threads, stop, mut bar) = (args.threads.threads, stop.clone(), None);
        let options = Options { threads, stop, ..plan.options(shard) };
        let record = printable(&options.out.clone().unwrap_or_default().to_string_lossy());
        log(format_args!("The record is {record}; `maze league marks` reads it."));
        let show = |now: Progress| {
            bar.get_or_insert_with(|| new_bar(T::NOUNS[0], now)).set_position(now.done);
        };
        let finished = batch::run(batch, &options, |_, _| (), show)?;
        drop(bar);
        if let Some(error) = finished.lost_bot {
            return Err(error.into());
        }
        let Progress { done, planned, .. } = finished.progress;
        if finished.was_interrupted() {
            log(format_args!("Interrupted after {done} of {planned}; run it again to finish."));
            std::process::exit(INTERRUPTED);
        }
        // Only a final of one mouse, or one that an earlier release drew, stops for a broken bot.
        if let Some(cause) = finished.tally.broken_bot().filter(|_| done < planned) {
            bail!("{}; `maze league reopen` sets this final aside", printable(&cause));
        }
        if args.json && args.shard.is_some() {
            finished.tally.print(true)?;
        }
    }
    match args.shard {
        Some(_) => Ok(()),
        None if args.json => Ok(plan.tally::<T>()?.0.print(true)?),
        None => Ok(table::write_text(&args.freeze.folder.open()?.marks()?)?),
    }
}

pub(crate) fn marks(folder: &Folder) -> anyhow::Result<()> {
    let league = folder.open()?;
    csv::print_marks(&league.marks()?, league.members()?)?;
    warn_if_short(folder)
}

/// Warns if the final is shorter than the default, so that a trial is not taken for the real one.
fn warn_if_short(folder: &Folder) -> anyhow::Result<()> {
    if let Some(Final { games: games @ ..USUAL_GAMES, .. }) = Final::open(&folder.path)? {
        log(format_args!(
            "warning: this final was drawn with --games {games}, below the default of \
             {USUAL_GAMES}, so unequal bots may share a rank; for a full one, run \
             `maze league reopen` and then `maze league final`"
        ));
    }
    Ok(())
}

/// `error` without any advice that names an option of a batch, since a final has none of those.
pub(crate) fn without_batch_advice(error: anyhow::Error) -> anyhow::Error {
    let message = format!("{error:#}");
    let mut clauses = message.split("; ");
    let cause = clauses.next();
    let advice = clauses.filter(|clause| as_flags(clause) == *clause);
    let kept = cause.into_iter().chain(advice).collect::<Vec<_>>().join("; ");
    if kept == message { error } else { anyhow!(kept) }
}

pub(crate) fn publish(folder: &Folder) -> anyhow::Result<()> {
    folder.open()?.publish()?;
    log("The page and `maze league table` now show the final's result.");
    warn_if_short(folder)
}

pub(crate) fn reopen(folder: &Folder) -> anyhow::Result<()> {
    let league = folder.open()?;
    if let Some(kept) = league.reopen()? {
        log(format_args!("The final is kept in {}.", printable(&kept.to_string_lossy())));
    }
    log_deadline(&league, None)
}
