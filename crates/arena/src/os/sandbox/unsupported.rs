//! Stands in for the sandbox on systems that have none: nothing is started.

use std::io;
use std::process::Command;

use super::{Confinement, Sandbox};

pub(in crate::os) fn wrap(_: &Sandbox, _: &Command) -> io::Result<(Command, Command, Confinement)> {
    Err(io::Error::other("this system is not Linux"))
}

pub(in crate::os) fn restrictions() -> Vec<String> {
    Vec::new()
}

#[cfg(unix)]
pub(in crate::os) fn confine(_: &mut Command, _: Confinement) -> io::Result<()> {
    unreachable!("there is no sandbox")
}

#[cfg(unix)]
pub(in crate::os) fn exceeded(_: super::Limits) -> Option<super::Cap> {
    unreachable!("there is no sandbox")
}

#[cfg(unix)]
pub(in crate::os) fn signal_all(_: rustix::process::Signal) {}
