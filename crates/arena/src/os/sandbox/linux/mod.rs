//! The sandbox on Linux.
//!
//! For each program, bubblewrap makes new namespaces and starts a supervisor as their first process.
//! The supervisor needs no capability. It confines the program further, and measures it.

mod bubblewrap;
mod child;
mod confine;
mod cores;
mod host;
mod seccomp;
mod usage;

pub(in crate::os) use bubblewrap::wrap;
pub(in crate::os) use confine::{confine, signal_all};
pub(in crate::os) use host::restrictions;
pub(in crate::os) use usage::exceeded;
