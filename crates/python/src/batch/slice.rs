//! What is sent to a worker, and what it sends back.

use std::ops::Range;

use maze_arena::batch::{Batch, Error};
use maze_arena::bot::Stop;
use maze_arena::labyrinth::batch::Match;
use maze_arena::mouse::batch::{RunSlice, Runs};
use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::errors::invalid;

/// Consecutive games or runs of a batch.
#[derive(Serialize, Deserialize)]
pub(super) struct Slice {
    pub(super) indices: Range<u64>,
    pub(super) recorded: bool,
    pub(super) input: Input,
}

/// What a worker needs besides the bots.
#[derive(Serialize, Deserialize)]
pub(super) enum Input {
    /// The plan of the match.
    Games(Map<String, Value>),
    Runs(Box<RunSlice>),
}

/// A batch that can be played in slices.
pub(super) trait Divisible: Batch {
    fn input(&self, indices: Range<u64>) -> Input;
}

impl Divisible for Match {
    fn input(&self, _indices: Range<u64>) -> Input {
        Input::Games(serde_json::from_str(&json(self.plan())).expect("a plan is an object"))
    }
}

impl Divisible for Runs {
    fn input(&self, indices: Range<u64>) -> Input {
        Input::Runs(Box::new(self.slice(indices)))
    }
}

/// Plays `indices`, and packs the results.
pub(super) fn play(
    batch: &impl Batch,
    indices: Range<u64>,
    recorded: bool,
    stop: &Stop,
) -> Result<Vec<u8>, Error> {
    let played = indices.take_while(|_| !stop.is_requested()).map(batch.worker(recorded, stop));
    Ok(json(&played.collect::<Result<Vec<_>, _>>()?).into_bytes())
}

pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it is plain data")
}

/// Reads what another process has sent.
pub(super) fn unpack<T: DeserializeOwned>(packed: &[u8]) -> PyResult<T> {
    serde_json::from_slice(packed).map_err(|error| {
        invalid(format!("{error}; install one version of maze_arena here and on every worker"))
    })
}
