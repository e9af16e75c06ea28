//! Running a stranger's program where it can reach nothing but its own folder.

mod limits;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "unsupported.rs")]
mod system;

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use limits::{Cap, Limits};
pub(super) use system::*;

/// Where a sandboxed command's program is looked for.
const PATH: &str = "/usr/local/bin:/usr/bin:/bin";

/// What a program is confined to: the machine's `/usr` and its own folder as `/bot`, both
/// read-only, and an empty `/tmp`. It has no network, and sees no other process.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sandbox {
    /// How much it may use.
    pub limits: Limits,
    /// Further files and folders that it may read, such as a compiler's or a virtual environment.
    /// Each is given by its absolute path, and has the same path in the sandbox.
    pub shown: Vec<PathBuf>,
    /// Folders that it may not read even if they are under `/usr` or a shown folder, by canonical
    /// path.
    pub hidden: Vec<PathBuf>,
}

/// The limits that the supervisor in a sandbox enforces on its program.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Confinement {
    pub(super) limits: Limits,
    /// The one core that it runs on.
    core: usize,
    /// The core counts as taken while this is held.
    #[serde(skip)]
    _lease: Arc<usize>,
    /// Whether it may connect to Unix sockets, since the only ones that it can see are its own.
    may_connect: bool,
}

impl Sandbox {
    /// A sandbox with no extra folders shown or hidden.
    pub fn new(limits: Limits) -> Self {
        Self { limits, shown: Vec::new(), hidden: Vec::new() }
    }

    /// Whether a sandboxed command can name `program`.
    pub fn has_program(program: &str) -> bool {
        let mut paths = PATH.split(':').flat_map(|it| Path::new(it).join(program).canonicalize());
        paths.any(|path| path.starts_with("/usr") || path.starts_with("/bin"))
    }
}

/// Says what to do about a `command` that did not start in its sandbox.
#[cfg_attr(windows, expect(dead_code))]
pub(super) fn explain(command: &Command, cause: &io::Error) -> io::Error {
    let program = command.get_program().display();
    io::Error::other(match cause.kind() {
        io::ErrorKind::NotFound => format!("`{program}` is not in the bot's folder or in {PATH}"),
        _ => format!("`{program}`: {cause}; use `chmod a+x` on it, or name its interpreter"),
    })
}
