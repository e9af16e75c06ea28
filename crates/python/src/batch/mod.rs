//! Batches, played here or fetched in slices from elsewhere.

mod job;
mod relay;
mod slice;

use std::path::PathBuf;
use std::sync::Arc;

use job::Job;
use maze_arena::batch::{self, Batch, Error, Options, Plan, Tally};
use maze_arena::mouse::batch::Runs;
use maze_arena::mouse::check;
use pyo3::prelude::*;
use relay::{Relay, Spread};
use slice::{Divisible, Input, Slice, json};

use crate::dispatcher::Dispatcher;
use crate::errors::from_batch;

/// The rows of a batch, which are serialized to JSON only on demand.
#[pyclass(frozen, module = "maze_arena._native")]
pub(crate) struct Rows(Box<dyn Fn() -> String + Send + Sync>);

#[pymethods]
impl Rows {
    fn to_json(&self, py: Python<'_>) -> String {
        py.detach(&self.0)
    }
}

/// Plays a batch, and returns its summary as JSON and its rows. With `spread`, workers play it.
#[pyfunction]
pub(crate) fn play(
    py: Python<'_>,
    job: Job<'_>,
    out: Option<PathBuf>,
    keep_rows: bool,
    spread: Option<Spread>,
) -> PyResult<(String, Rows)> {
    let dispatcher = &Dispatcher::new();
    let options = Options { out, stop: dispatcher.stop.clone(), ..job.settings()? };
    match &job.mazes {
        Some(mazes) => {
            let runs = job.runs(mazes, &options, dispatcher)?;
            play_batch(py, &job, &runs, options, keep_rows, spread, dispatcher)
        }
        None => {
            let games = job.games(&options, dispatcher)?;
            play_batch(py, &job, &games, options, keep_rows, spread, dispatcher)
        }
    }
}

fn play_batch(
    py: Python<'_>,
    job: &Job<'_>,
    batch: &impl Divisible<Tally: Sync + 'static>,
    options: Options,
    keep_rows: bool,
    spread: Option<Spread>,
    dispatcher: &Arc<Dispatcher>,
) -> PyResult<(String, Rows)> {
    job.check_names(&options, batch.plan())?;
    let played = dispatcher.run(py, &job.check, || match spread {
        Some(spread) => {
            let end = batch.plan().indices(options.part()?)?.end;
            let relay = Relay { batch, dispatcher, spread: Arc::new(spread), end };
            tabulate(&relay, &Options { threads: Some(1), ..options }, keep_rows)
        }
        None => tabulate(batch, &options, keep_rows),
    });
    played?.map_err(from_batch)
}

fn tabulate<T: Tally + Sync + 'static>(
    batch: &impl Batch<Tally = T>,
    options: &Options,
    keep_rows: bool,
) -> Result<(String, Rows), Error> {
    let mut rows = Vec::new();
    let batch::Finished { tally, lost_bot, .. } =
        batch::run(batch, options, |_, row| rows.extend(keep_rows.then_some(row)), drop)?;
    if let Some(error) = lost_bot {
        return Err(error.into());
    }
    let figures = json(&tally.summary());
    let table = move || json(&rows.iter().map(|row| tally.row(row)).collect::<Vec<_>>());
    Ok((figures, Rows(Box::new(table))))
}

/// Whether any of the job's bots is written for wall mazes.
#[pyfunction]
pub(crate) fn needs_walls(py: Python<'_>, job: Job<'_>) -> PyResult<bool> {
    let dispatcher = &Dispatcher::new();
    let (bots, config) = (job.explorers(dispatcher)?, job.settings()?);
    let needs_walls = |bot| check::needs_walls(bot, &config, &dispatcher.stop);
    dispatcher.run(py, &job.check, || bots.iter().any(needs_walls))
}

/// Plays a slice that [`play`] gave to its `spread`, on one thread, and packs the results.
#[pyfunction]
pub(crate) fn play_slice(py: Python<'_>, mut job: Job<'_>, slice: &[u8]) -> PyResult<Vec<u8>> {
    let dispatcher = &Dispatcher::new();
    let Slice { indices, recorded, input } = slice::unpack(slice)?;
    let stop = &dispatcher.stop;
    let packed = match input {
        Input::Games(plan) => {
            job.settings = plan;
            let games = job.games(&job.settings()?, dispatcher)?;
            dispatcher.run(py, &job.check, || slice::play(&games, indices, recorded, stop))
        }
        Input::Runs(runs) => {
            let runs = Runs::from_slice(job.explorers(dispatcher)?, *runs);
            dispatcher.run(py, &job.check, || slice::play(&runs, indices, recorded, stop))
        }
    };
    packed?.map_err(from_batch)
}
