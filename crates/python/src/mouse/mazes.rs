//! Named mazes, for environments and batches alike.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::path::PathBuf;

use maze_arena::mouse::batch;
use maze_mouse::{Kind, Maze, Memory, Style};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::{PyRange, PySlice};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::content;
use crate::allocate::check_memory;
use crate::errors::{from_load, invalid};

/// The limit on generated mazes. This many of the largest size take about 7 GB.
const MAX_COUNT: usize = 100_000;

/// Mazes in a fixed order. A pickle holds the mazes themselves, so it needs no files.
#[pyclass(frozen, module = "maze_arena._native")]
pub(crate) struct Mazes(pub(crate) batch::Mazes);

#[pymethods]
impl Mazes {
    #[new]
    fn from_json(json: &str) -> PyResult<Self> {
        Ok(Self(batch::Mazes::in_memory(serde_json::from_str(json).map_err(invalid)?)))
    }

    fn __getnewargs__(&self) -> PyResult<(String,)> {
        Ok((serde_json::to_string(self.0.named()).map_err(invalid)?,))
    }

    #[staticmethod]
    fn standard(py: Python<'_>, suite: &str) -> PyResult<Self> {
        let kind = match suite {
            "blocks" => Kind::Blocks,
            "walls" => Kind::Walls,
            _ => return Err(invalid(format!("no suite is called {suite:?}; use blocks or walls"))),
        };
        Ok(Self(py.detach(|| batch::Mazes::standard(kind))))
    }

    #[staticmethod]
    #[pyo3(signature = (paths, threads = None))]
    fn load(py: Python<'_>, paths: Vec<PathBuf>, threads: Option<usize>) -> PyResult<Self> {
        let mut skipped = Vec::new();
        let mazes = py.detach(|| batch::Mazes::load(&paths, threads, |error| skipped.push(error)));
        let named = mazes.iter().flat_map(batch::Mazes::named);
        let warnings =
            named.filter_map(|(name, maze)| Some(format!("{name}: {}", maze.warning()?)));
        for warning in skipped.iter().map(|error| format!("skipped {error}")).chain(warnings) {
            let message = CString::new(warning)?;
            PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 3)?;
        }
        Ok(Self(mazes.map_err(from_load)?))
    }

    #[staticmethod]
    fn generate(
        py: Python<'_>,
        kind: &str,
        size: Option<u8>,
        seed: u64,
        count: usize,
        skips_suite: bool,
    ) -> PyResult<Self> {
        let style: Style = kind.parse().map_err(invalid)?;
        let side = size.unwrap_or(style.usual_side());
        if !(1..=MAX_COUNT).contains(&count) {
            return Err(invalid(format!("count must be from 1 to {MAX_COUNT}, not {count}")));
        }
        let sample = style.generate(side, seed, 0).map_err(invalid)?;
        check_memory("the mazes", count * footprint(&sample))?;
        let all = (0..).map(|index| {
            let maze = style.generate(side, seed, index).expect("the sample had this side");
            (format!("{style}-{index:03}"), maze)
        });
        let mut wanted = all.filter(|(_, maze)| !(skips_suite && is_in_suite(maze))).take(count);
        let mut named = Vec::new();
        while named.len() < count {
            py.check_signals()?;
            py.detach(|| named.extend(wanted.by_ref().take(256)));
        }
        Ok(Self(batch::Mazes::in_memory(named)))
    }

    #[getter]
    fn names(&self) -> Vec<&str> {
        self.0.named().iter().map(|(name, _)| name.as_str()).collect()
    }

    /// The number of cells in the largest maze.
    #[getter]
    fn most_cells(&self) -> usize {
        self.0.named().iter().map(|(_, maze)| maze.map().area()).max().unwrap_or(0)
    }

    /// How many of them are in a standard suite.
    fn count_in_suite(&self) -> usize {
        self.0.named().iter().filter(|(_, maze)| is_in_suite(maze)).count()
    }

    /// Mazes to train on, and about the share `test` to test on, shuffled and without repeats.
    #[pyo3(signature = (test = 0.2, salt = 0))]
    fn split(&self, test: f64, salt: u64) -> PyResult<(Self, Self)> {
        if !(0.0..=1.0).contains(&test) {
            return Err(invalid(format!("test must be a share from 0 to 1, not {test}")));
        }
        let mut parts = [BTreeMap::new(), BTreeMap::new()];
        for entry in self.0.named() {
            let hash = content::hash(&entry.1);
            let draw = xxh3_64_with_seed(&hash.to_le_bytes(), salt);
            let is_test = (draw as f64) < test * u64::MAX as f64 || content::is_in_suite(hash);
            parts[usize::from(is_test)].entry(draw).or_insert_with(|| entry.clone());
        }
        if test > 0.0 && test < 1.0 && parts.iter().any(BTreeMap::is_empty) {
            let advice = "give more mazes, other than a standard suite's, which are all for the \
                          test; to divide a part of a split again, give another salt=";
            return Err(invalid(format!("one part of this split would be empty; {advice}")));
        }
        Ok(parts.map(|part| Self(batch::Mazes::in_memory(part.into_values().collect()))).into())
    }

    fn __len__(&self) -> usize {
        self.0.named().len()
    }

    fn __getitem__(&self, key: &Bound<'_, PyAny>) -> PyResult<Self> {
        let named = self.0.named();
        let chosen = PyRange::new(key.py(), 0, named.len() as isize)?.get_item(key)?;
        let indices: Vec<usize> = if key.is_instance_of::<PySlice>() {
            chosen.extract()?
        } else {
            vec![chosen.extract()?]
        };
        Ok(Self(batch::Mazes::in_memory(indices.iter().map(|&it| named[it].clone()).collect())))
    }

    fn __add__(&self, other: &Self) -> Self {
        Self(batch::Mazes::in_memory([self.0.named(), other.0.named()].concat()))
    }
}

fn is_in_suite(maze: &Maze) -> bool {
    content::is_in_suite(content::hash(maze))
}

/// An upper bound on the bytes of `maze`, and on those of a mouse in it: each has two maps.
pub(super) fn footprint(maze: &Maze) -> usize {
    let rows = maze.map().rows();
    let side = rows.len().max(rows.last().map_or(0, <[_]>::len)) + Memory::WINDOW;
    2 * side * side + 512
}
