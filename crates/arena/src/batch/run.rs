//! Playing a batch: on all cores, into a record, from where an earlier attempt stopped.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};

use super::error::Error;
use super::options::Options;
use super::plan::{Batch, Plan, Tally};
use super::recorder::{Recorder, Resumed};
use super::settings::InvalidSetting;
use super::threads::{Sink, Threads};
use crate::bot::{StartError, Stop};
use crate::record;

/// How far a batch has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The games or runs that are counted.
    pub done: u64,
    /// Those of them that came from the resumed file.
    pub resumed: u64,
    /// How many there are in the part being played.
    pub planned: u64,
}

/// The end of a batch.
pub struct Finished<T: Tally> {
    /// The results.
    pub tally: T,
    /// How far it came.
    pub progress: Progress,
    /// The one game or run of [`Options::only`], in full.
    pub only: Option<T::Entry>,
    /// Why it ended early, if a bot was lost after some results, as when a board's cable is pulled.
    pub lost_bot: Option<StartError>,
}

impl<T: Tally> Finished<T> {
    /// Whether it was stopped with work left to do.
    pub fn was_interrupted(&self) -> bool {
        self.progress.done < self.progress.planned && !self.tally.is_settled()
    }
}

/// Plays a batch.
///
/// `on_row` gets each row, resumed or played, in order, just after the tally has counted it.
/// `on_progress` runs on the calling thread about twenty times a second, and may request a stop.
pub fn run<T: Tally>(
    batch: &impl Batch<Tally = T>,
    options: &Options,
    mut on_row: impl FnMut(&T, T::Row) + Send,
    mut on_progress: impl FnMut(Progress),
) -> Result<Finished<T>, Error> {
    let (part, count) = (options.part()?, options.thread_count()?);
    if options.resume && options.out.is_none() {
        return Err(InvalidSetting::new("`resume` needs the record to continue; give `out`").into());
    }
    let Range { start, end } = batch.plan().indices(part)?;
    let (recorder, Resumed { tally, counted, mut later, .. }) = match &options.out {
        Some(path) => Recorder::open(path, batch.plan(), part, options, &mut on_row)
            .map(|(it, resumed)| (Some(it), resumed))?,
        None => (None, Resumed::nothing(batch.plan())),
    };
    let (resumed, planned) = (counted + later.len() as u64, end - start);
    let unplayed = start + counted..if tally.is_settled() { start + counted } else { end };

    let recorded = options.only.is_some() || recorder.is_some();
    let unwanted = &Stop::new();
    let worker = || {
        let (mut play, later) = (batch.worker(recorded, unwanted), &later);
        move |index| match later.get(&index) {
            Some(row) => Ok((row.clone(), None)),
            // Entries become text here, so that all threads share that work too.
            None => play(index).map(|(row, entry)| (row, entry.map(|it| record::encode(&it)))),
        }
    };
    let mut counter = Counter { tally, done: counted, on_row, recorder, lines: Vec::new() };
    let threads = Threads { count, stop: &options.stop, unwanted };
    let report = |due| on_progress(Progress { done: due - start, resumed, planned });
    let (mut played, waiting) = threads.map_in_order(unplayed, worker, &mut counter, report);
    // A batch that is settled early ends there, whatever later games have finished.
    let end = if counter.tally.is_settled() { start + counter.done } else { end };

    // Results that wait behind an unfinished game are kept. A resume plays the missing games.
    let uncounted = later.split_off(&(start + counter.done));
    let mut rest: BTreeMap<_, _> =
        uncounted.into_iter().map(|(index, row)| (index, (row, None))).collect();
    rest.extend(waiting.into_iter().map(|result| (T::index(&result.0), result)));
    if !rest.is_empty() && !matches!(played, Err(Error::Record(_))) {
        played = played.and(counter.take(rest.into_values().collect()).map(drop));
    }

    let Counter { tally, done, recorder, lines, .. } = counter;
    match (recorder, &played) {
        (Some(recorder), Ok(())) => recorder.finish(end)?,
        (Some(recorder), Err(_)) => recorder.abandon(),
        (None, _) => {}
    }
    let only = options.only.and_then(|_| serde_json::from_slice(&lines).ok());
    let lost_bot = match played {
        Err(Error::Start(error)) if done >= resumed + batch.plan().stride() => Some(error),
        played => played.map(|()| None)?,
    };
    Ok(Finished { tally, progress: Progress { done, resumed, planned }, only, lost_bot })
}

/// Takes a batch's results in order, for its tally and its record.
struct Counter<'a, T: Tally, OnRow> {
    tally: T,
    done: u64,
    on_row: OnRow,
    recorder: Option<Recorder<'a, T>>,
    /// The record lines of the latest call to `take`.
    lines: Vec<u8>,
}

/// A row, and its line if that has yet to be recorded.
type Outcome<T> = (<T as Tally>::Row, Option<Vec<u8>>);

impl<T: Tally, OnRow: FnMut(&T, T::Row) + Send> Sink<Outcome<T>, Error> for Counter<'_, T, OnRow> {
    /// Counts the rows, and records the lines not yet written. Breaks once the tally is settled.
    fn take(&mut self, results: Vec<Outcome<T>>) -> Result<ControlFlow<()>, Error> {
        self.lines.clear();
        for (row, line) in results {
            if self.tally.is_settled() {
                break;
            }
            self.tally.add(&row);
            self.done += 1;
            (self.on_row)(&self.tally, row);
            self.lines.extend_from_slice(&line.unwrap_or_default());
        }
        if let Some(recorder) = self.recorder.as_mut().filter(|_| !self.lines.is_empty()) {
            recorder.write(&self.lines)?;
        }
        Ok(if self.tally.is_settled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    /// Records lines ahead of their turn, so that a crash does not lose them.
    fn preview(&mut self, results: &mut [Outcome<T>]) -> Result<(), Error> {
        if let Some(recorder) = self.recorder.as_mut().filter(|it| it.can_sort()) {
            for line in results.iter_mut().filter_map(|(_, line)| line.take()) {
                recorder.write_early(&line)?;
            }
        }
        Ok(())
    }
}
