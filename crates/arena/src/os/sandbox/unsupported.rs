//! Stands in for the sandbox on systems that have none: nothing is started.

use std::io;
use std::process::Command;

use super::Sandbox;

pub(in crate::os) fn wrap(_: &Sandbox, _: &Command) -> io::Result<(Command, Command)> {
    Err(io::Error::other("this system is not Linux"))
}

#[cfg(unix)]
pub(in crate::os) fn confine(_: &mut Command, _: super::Limits) -> io::Result<()> {
    unreachable!("there is no sandbox")
}

#[cfg(unix)]
pub(in crate::os) fn exceeded(_: super::Limits) -> Option<super::Cap> {
    unreachable!("there is no sandbox")
}

#[cfg(unix)]
pub(in crate::os) fn signal_all(_: rustix::process::Signal) {}
