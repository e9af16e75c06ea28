//! `maze mouse hunt`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use maze_arena::mouse::batch::Config;
use maze_arena::mouse::hunt::{Failure, Hunt, HuntOptions, Progress, Worst};
use maze_mouse::contest::Scoresheet;
use maze_mouse::{Ending, Maze, Pose, Reading, Routes};
use serde::Serialize;

use super::files;
use super::suite::{self, Suite};
use crate::arguments::draw_seed;
use crate::bots::BotOptions;
use crate::log::log;
use crate::signals::{INTERRUPTED, stop_on_signals};
use crate::text::{counted, print, printable, write_indented};

const EXAMPLES: &str = "\
Examples:
  maze mouse hunt --bot mine=./mouse --suite walls --out found
  maze mouse hunt --bot mine=./mouse --contest apec --out found
  maze mouse run found --bot mine=./mouse";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("bots", |it| it.required(true)), mut_args(hide_unused))]
pub(crate) struct Args {
    #[command(flatten)]
    bots: BotOptions,
    /// The kind of maze [default: walls for a contest or a bot written for mms, else blocks]
    #[arg(long, value_enum)]
    suite: Option<Suite>,
    /// The folder to write the mazes to; no file is ever overwritten
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    options: HuntOptions,
    /// Stop sooner, after this many failures
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    max_failures: Option<u64>,
    #[command(flatten)]
    config: Config,
    /// Print the findings as one JSON object
    #[arg(long)]
    json: bool,
}

fn hide_unused(option: clap::Arg) -> clap::Arg {
    let (id, config) = (option.get_id(), <Config as clap::Args>::augment_args(Default::default()));
    let is_unused = config.get_arguments().any(|it| it.get_id() == id)
        && !HuntOptions::SETTINGS.contains(&id.as_str());
    if is_unused { option.hide(true) } else { option }
}

/// What `--json` prints.
#[derive(Serialize)]
struct Summary {
    failures: Vec<SavedFailure>,
    worst: Option<SavedWorst>,
    runs: u64,
    unconfirmed: u64,
    seed: u64,
}

#[derive(Serialize)]
struct Saved {
    file: String,
    start: Option<String>,
    shortest: Option<u32>,
    repeat: Option<String>,
}

#[derive(Serialize)]
struct SavedFailure {
    #[serde(flatten)]
    saved: Saved,
    ending: Ending,
    message: Option<String>,
    misreads: usize,
    shrunk: bool,
    repeats: bool,
}

#[derive(Serialize)]
struct SavedWorst {
    #[serde(flatten)]
    saved: Saved,
    moves: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    contest: Option<Scoresheet>,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let bot = args.bots.resolve_one("flood-fill")?;
    let seed = args.options.seed.unwrap_or_else(draw_seed);
    let mut options = HuntOptions { seed: Some(seed), stop: stop_on_signals()?, ..args.options };
    let (time, began) = (Duration::from(options.seconds), Instant::now());
    let is_contest = args.config.contest.is_some();
    // Choosing the kind of maze may run the bot, and that counts towards the hunt's time.
    let trial = Config { max_time: options.seconds, ..args.config.clone() };
    let kind = suite::choose(args.suite, std::slice::from_ref(&bot), &trial, &options.stop);
    let left = time.saturating_sub(began.elapsed()).max(Duration::from_millis(1));
    options.seconds = left.as_secs_f64().try_into()?;
    let mut hunt = Hunt::new(bot, kind, args.config, &options)?;
    files::create_folder(&args.out)?;
    let bar = new_bar(time);
    let mut failures = Vec::new();
    while args.max_failures.is_none_or(|most| (failures.len() as u64) < most) {
        let show = |progress| {
            bar.set_position(began.elapsed().as_millis() as u64);
            bar.set_message(describe(progress, failures.len(), is_contest));
        };
        let Some(failure) = hunt.next_failure(show)? else { break };
        let Failure { maze, start, misreads, ending, message, is_shrunk: shrunk, repeats } =
            failure;
        let saved =
            save_numbered(&hunt, &maze, start, Some(&misreads), &args.out, &ending.to_string())?;
        let failure =
            SavedFailure { saved, ending, message, misreads: misreads.len(), shrunk, repeats };
        if !args.json {
            bar.suspend(|| write_failure(&mut io::stdout(), &failure))?;
        }
        failures.push(failure);
    }
    drop(bar);
    let save_worst = |Worst { maze, start, misreads, moves, contest }| {
        let saved = save_numbered(&hunt, &maze, start, misreads.as_deref(), &args.out, "worst");
        saved.map(|saved| SavedWorst { saved, moves, contest })
    };
    let worst = hunt.worst().map(save_worst).transpose()?;
    let summary =
        Summary { failures, worst, runs: hunt.runs(), unconfirmed: hunt.unconfirmed(), seed };
    print(&summary, args.json, write_end)?;
    drop(hunt);
    if options.stop.is_requested() {
        log("Interrupted; the findings so far are saved.");
        process::exit(INTERRUPTED);
    }
    Ok(())
}

