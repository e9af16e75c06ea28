//! The one boundary with the operating system: processes, pipes, signals, file locks, limits and
//! the sandbox.
//!
//! No other module names a file descriptor, a signal or a system call.

mod activity;
mod file;
mod limits;
mod process;
mod reaper;
mod sandbox;
mod signals;
mod stream;
#[cfg(target_os = "linux")]
mod supervisor;

pub(crate) use activity::{Activity, Usage};
pub use file::{Access, set_access, sync_folder, try_lock};
pub(crate) use file::{file_id, is_unlinked};
pub(crate) use limits::{allow_open_files, is_exhausted};
pub(crate) use process::Process;
pub use sandbox::{Cap, Limits, Output, Sandbox, SandboxError};
pub(crate) use signals::was_terminated;
pub use signals::{Signal, on_signals, survive_file_size_limit};
pub use stream::has_hung_up;
pub(crate) use stream::{Direction, Stream, set_backlog, wait_for_clients};
