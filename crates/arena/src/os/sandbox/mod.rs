//! Running a stranger's program where it can reach nothing but its own folder.

mod limits;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "unsupported.rs")]
mod system;

use std::io::{self, PipeReader, PipeWriter, Read};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

pub use limits::{Cap, Limits};
pub(crate) use system::Sandboxed;
pub use system::become_launcher_if_asked;
#[cfg(windows)]
pub(super) use system::unsupported;

/// Where a sandboxed command's program is looked for.
const PATH: &str = "/usr/local/bin:/usr/bin:/bin";

/// A program's ends of the pipes that are its standard input, output and error.
pub(super) type Pipes = (PipeReader, PipeWriter, PipeWriter);

/// What a program is confined to: the machine's `/usr` and its own folder as `/bot`, both
/// read-only, and an empty `/tmp`. It has no network, and sees no other process.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sandbox {
    /// How much it may use.
    pub limits: Limits,
    /// Further files and folders that it may read, such as a compiler's, by absolute path.
    pub shown: Vec<PathBuf>,
    /// Folders that it may not read even if they are under `/usr`, by canonical path.
    pub hidden: Vec<PathBuf>,
    /// Whether all that is beside its folder is other bots' folders. It sees none of them, but the
    /// work of setting up is then shared.
    pub is_among_bots: bool,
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
        Self { limits, shown: Vec::new(), hidden: Vec::new(), is_among_bots: false }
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
        let (stdin, stdout, stderr) = (io::pipe()?.0, io::pipe()?, io::pipe()?);
        let program = Sandboxed::start(self, command, (stdin, stdout.1, stderr.1))?;
        let read = |pipe: PipeReader| {
            let mut bytes = Vec::new();
            pipe.take(self.limits.output + 1).read_to_end(&mut bytes)?;
            io::Result::Ok(bytes).inspect(|bytes| program.check_output(bytes.len() as u64))
        };
        thread::scope(|scope| {
            let readers = [stdout.0, stderr.0].map(|pipe| scope.spawn(move || read(pipe)));
            let deadline = Instant::now() + timeout;
            while program.status().is_none() && Instant::now() < deadline {
                thread::sleep(Duration::from_millis(2));
            }
            let status = program.status();
            program.kill();
            let [stdout, stderr] = readers.map(|it| it.join().expect("reading does not panic"));
            let failure = match (program.exceeded(), status) {
                (Some(cap), _) => Some(cap.to_string()),
                (None, None) => Some(format!("took over {timeout:?}")),
                (None, Some(status)) => {
                    (!status.success()).then(|| format!("failed with {status}"))
                }
            };
            Ok(Output { stdout: stdout?, stderr: stderr?, failure })
        })
    }
}