/// Saves `maze` as the first of `NAME-1.txt`, `NAME-2.txt`, ... that is free or already holds it.
fn save_numbered(
    hunt: &Hunt,
    maze: &Maze,
    start: Pose,
    misreads: Option<&[Reading]>,
    folder: &Path,
    name: &str,
) -> anyhow::Result<Saved> {
    let is_usable = |path: &PathBuf| {
        path.symlink_metadata().is_err()
            || path.is_file() && Maze::load(path).is_ok_and(|it| it == *maze)
    };
    let mut paths = (1..).map(|number| folder.join(format!("{name}-{number}.txt")));
    let file = loop {
        let path = paths.find(is_usable).expect("a folder has only so many files");
        match files::save(maze.to_string().as_bytes(), &path) {
            // Another hunt has just taken the name.
            Err(_) if !is_usable(&path) => {}
            saved => break saved.map(|()| path.display().to_string())?,
        }
    };
    Ok(Saved {
        start: maze.name_of(start).map(|name| name.to_string()),
        shortest: Routes::new(maze).shortest(start),
        repeat: hunt.repeat(&file, start, misreads),
        file,
    })
}

/// A bar on standard error, drawn only if that is a terminal, and gone once it is dropped.
fn new_bar(time: Duration) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:20} {elapsed} {wide_msg}");
    ProgressBar::new(time.as_millis() as u64)
        .with_style(style.expect("the template is well formed"))
        .with_finish(ProgressFinish::AndClear)
}

fn describe(
    Progress { runs, worst, shrinking }: Progress,
    failures: usize,
    is_contest: bool,
) -> String {
    let mut parts = vec![counted(runs, "run"), counted(failures as u64, "failure")];
    parts.extend(worst.map(|cost| match is_contest {
        true => format!("worst {cost:.2} s lost"),
        false => format!("worst {cost} moves"),
    }));
    parts.extend(shrinking.map(|ending| format!("shrinking ({ending})")));
    parts.join(", ")
}

fn write_failure(out: &mut dyn Write, failure: &SavedFailure) -> io::Result<()> {
    let note = match (failure.repeats, failure.shrunk) {
        (false, _) => " (once: a fresh process solved it)",
        (true, false) => " (not fully shrunk: allow more --seconds)",
        (true, true) => "",
    };
    writeln!(out, "{}: {}{note}", printable(&failure.saved.file), failure.ending)?;
    write_indented(out, 2, failure.message.as_deref().unwrap_or_default())?;
    write_repeat(out, &failure.saved)
}

fn write_end(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
    if let Some(SavedWorst { saved, moves, contest }) = &summary.worst {
        let (moves, shortest) = (moves.unwrap_or_default(), saved.shortest.unwrap_or_default());
        let result = match contest {
            Some(Scoresheet { score: Some(score), fastest: Some(fastest), .. }) => {
                format!("score {score:.2}, where the fastest route takes {fastest:.2} s")
            }
            _ => format!("{moves} moves, where the shortest is {shortest}"),
        };
        writeln!(out, "{}: {result}", printable(&saved.file))?;
        write_repeat(out, saved)?;
    }
    if summary.runs == 0 {
        return writeln!(out, "No run ended in time; allow more with --seconds.");
    }
    let failures = counted(summary.failures.len() as u64, "failure");
    writeln!(out, "Found {failures} in {}.", counted(summary.runs, "run"))?;
    if summary.unconfirmed > 0 {
        let runs = counted(summary.unconfirmed, "run");
        writeln!(
            out,
            "There was no time to see whether the bot was stuck or only slow in {runs}; allow more with --seconds."
        )?;
    }
    Ok(())
}

fn write_repeat(out: &mut dyn Write, saved: &Saved) -> io::Result<()> {
    saved.repeat.iter().try_for_each(|command| writeln!(out, "  {}\n", printable(command)))
}
