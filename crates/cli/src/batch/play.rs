//! Playing a batch from a terminal: a progress bar, Ctrl-C, and the speed at the end.

use std::sync::OnceLock;
use std::time::{Duration, Instant};
use std::{io, process};

use anyhow::{bail, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use maze_arena::as_flags;
use maze_arena::batch::{self, Batch, Error, Options, Progress};

use super::show::Show;
use crate::arguments::draw_seed;
use crate::log::log;
use crate::signals::{INTERRUPTED, stop_on_signals};
use crate::text::{grouped, printable};

/// Work that is over sooner needs no progress bar.
const BAR_DELAY: Duration = Duration::from_millis(300);

#[derive(clap::Args)]
pub(crate) struct BatchArgs {
    #[command(flatten)]
    options: Options,
    /// Print the figures as one JSON object
    #[arg(long)]
    json: bool,
    /// Exit with 1 unless the --sprt test passes or, without one, every run is solved
    #[arg(long)]
    require_pass: bool,
}

impl BatchArgs {
    pub(crate) fn threads(&self) -> Option<usize> {
        self.options.threads
    }

    /// The options, after drawing and printing a seed if none is set.
    pub(crate) fn seeded(&mut self) -> &Options {
        let options = &mut self.options;
        if options.seed.is_none() && options.shard.is_some() && !options.resume {
            log("Shards must share a seed, so without --seed it is 0.");
        }
        if options.lacks_seed() {
            options.seed = Some(draw_seed());
        }
        options
    }

    /// Plays `batch`, and prints its figures and its speed. Ends the process if it is interrupted.
    pub(crate) fn play<T: Show>(self, batch: &impl Batch<Tally = T>) -> anyhow::Result<()> {
        let options = Options { stop: stop_on_signals()?, ..self.options };
        let (began, mut steps, mut bar) = (Instant::now(), 0, None);
        let (failure, mut is_logged) = (OnceLock::new(), false);
        let count = |tally: &T, row| {
            steps += u64::from(T::steps(&row));
            if let Some(message) = tally.failure(&row) {
                failure.get_or_init(|| message);
            }
        };
        let show = |progress: Progress| {
            if began.elapsed() < BAR_DELAY {
                return;
            }
            let bar = bar.get_or_insert_with(|| new_bar(T::NOUNS[0], progress));
            bar.set_position(progress.done);
            // The first failure is shown at once: a stalling bot can delay the table by an hour.
            if let Some(message) = failure.get().filter(|_| !is_logged) {
                let lines: Vec<_> = as_flags(message).lines().map(printable).collect();
                let rest = "The rest go on; Ctrl-C prints the table so far.";
                bar.suspend(|| log(format_args!("First failure: {}\n{rest}", lines.join("\n"))));
                is_logged = true;
            }
        };
        let finished = batch::run(batch, &options, count, show).map_err(|error| match error {
            Error::Setting(invalid) => anyhow::Error::from(invalid),
            error => error.into(),
        })?;
        let elapsed = began.elapsed();
        drop(bar);
        let entry = finished.only.as_ref().filter(|_| !self.json);
        let printed = entry.map_or(Ok(()), |entry| T::write_entry(&mut io::stdout().lock(), entry));
        let printed = printed.and_then(|()| Ok(finished.tally.print(self.json)?));
        log_speed(T::NOUNS, finished.progress, steps, elapsed);
        if finished.was_interrupted() {
            let advice = match options.out {
                Some(_) => "add --resume to finish",
                None => "with --out a batch can be resumed",
            };
            let [done, planned] = [finished.progress.done, finished.progress.planned].map(grouped);
            if let Some(error) = finished.lost_bot {
                bail!("{error}\nStopped after {done} of {planned} {}; {advice}.", T::NOUNS[0]);
            }
            log(format_args!("Interrupted after {done} of {planned} {}; {advice}.", T::NOUNS[0]));
            process::exit(INTERRUPTED);
        }
        // These errors outrank a closed pipe in `printed`, so that `| head` does not hide them.
        if let Some(cause) = finished.tally.broken_bot().filter(|_| options.only.is_none()) {
            bail!(printable(&cause));
        }
        ensure!(!self.require_pass || finished.tally.has_passed(), "the batch did not pass");
        printed
    }
}

fn log_speed([items, steps]: [&str; 2], progress: Progress, step_count: u64, elapsed: Duration) {
    let seconds = elapsed.as_secs_f64();
    let rate = |count: u64| match count as f64 / seconds {
        slow if slow < 10.0 => format!("{slow:.2}"),
        quick => grouped(quick as u64),
    };
    if progress.resumed > 0 {
        log(format_args!("The resumed file had {} of the {items}.", grouped(progress.resumed)));
    } else if progress.done > 1 {
        let (item_rate, step_rate) = (rate(progress.done), rate(step_count));
        log(format_args!(
            "Took {seconds:.2} s: {item_rate} {items} a second, {step_rate} {steps} a second."
        ));
    }
}

/// A bar on standard error, drawn only if that is a terminal, and gone once it is dropped.
pub(crate) fn new_bar(items: &'static str, progress: Progress) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left");
    let bar = ProgressBar::new(progress.planned)
        .with_style(style.expect("the template is well formed"))
        .with_message(items)
        .with_position(progress.done)
        .with_finish(ProgressFinish::AndClear);
    bar.reset_eta();
    bar
}
