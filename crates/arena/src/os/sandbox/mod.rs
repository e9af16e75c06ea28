//! Running a stranger's program where it can reach nothing but its own folder.

#[cfg(target_os = "linux")]
mod bubblewrap;
#[cfg(target_os = "linux")]
mod child;
mod limits;
#[cfg(target_os = "linux")]
mod monitor;
#[cfg(target_os = "linux")]
mod seccomp;
#[cfg(not(target_os = "linux"))]
mod unsupported;

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

pub use limits::{Cap, Limits};
use serde::{Deserialize, Serialize};
#[cfg(not(target_os = "linux"))]
pub(crate) use unsupported::{Monitor, spawn};
#[cfg(target_os = "linux")]
pub(crate) use {bubblewrap::spawn, monitor::Monitor};

/// Where a sandboxed command's program is looked for.
const PATH: &str = "/usr/local/bin:/usr/bin:/bin";

/// What a program is confined to: the machine's `/usr` and its own folder as `/bot`, both
/// read-only, and an empty `/tmp`. It has no network, and sees no other process.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sandbox {
    /// How much it may use.
    pub limits: Limits,
    /// Further files and folders that it may read, such as a compiler's, by absolute path.
    pub shown: Vec<PathBuf>,
    /// Folders that it may not read even if they are under `/usr`, by canonical path.
    pub hidden: Vec<PathBuf>,
}

/// This machine cannot isolate a program.
#[derive(Debug, thiserror::Error)]
#[error(
    "cannot isolate bots on this machine: {0}; the sandbox needs Linux 5.14, bubblewrap 0.8 and \
     user namespaces that this user may create"
)]
pub struct SandboxError(io::Error);

/// What a program that was [run to its end](Sandbox::run) left.
#[derive(Debug)]
pub struct Output {
    /// Its standard output.
    pub stdout: Vec<u8>,
    /// Its standard error.
    pub stderr: Vec<u8>,
    /// How it failed, if it did.
    pub failure: Option<String>,
}

impl Sandbox {
    /// A sandbox that shows nothing further.
    pub fn new(limits: Limits) -> Self {
        Self { limits, shown: Vec::new(), hidden: Vec::new() }
    }

    /// Tries an empty sandbox, to learn whether this machine can make one.
    pub fn probe() -> Result<(), SandboxError> {
        let mut command = Command::new("true");
        let timeout = Duration::from_secs(60);
        let output = Self::new(Limits::GAME).run(command.current_dir("/usr"), timeout);
        let failure = output.map_err(SandboxError)?.failure;
        failure.map_or(Ok(()), |failure| Err(SandboxError(io::Error::other(failure))))
    }

    /// Whether a sandboxed command can name `program`.
    pub fn has_program(program: &str) -> bool {
        let mut paths = PATH.split(':').flat_map(|it| Path::new(it).join(program).canonicalize());
        paths.any(|path| path.starts_with("/usr") || path.starts_with("/bin"))
    }

    /// Runs `command` with no input, for at most `timeout`.
    pub fn run(&self, command: &Command, timeout: Duration) -> io::Result<Output> {
        let (mut child, monitor) = spawn(self, command, |command| {
            command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
        })?;
        let (stdout, stderr) = (child.stdout.take(), child.stderr.take());
        let read = |pipe: &mut dyn Read| {
            let mut bytes = Vec::new();
            pipe.take(self.limits.output + 1).read_to_end(&mut bytes)?;
            monitor.check_output(bytes.len() as u64);
            io::Result::Ok(bytes)
        };
        thread::scope(|scope| {
            let stdout = scope.spawn(|| read(&mut stdout.expect("it is piped")));
            let stderr = scope.spawn(|| read(&mut stderr.expect("it is piped")));
            let deadline = Instant::now() + timeout;
            while !stdout.is_finished() && Instant::now() < deadline {
                thread::sleep(Duration::from_millis(2));
            }
            let is_late = !stdout.is_finished();
            if is_late {
                child.kill()?;
            }
            let status = child.wait()?;
            let stdout = stdout.join().expect("reading does not panic")?;
            let stderr = stderr.join().expect("reading does not panic")?;
            let failure = match monitor.exceeded() {
                Some(cap) => Some(cap.to_string()),
                None if is_late => Some(format!("took over {timeout:?}")),
                None => (!status.success()).then(|| format!("failed with {status}")),
            };
            Ok(Output { stdout, stderr, failure })
        })
    }
}
