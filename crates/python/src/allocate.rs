//! Large allocations that raise `MemoryError`, where Rust's own would abort the interpreter.

use std::hint::black_box;

use numpy::{Element, PyArrayDyn};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

/// Checks that `bytes` can be allocated for `what`, before it allocates them in small pieces.
pub(crate) fn check_memory(what: &str, bytes: usize) -> PyResult<()> {
    // The margin is for the allocator's own records, and for small allocations meanwhile.
    let (mut block, bytes) = (Vec::<u8>::new(), bytes.saturating_add(bytes / 16 + (1 << 20)));
    black_box(&mut block).try_reserve_exact(bytes).map_err(|_| {
        let megabytes = bytes >> 20;
        PyMemoryError::new_err(format!("{what} need {megabytes} MB; use fewer or smaller ones"))
    })
}

/// `numpy.empty`. The caller writes every element.
pub(crate) fn empty<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    Ok(EMPTY.import(py, "numpy", "empty")?.call1((shape, T::get_dtype(py)))?.cast_into()?)
}
