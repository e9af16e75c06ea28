//! Named mazes, for environments and batches alike.

use std::ffi::CString;
use std::path::PathBuf;

use maze_arena::mouse::batch;
use maze_mouse::{Kind, Maze, Memory, Style};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;

use crate::allocate::check_memory;
use crate::errors::{from_load, invalid};

/// A pool of the largest mazes then takes about 7 GB.
const MAX_COUNT: u64 = 100_000;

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
        count: u64,
    ) -> PyResult<Self> {
        let style: Style = kind.parse().map_err(invalid)?;
        let side = size.unwrap_or(style.usual_side());
        if !(1..=MAX_COUNT).contains(&count) {
            return Err(invalid(format!("count must be from 1 to {MAX_COUNT}, not {count}")));
        }
        let sample = style.generate(side, seed, 0).map_err(invalid)?;
        check_memory("the mazes", count as usize * footprint(&sample))?;
        let mut named = Vec::new();
        for first in (0..count).step_by(256) {
            py.check_signals()?;
            py.detach(|| {
                (first..count.min(first + 256)).try_for_each(|index| {
                    let maze = style.generate(side, seed, index);
                    maze.map(|maze| named.push((format!("{style}-{index:03}"), maze)))
                })
            })
            .map_err(invalid)?;
        }
        Ok(Self(batch::Mazes::in_memory(named)))
    }

    fn __len__(&self) -> usize {
        self.0.named().len()
    }
}

/// An upper bound on the bytes of `maze`, and on those of a mouse in it: each has two maps.
pub(super) fn footprint(maze: &Maze) -> usize {
    let rows = maze.map().rows();
    let side = rows.len().max(rows.last().map_or(0, <[_]>::len)) + Memory::WINDOW;
    2 * side * side + 512
}
