//! The one boundary with the operating system: processes, pipes, signals, file locks, limits,
//! command lines and the sandbox.
//!
//! No other module names a file descriptor, a signal or a system call.

#[cfg_attr(windows, expect(dead_code, reason = "nothing is sampled there"))]
mod activity;
mod run;
mod sandbox;
mod stream;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod system;

use std::process::ExitStatus;
use std::time::Duration;

pub(crate) use activity::{Activity, Usage};
pub use run::{Output, SandboxError};
pub use sandbox::{Cap, Limits, Sandbox};
pub use stream::has_hung_up;
pub(crate) use stream::{Direction, listen};
pub use system::arguments::args_os;
pub(crate) use system::file::{
    file_id, is_regular, is_unlinked, open_to_append, replace, truncate,
};
pub use system::file::{set_access, sync_folder, try_lock};
pub(crate) use system::limits::{allow_open_files, is_exhausted};
pub(crate) use system::process::Process;
pub(crate) use system::signals::was_terminated;
pub use system::signals::{on_signals, survive_file_size_limit};
pub(crate) use system::stream::{Stream, wait_for_clients};
#[cfg(unix)]
pub use system::supervisor::set_supervisor_command;
pub use system::words::{quote, split};

/// How long after a first signal a second one ends the process at once.
const GRACE: Duration = Duration::from_secs(1);

/// How a process ended. The default is for one that still runs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct End {
    pub(crate) status: Option<ExitStatus>,
    /// The sandbox cap that it was killed for exceeding.
    pub(crate) cap: Option<Cap>,
    /// Whether its sandbox was killed from outside. The program has no way to do that.
    pub(crate) is_lost: bool,
}

/// A kind of signal that this process can handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// Ctrl-C, SIGTERM, or on Windows Ctrl-Break.
    Terminate,
    /// The terminal was closed, or its user pressed Ctrl-\.
    HangUp,
    /// The terminal changed its size. On Windows that is input, not a signal.
    Resize,
}

/// Who may use a file or a folder.
#[derive(Clone, Copy, Debug)]
pub enum Access {
    /// Only its owner.
    Owner,
    /// Anyone may read and run it, and its owner may write it.
    ReadByAll,
}
