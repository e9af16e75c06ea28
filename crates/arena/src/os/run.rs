//! Running a sandboxed command to its end, as for a build.

use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use super::sandbox::{Limits, Sandbox, restrictions};
use super::stream::Direction;
use super::system::process::Process;

/// How often a program that has closed its output is checked for its exit.
const CHECK_INTERVAL: Duration = Duration::from_millis(2);

/// As much as a pipe holds, so that one read empties it.
const READ_BYTES: usize = 64 << 10;

/// This machine cannot isolate a program.
#[derive(Debug, thiserror::Error)]
#[error(
    "cannot isolate bots on this machine: {cause}; the sandbox needs Linux 5.14, bubblewrap and user \
     namespaces that this user may create{cures}"
)]
pub struct SandboxError {
    cause: String,
    cures: String,
}

/// The output of a program that was [run to its end](Sandbox::run).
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
    /// Tries an empty sandbox, to learn whether this machine can make one.
    pub fn probe() -> Result<(), SandboxError> {
        let mut command = Command::new("true");
        let timeout = Duration::from_secs(60);
        let output = Self::new(Limits::GAME).run(command.current_dir("/usr"), timeout);
        let failure = output.map_or_else(|error| Some(error.to_string()), |output| output.failure);
        let Some(cause) = failure else { return Ok(()) };
        let cures = restrictions().iter().flat_map(|cure| ["\n", cure]).collect();
        Err(SandboxError { cause, cures })
    }

    /// Runs `command` with no input, for at most `timeout`.
    pub fn run(&self, command: &Command, timeout: Duration) -> io::Result<Output> {
        let (mut process, [stdin, stdout, stderr]) = Process::spawn(command, Some(self))?;
        drop(stdin);
        let (began, mut open) = (Instant::now(), vec![(stdout, 0), (stderr, 1)]);
        let mut texts = [Vec::new(), Vec::new()];
        // The pipes close soon after the program exits, since its sandbox then ends.
        while began.elapsed() < timeout && (!open.is_empty() || process.end().status.is_none()) {
            let left = timeout.saturating_sub(began.elapsed());
            match &open[..] {
                [] => std::thread::sleep(CHECK_INTERVAL),
                [(first, _), rest @ ..] => {
                    first.wait(Direction::Read, rest.first().map(|it| &it.0), left);
                }
            }
            open.retain(|(pipe, index)| {
                let text = &mut texts[*index];
                text.reserve(READ_BYTES);
                let is_open = pipe.read(text).is_some();
                process.check_output(text.len() as u64);
                is_open
            });
        }
        let (end, [stdout, stderr]) = (process.end(), texts);
        let failure = match (end.cap, end.status.filter(|_| open.is_empty())) {
            (Some(cap), _) => Some(cap.to_string()),
            (None, None) => Some(format!("took over {timeout:?}")),
            (None, Some(status)) => (!status.success()).then(|| format!("failed with {status}")),
        };
        Ok(Output { stdout, stderr, failure })
    }
}
