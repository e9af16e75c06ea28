//! Batches, played here or fetched in slices from elsewhere.

mod job;
mod relay;
mod rows;

use std::num::NonZero;
use std::ops::Range;
use std::path::PathBuf;

use job::{Job, with_batch};
use maze_arena::batch::{self, Batch, Error, Options, Plan, Report};
use maze_arena::record::Part;
use pyo3::prelude::*;
use relay::Relay;
pub(crate) use rows::Rows;
use rows::Tabled;

use crate::dispatcher::Dispatcher;
use crate::errors::{from_batch, invalid};

/// How to play a batch: `_batch.How`.
#[derive(FromPyObject)]
pub(crate) struct How {
    threads: Option<NonZero<usize>>,
    shard: Option<String>,
    only: Option<u64>,
    out: Option<PathBuf>,
    resume: bool,
    keep_rows: bool,
}

/// Plays a batch, and gives its figures as JSON and its rows.
///
/// With `fetch`, nothing is played here: `fetch(start, end, recorded)` gives the next
/// [`play_slice`] of those indices.
#[pyfunction]
pub(crate) fn play(
    py: Python<'_>,
    job: Job<'_>,
    how: How,
    fetch: Option<Py<PyAny>>,
) -> PyResult<(String, Rows)> {
    let dispatcher = Dispatcher::new();
    let part = match (&how.shard, how.only) {
        (Some(shard), _) => Part::Shard(shard.parse().map_err(invalid)?),
        (None, only) => only.map_or(Part::Whole, Part::Only),
    };
    let threads = if fetch.is_some() { Some(NonZero::<usize>::MIN) } else { how.threads };
    let options =
        Options { threads, part, out: how.out, resume: how.resume, stop: dispatcher.stop.clone() };
    let played =
        with_batch!(job, &dispatcher, |batch| dispatcher.run(py, &job.check, || match fetch {
            Some(fetch) => {
                let end = batch.plan().indices(part)?.end;
                tabulate(&Relay::new(&batch, &dispatcher, fetch, end), &options, how.keep_rows)
            }
            None => tabulate(&batch, &options, how.keep_rows),
        }));
    played?.map_err(from_batch)
}

fn tabulate<T: Tabled>(
    batch: &impl Batch<Tally = T>,
    options: &Options,
    keep_rows: bool,
) -> Result<(String, Rows), Error> {
    let mut rows = Vec::new();
    let finished =
        batch::run(batch, options, |_, row| rows.extend(keep_rows.then_some(row)), drop)?;
    let lacks_rows = keep_rows && finished.progress.resumed > 0 && !finished.was_interrupted();
    if let Some(record) = options.out.as_ref().filter(|_| lacks_rows) {
        rows.clear();
        Report::open(record, &[])?.tally(|_: &T, row| {
            rows.push(row);
            Ok::<_, Error>(())
        })?;
    }
    Ok((finished.tally.figures(), Rows::new(finished.tally, rows)))
}

/// Plays the indices from `start` to `end` on one thread, for the `fetch` of [`play`].
#[pyfunction]
pub(crate) fn play_slice(
    py: Python<'_>,
    job: Job<'_>,
    start: u64,
    end: u64,
    recorded: bool,
) -> PyResult<Vec<u8>> {
    let dispatcher = Dispatcher::new();
    let indices = Range { start, end };
    let packed = with_batch!(job, &dispatcher, |batch| dispatcher
        .run(py, &job.check, || relay::pack(&batch, indices, recorded, &dispatcher.stop)));
    packed?.map_err(from_batch)
}

/// The seed in the header of a batch's record, if `path` is one.
#[pyfunction]
pub(crate) fn recorded_seed(path: PathBuf) -> Option<u64> {
    batch::recorded_seed(&path)
}
