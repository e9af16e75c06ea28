//! Rust errors as Python exceptions.

use std::fmt::Display;
use std::io;

use maze_arena::batch;
use maze_mouse::LoadError;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

pyo3::import_exception!(gymnasium.error, ResetNeeded);

pub(crate) fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub(crate) fn reset_needed() -> PyErr {
    ResetNeeded::new_err("no episode is under way; call reset() first")
}

pub(crate) fn from_load(error: LoadError) -> PyErr {
    match &error {
        LoadError::Unreadable { cause, .. } => {
            io::Error::new(cause.kind(), error.to_string()).into()
        }
        _ => invalid(error),
    }
}

pub(crate) fn from_batch(error: impl Into<batch::Error>) -> PyErr {
    let error = error.into();
    match error {
        batch::Error::Record(_) | batch::Error::Start(_) | batch::Error::Thread(_) => {
            PyOSError::new_err(error.to_string())
        }
        _ => invalid(error),
    }
}
