//! A batch whose games or runs are played elsewhere.
//!
//! Their results meet the tally, the record and the sequential test one by one and in order, as
//! if they had been played here. That is why a cluster gives the figures of one process.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use maze_arena::batch::{Batch, Error, Played, Tally};
use maze_arena::bot::Stop;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use serde::Serialize;

use crate::dispatcher::Dispatcher;
use crate::errors::invalid;

pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("results are plain data")
}

/// Plays `indices`, and packs the results for a [`Relay`].
pub(super) fn pack(
    batch: &impl Batch,
    indices: Range<u64>,
    recorded: bool,
    stop: &Stop,
) -> Result<Vec<u8>, Error> {
    let played = indices.take_while(|_| !stop.is_requested()).map(batch.worker(recorded, stop));
    Ok(json(&played.collect::<Result<Vec<_>, _>>()?).into_bytes())
}

/// Stands in for `batch`. It must be run on one thread.
pub(super) struct Relay<'a, B> {
    batch: &'a B,
    dispatcher: &'a Arc<Dispatcher>,
    fetch: Arc<Py<PyAny>>,
    end: u64,
}

impl<'a, B: Batch> Relay<'a, B> {
    pub(super) fn new(
        batch: &'a B,
        dispatcher: &'a Arc<Dispatcher>,
        fetch: Py<PyAny>,
        end: u64,
    ) -> Self {
        Self { batch, dispatcher, fetch: Arc::new(fetch), end }
    }

    fn slice(&self, start: u64, recorded: bool) -> Option<VecDeque<Played<B::Tally>>> {
        let (fetch, plan, end) = (Arc::clone(&self.fetch), json(self.plan()), self.end);
        let packed = self.dispatcher.call(move |py, _| -> PyResult<PyBackedBytes> {
            Ok(fetch.call1(py, (plan, start, end, recorded))?.extract(py)?)
        })?;
        let unpack = |packed: PyBackedBytes| {
            serde_json::from_slice(&packed).map_err(|error| {
                invalid(format!("{error}; install this version of maze_arena on every worker"))
            })
        };
        self.dispatcher.ok_or_stop(packed.and_then(unpack))
    }
}

impl<B: Batch> Batch for Relay<'_, B> {
    type Tally = B::Tally;

    fn plan(&self) -> &<B::Tally as Tally>::Plan {
        self.batch.plan()
    }

    fn worker(
        &self,
        recorded: bool,
        _stop: &Stop,
    ) -> impl FnMut(u64) -> Result<Played<B::Tally>, Error> {
        let mut fetched = VecDeque::<Played<B::Tally>>::new();
        move |index| loop {
            match fetched.pop_front() {
                Some(played) if B::Tally::index(&played.0) == index => return Ok(played),
                // The resumed record has this one already.
                Some(_) => {}
                None => {
                    fetched = self
                        .slice(index, recorded)
                        .filter(|it| !it.is_empty())
                        .ok_or(Error::Stopped)?;
                }
            }
        }
    }
}
