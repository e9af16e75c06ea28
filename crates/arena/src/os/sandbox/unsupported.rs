//! Stands in for the sandbox on systems that have none: nothing is started.

use std::io;
use std::process::{Command, ExitStatus};

use super::{Cap, Pipes, Sandbox};

/// Does nothing, since this system has no sandbox.
pub fn become_launcher_if_asked() {}

#[derive(Debug)]
pub(crate) enum Sandboxed {}

impl Sandboxed {
    pub(crate) fn start(_: &Sandbox, _: &Command, _: Pipes) -> io::Result<Self> {
        Err(unsupported())
    }

    #[cfg(unix)]
    pub(crate) fn id(&self) -> u32 {
        match *self {}
    }

    pub(crate) fn status(&self) -> Option<ExitStatus> {
        match *self {}
    }

    pub(crate) fn exceeded(&self) -> Option<Cap> {
        match *self {}
    }

    pub(crate) fn is_lost(&self) -> bool {
        match *self {}
    }

    pub(crate) fn check_output(&self, _: u64) {
        match *self {}
    }

    pub(crate) fn kill(&self) {
        match *self {}
    }
}

pub(in crate::os) fn unsupported() -> io::Error {
    io::Error::other("this system is not Linux")
}
