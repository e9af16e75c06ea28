//! The sandbox on Linux.
//!
//! bubblewrap takes ten times as long to start as a small bot does. So it starts a [`launcher`],
//! which is this program again, and that serves one sandbox after another. bubblewrap keeps the
//! launcher from the machine's files, network and processes. The launcher gives each program new
//! process and mount namespaces, and an [`init`] that mounts its own `/bot`, `/tmp` and `/proc`.

mod bubblewrap;
mod child;
mod init;
mod launcher;
mod message;
mod sandboxed;
mod seccomp;
mod usage;

pub use launcher::become_launcher_if_asked;
pub(crate) use sandboxed::Sandboxed;
