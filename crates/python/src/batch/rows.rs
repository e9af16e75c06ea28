//! The results of a batch, as JSON for Python to read.

use maze_arena::batch::Tally;
use maze_arena::labyrinth::matches::Standings;
use maze_arena::mouse::batch::Scoreboard;
use pyo3::prelude::*;
use serde::Serialize;

/// What both games' tallies offer.
pub(super) trait Tabled: Tally<Row: Sync> + Sync + 'static {
    /// What `--json` prints.
    fn figures(&self) -> String;

    /// An array with an object for each of `rows`.
    fn table(&self, rows: &[Self::Row]) -> String;
}

impl Tabled for Scoreboard {
    fn figures(&self) -> String {
        json(&self.summary())
    }

    fn table(&self, rows: &[Self::Row]) -> String {
        json(&rows)
    }
}

impl Tabled for Standings {
    fn figures(&self) -> String {
        json(&self.summary())
    }

    fn table(&self, rows: &[Self::Row]) -> String {
        json(&rows.iter().map(|result| self.row(result)).collect::<Vec<_>>())
    }
}

pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("results are plain data")
}

/// The rows of a batch, kept small until they are asked for.
#[pyclass(frozen, module = "maze_arena._native")]
pub(crate) struct Rows(Box<dyn Fn() -> String + Send + Sync>);

impl Rows {
    pub(super) fn new<T: Tabled>(tally: T, rows: Vec<T::Row>) -> Self {
        Self(Box::new(move || tally.table(&rows)))
    }
}

#[pymethods]
impl Rows {
    fn to_json(&self, py: Python<'_>) -> String {
        py.detach(&self.0)
    }
}
