//! Playing a batch: on all cores, into a record, from where an earlier attempt stopped.

use std::num::NonZero;
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};
use std::thread;

use super::plan::{Batch, Error, Plan, Tally};
use super::threads::Threads;
use crate::bot::Stop;
use crate::record::{self, Entry, Header, Part, Problem, Reader, Writer};

/// How to play a batch. None of this changes the result of any game.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// How many games or runs to play at once; by default, one for each core.
    pub threads: Option<NonZero<usize>>,
    /// Which of them to play.
    pub part: Part,
    /// The record file to write.
    pub out: Option<PathBuf>,
    /// Whether to continue that file if it exists.
    pub resume: bool,
    /// Ends the batch early, with the results so far.
    pub stop: Stop,
}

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
    /// The one game or run of [`Part::Only`], in full.
    pub only: Option<T::Entry>,
}

impl<T: Tally> Finished<T> {
    /// Whether it was stopped with work left to do.
    pub fn was_interrupted(&self) -> bool {
        self.progress.done < self.progress.planned && !self.tally.is_settled()
    }
}

/// Plays a batch.
///
/// `on_row` sees each newly played row, in order, just after the tally has. `on_progress` is called
/// on the calling thread about twenty times a second, and may request the stop.
pub fn run<T: Tally>(
    batch: &impl Batch<Tally = T>,
    options: &Options,
    mut on_row: impl FnMut(&T, T::Row) + Send,
    mut on_progress: impl FnMut(Progress),
) -> Result<Finished<T>, Error> {
    let Range { start, end } = batch.plan().indices(options.part)?;
    let mut tally = T::new(Some(batch.plan()));
    let mut unplayed = start..end;
    let open = |path| open_record(path, batch.plan(), options, &mut tally, &mut unplayed);
    let mut writer = options.out.as_deref().map(open).transpose()?;
    let progress = Progress { done: 0, resumed: unplayed.start - start, planned: end - start };
    let mut done = progress.resumed;
    if tally.is_settled() {
        unplayed.end = unplayed.start;
    }

    let is_single = matches!(options.part, Part::Only(_));
    let recorded = is_single || writer.is_some();
    let unwanted = &Stop::new();
    let worker = || {
        let mut play = batch.worker(recorded, unwanted);
        // Entries become text here, so that all threads share that work too.
        move |index| play(index).map(|(row, entry)| (row, entry.map(|it| record::encode(&it))))
    };
    let mut lines = Vec::new();
    let take = |results: Vec<(T::Row, Option<Vec<u8>>)>| {
        lines.clear();
        for (row, line) in results {
            tally.add(&row);
            done += 1;
            on_row(&tally, row);
            if let Some(line) = line {
                lines.extend_from_slice(&line);
            }
            if tally.is_settled() {
                break;
            }
        }
        writer.as_mut().map_or(Ok(()), |writer| writer.write_lines(&lines))?;
        Ok(if tally.is_settled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    };
    let count = options.threads.or_else(|| thread::available_parallelism().ok());
    let threads = Threads { count: count.map_or(1, NonZero::get), stop: &options.stop, unwanted };
    let report = |due| on_progress(Progress { done: due - start, ..progress });
    let played: Result<(), Error> = threads.map_in_order(unplayed, worker, take, report);

    match (writer, &played) {
        (Some(writer), Ok(())) => writer.finish()?,
        (Some(writer), Err(_)) => writer.abandon(),
        (None, _) => {}
    }
    let only = is_single.then(|| serde_json::from_slice(&lines).ok()).flatten();
    played.map(|()| Finished { tally, progress: Progress { done, ..progress }, only })
}

/// The seed in the header of `path`, if that is a batch's record.
pub fn recorded_seed(path: &Path) -> Option<u64> {
    // Reading a pipe or a terminal would wait for ever.
    let reader = path.is_file().then(|| Reader::open(path))?.ok()?;
    reader.header().settings.as_ref()?["seed"].as_u64()
}

/// Opens the record, counts what it already holds, and takes that off `unplayed`.
fn open_record<T: Tally>(
    path: &Path,
    plan: &T::Plan,
    options: &Options,
    tally: &mut T,
    unplayed: &mut Range<u64>,
) -> Result<Writer<T::Entry>, record::Error> {
    let settings = serde_json::to_value(plan).expect("settings are plain data");
    let header = Header::new(T::Entry::GAME, options.part, Some(settings));
    Writer::open_with(path, &header, options.resume, |reader| {
        let replay = |entry| T::replay(Some(plan), entry).map_err(Problem::Replay);
        reader.scan(replay, |place, row| {
            let index = T::index(&row);
            if unplayed.next() != Some(index) {
                return Err(Problem::Misplaced(index).at(path, place.line));
            }
            tally.add(&row);
            Ok(())
        })
    })
}
