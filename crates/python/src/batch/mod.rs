//! Batches, played here or fetched in slices from elsewhere.

mod job;
mod relay;

use std::path::PathBuf;

use job::{Job, with_batch};
use maze_arena::batch::{self, Batch, Error, Options, Plan, Tally};
use pyo3::prelude::*;
use relay::{Relay, json};

use crate::dispatcher::Dispatcher;
use crate::errors::from_batch;

/// The rows of a batch, kept small until they are asked for.
#[pyclass(frozen, module = "maze_arena._native")]
pub(crate) struct Rows(Box<dyn Fn() -> String + Send + Sync>);

#[pymethods]
impl Rows {
    fn to_json(&self, py: Python<'_>) -> String {
        py.detach(&self.0)
    }
}

/// Plays a batch, and gives its figures as JSON and its rows.
///
/// With `fetch`, nothing is played here: `fetch(settings, start, end, recorded)` gives the next
/// [`play_slice`] of those indices.
#[pyfunction]
pub(crate) fn play(
    py: Python<'_>,
    job: Job<'_>,
    out: Option<PathBuf>,
    keep_rows: bool,
    fetch: Option<Py<PyAny>>,
) -> PyResult<(String, Rows)> {
    let dispatcher = Dispatcher::new();
    let mut options = Options { out, stop: dispatcher.stop.clone(), ..job.settings()? };
    options.threads = fetch.as_ref().map_or(options.threads, |_| Some(1));
    let played = with_batch!(job, &options, &dispatcher, |batch| {
        job.check_names(&options, batch.plan())?;
        dispatcher.run(py, &job.check, || match fetch {
            Some(fetch) => {
                let end = batch.plan().indices(options.part()?)?.end;
                tabulate(&Relay::new(&batch, &dispatcher, fetch, end), &options, keep_rows)
            }
            None => tabulate(&batch, &options, keep_rows),
        })
    });
    played?.map_err(from_batch)
}

fn tabulate<T: Tally + Sync + 'static>(
    batch: &impl Batch<Tally = T>,
    options: &Options,
    keep_rows: bool,
) -> Result<(String, Rows), Error> {
    let mut rows = Vec::new();
    let tally =
        batch::run(batch, options, |_, row| rows.extend(keep_rows.then_some(row)), drop)?.tally;
    let figures = json(&tally.summary());
    let table = move || json(&rows.iter().map(|row| tally.row(row)).collect::<Vec<_>>());
    Ok((figures, Rows(Box::new(table))))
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
    let packed = with_batch!(job, &job.settings()?, &dispatcher, |batch| {
        dispatcher
            .run(py, &job.check, || relay::pack(&batch, start..end, recorded, &dispatcher.stop))
    });
    packed?.map_err(from_batch)
}
