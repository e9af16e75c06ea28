//! Playing a batch: on all cores, into a record, from where an earlier attempt stopped.

use std::ops::{ControlFlow, Range};
use std::path::Path;

use super::error::Error;
use super::load::{Gap, Loader};
use super::options::Options;
use super::plan::{Batch, Plan, Tally};
use super::settings::InvalidSetting;
use super::threads::Threads;
use crate::bot::Stop;
use crate::record::{self, Entry, Header, Problem, Writer};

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
/// `on_row` sees each row, resumed or played, in order, just after the tally has. `on_progress` is
/// called on the calling thread about twenty times a second, and may request the stop.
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
    let mut tally = T::new(Some(batch.plan()));
    let mut unplayed = start..end;
    let header = Header::new(T::Entry::GAME, part, Some(serde_json::json!(batch.plan())));
    let resumed = |tally: &T, row| {
        unplayed.start += 1;
        on_row(tally, row);
    };
    let open = |path| open_record(path, &header, options.resume, &mut tally, resumed);
    let mut writer = options.out.as_deref().map(open).transpose()?;
    let progress = Progress { done: 0, resumed: unplayed.start - start, planned: end - start };
    let mut done = progress.resumed;
    if tally.is_settled() {
        unplayed.end = unplayed.start;
    }

    let is_single = options.only.is_some();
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
    let threads = Threads { count, stop: &options.stop, unwanted };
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

/// Opens the record, and makes `tally` that of the lines that it already holds.
fn open_record<T: Tally>(
    path: &Path,
    header: &Header,
    resume: bool,
    tally: &mut T,
    mut on_row: impl FnMut(&T, T::Row),
) -> Result<Writer<T::Entry>, record::Error> {
    Writer::open_with::<T::Plan>(path, header, resume, |reader| {
        let (mut loader, gaps) = (Loader::new(reader)?, &mut Vec::new());
        loader.read(
            reader,
            |_| (),
            |tally, _, row, ()| {
                on_row(tally, row);
                Ok::<_, record::Error>(())
            },
        )?;
        (*tally, *gaps) = loader.finish();
        gaps.iter().try_for_each(|gap| match gap {
            Gap::MissingBefore { line, .. } => {
                Err(Problem::Damaged("lines are missing before this one".into()).at(path, *line))
            }
            _ => Ok(()),
        })
    })
}
