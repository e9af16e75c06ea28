//! Playing a batch from a terminal: a progress bar, Ctrl-C, and the speed at the end.

use std::process;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use maze_arena::batch::{self, Batch, Error, Finished, Progress, Tally};
use signal_hook::consts::SIGXFSZ;

use super::options::BatchOptions;
use super::text::{grouped, printable};
use crate::arguments::usage_error;
use crate::remark::remark;
use crate::signals::stop_on_signals;

/// Work that is over sooner needs no progress bar.
const BAR_DELAY: Duration = Duration::from_millis(300);
/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// A batch that has been played.
pub(crate) struct Session<T: Tally> {
    pub(crate) finished: Finished<T>,
    /// What the items are called, and the steps within them: games and turns, or runs and moves.
    nouns: [&'static str; 2],
    steps: u64,
    elapsed: Duration,
    is_recorded: bool,
}

impl<T: Tally> Session<T> {
    pub(crate) fn play(
        batch: &impl Batch<Tally = T>,
        options: &BatchOptions,
        nouns: [&'static str; 2],
        steps_in: impl Fn(&T::Row) -> u32 + Sync,
    ) -> anyhow::Result<Self> {
        let options = options.for_runner(stop_on_signals()?);
        // With a handler, a limit on the size of files is an error like a full disk, not death.
        signal_hook::flag::register(SIGXFSZ, Arc::default())?;
        let (began, mut steps, mut bar) = (Instant::now(), 0, None);
        let (mishap, mut is_told) = (OnceLock::new(), false);
        let count = |tally: &T, row| {
            steps += u64::from(steps_in(&row));
            if let Some(message) = tally.mishap(&row) {
                mishap.get_or_init(|| message);
            }
        };
        let show = |progress: Progress| {
            if began.elapsed() < BAR_DELAY {
                return;
            }
            let bar = bar.get_or_insert_with(|| new_bar(nouns[0], progress));
            bar.set_position(progress.done);
            // A bot that stalls every time would keep its author waiting an hour for the table.
            if let Some(message) = mishap.get().filter(|_| !is_told) {
                let lines: Vec<_> = message.lines().map(printable).collect();
                let failure = format!("First failure: {}", lines.join("\n"));
                bar.suspend(|| {
                    remark(failure + "\nThe rest go on; Ctrl-C prints the table so far.");
                });
                is_told = true;
            }
        };
        let finished = batch::run(batch, &options, count, show).map_err(|error| match error {
            Error::NoSuchItem { .. } => usage_error(error),
            error => error.into(),
        })?;
        let is_recorded = options.out.is_some();
        Ok(Self { finished, nouns, steps, elapsed: began.elapsed(), is_recorded })
    }

    /// Says how fast it went, and ends the process if the batch was interrupted.
    pub(crate) fn end(self) {
        let ([items, steps], Progress { done, resumed, planned }) =
            (self.nouns, self.finished.progress);
        let seconds = self.elapsed.as_secs_f64();
        let rate = |count: u64| match count as f64 / seconds {
            slow if slow < 10.0 => format!("{slow:.2}"),
            quick => grouped(quick as u64),
        };
        if resumed > 0 {
            remark(format_args!("{} {items} came from the resumed file.", grouped(resumed)));
        }
        if done > resumed + 1 {
            let (item_rate, step_rate) = (rate(done - resumed), rate(self.steps));
            remark(format_args!(
                "Took {seconds:.2} s: {item_rate} {items} a second, {step_rate} {steps} a second."
            ));
        }
        if self.finished.was_interrupted() {
            let advice = if self.is_recorded {
                "add --resume to finish"
            } else {
                "with --out a batch can be resumed"
            };
            remark(format_args!(
                "Interrupted after {} of {} {items}; {advice}.",
                grouped(done),
                grouped(planned)
            ));
            process::exit(INTERRUPTED);
        }
    }
}

/// A bar on standard error, drawn only if that is a terminal, and gone once it is dropped.
fn new_bar(items: &'static str, progress: Progress) -> ProgressBar {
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
