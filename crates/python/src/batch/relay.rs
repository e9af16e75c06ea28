//! A batch whose games or runs are played elsewhere.
//!
//! Their results reach the tally, the record and the sequential test one by one and in order, as if
//! they had been played here. So a cluster gives the same figures as one process.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use maze_arena::batch::{Batch, Error, Played, Tally};
use maze_arena::bot::Stop;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use super::slice::{Divisible, Slice, json, unpack};
use crate::dispatcher::Dispatcher;

/// The Rust side of Python's `_job.Spread`, which submits slices to an executor.
#[derive(FromPyObject)]
pub(crate) struct Spread {
    shards: usize,
    longest: u64,
    submit: Py<PyAny>,
    take: Py<PyAny>,
}

/// Wraps `batch`, and fetches its results up to index `end` from workers. Run it on one thread.
pub(super) struct Relay<'a, B> {
    pub(super) batch: &'a B,
    pub(super) dispatcher: &'a Arc<Dispatcher>,
    pub(super) spread: Arc<Spread>,
    pub(super) end: u64,
}

impl<B: Divisible> Relay<'_, B> {
    /// The indices of each slice, from `start` on.
    fn slices(&self, start: u64) -> impl Iterator<Item = Range<u64>> {
        let length =
            (self.end - start).div_ceil(self.spread.shards as u64).min(self.spread.longest);
        let firsts = (start..self.end).step_by(length as usize);
        firsts.map(move |first| first..self.end.min(first + length))
    }

    fn submit(&self, indices: Range<u64>, recorded: bool) -> Option<()> {
        let slice = json(&Slice { input: self.batch.input(indices.clone()), indices, recorded });
        let spread = Arc::clone(&self.spread);
        let submit = move |py: Python<'_>| spread.submit.call1(py, (slice.as_bytes(),)).map(drop);
        self.dispatcher.ok_or_stop(self.dispatcher.call(move |py, _| submit(py))?)
    }

    /// The results of the oldest slice that is under way.
    fn take(&self) -> Option<VecDeque<Played<B::Tally>>> {
        let spread = Arc::clone(&self.spread);
        let packed = self.dispatcher.call(move |py, _| -> PyResult<PyBackedBytes> {
            Ok(spread.take.call0(py)?.extract(py)?)
        })?;
        self.dispatcher.ok_or_stop(packed.and_then(|packed| unpack(&packed)))
    }
}

impl<B: Divisible> Batch for Relay<'_, B> {
    type Tally = B::Tally;

    fn plan(&self) -> &<B::Tally as Tally>::Plan {
        self.batch.plan()
    }

    fn worker(
        &self,
        recorded: bool,
        _stop: &Stop,
    ) -> impl FnMut(u64) -> Result<Played<B::Tally>, Error> {
        let (mut fetched, mut unsent) = (VecDeque::<Played<B::Tally>>::new(), None);
        move |index| loop {
            match fetched.pop_front() {
                Some(played) if B::Tally::index(&played.0) == index => return Ok(played),
                // Skip a result that the resumed record already has.
                Some(_) => {}
                None => {
                    let room = if unsent.is_none() { self.spread.shards } else { 1 };
                    for indices in unsent.get_or_insert_with(|| self.slices(index)).take(room) {
                        self.submit(indices, recorded).ok_or(Error::Stopped)?;
                    }
                    fetched = self.take().filter(|it| !it.is_empty()).ok_or(Error::Stopped)?;
                }
            }
        }
    }
}
