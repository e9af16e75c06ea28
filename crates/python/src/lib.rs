//! `maze_arena._native`: the games and their batches, for the Python package beside this crate.
//!
//! ```python
//! import maze_arena
//!
//! print(maze_arena.match(["euclid", "riemann"], games=100, seed=1)["bots"][0]["score"])
//! ```

mod allocate;
mod batch;
mod dispatcher;
mod errors;
mod labyrinth;
mod mouse;
mod seeds;
mod threads;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::batch::{Rows, needs_walls, play, play_slice};
    #[pymodule_export]
    use crate::labyrinth::{LabyrinthEnvs, PyGame, PyState};
    #[pymodule_export]
    use crate::mouse::{MazeEnvs, Mazes, PyOutsideView, PyView, load_contest};

    #[pymodule_export]
    const ACTIONS_PER_CELL: u32 = crate::mouse::ACTIONS_PER_CELL;

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    /// A bot's supervisor is a new interpreter that loads this library and nothing else.
    #[cfg(unix)]
    #[pymodule_init]
    fn init(module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        use pyo3::prelude::*;

        const LOAD: &str = "import sys; from importlib.machinery import *; \
            ExtensionFileLoader('', '').create_module(ModuleSpec('_native', None, origin=sys.argv[1]))";
        let python = module.py().import("sys")?.getattr("executable")?.extract::<Option<_>>()?;
        let mut arguments = ["-I", "-S", "-c", LOAD].map(Into::into).to_vec();
        arguments.push(module.getattr("__file__")?.extract()?);
        maze_arena::os::set_supervisor_command(python.unwrap_or_default(), arguments);
        Ok(())
    }
}
