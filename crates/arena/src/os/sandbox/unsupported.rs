//! Stands in for the sandbox on systems that have none: nothing is started.

use std::io;
use std::process::Command;

use super::{Cap, Sandbox};

#[derive(Debug)]
pub(crate) enum Monitor {}

impl Monitor {
    #[cfg(unix)]
    pub(crate) fn init(&self) -> u32 {
        match *self {}
    }

    pub(crate) fn exceeded(&self) -> Option<Cap> {
        match *self {}
    }

    pub(crate) fn check_output(&self, _: u64) {
        match *self {}
    }
}

pub(crate) fn spawn<T>(
    _: &Sandbox,
    _: &Command,
    _: impl FnOnce(&mut Command) -> io::Result<T>,
) -> io::Result<(T, Monitor)> {
    Err(io::Error::other("this system is not Linux"))
}
