//! This process's handle on a running sandbox, and the launchers that wait for the next.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::io::{self, Read};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use rustix::net::{RecvFlags, recv};

use super::bubblewrap::{Launcher, SETUP_TIMEOUT};
use super::child;
use super::message::{self, End, Files, Request};
use crate::os::sandbox::{Cap, Pipes, Sandbox};

/// Each idle launcher holds a file and three small processes.
const MAX_IDLE: usize = 256;

/// A program in a sandbox. Dropping it kills every process there.
#[derive(Debug)]
pub(crate) struct Sandboxed {
    socket: UnixStream,
    /// `None` only while it is dropped.
    launcher: Option<Launcher>,
    max_output: u64,
    /// The cap on output is checked here, and may be found passed after the end.
    output_cap: OnceLock<Cap>,
    end: OnceLock<End>,
}

impl Sandboxed {
    /// Starts the program, arguments, variables and folder of `command`. The program does not run
    /// unless its sandbox is whole.
    pub(crate) fn start(
        sandbox: &Sandbox,
        command: &Command,
        (stdin, stdout, stderr): Pipes,
    ) -> io::Result<Self> {
        let folder = command.get_current_dir().unwrap_or(Path::new(".")).canonicalize()?;
        let root = match folder.parent() {
            Some(parent) if sandbox.is_among_bots => parent,
            _ => &folder,
        };
        if !sandbox.is_among_bots {
            child::check_readable(command, &folder)?;
        }
        let inside = |path: &OsStr, bot: &Path| match Path::new(path).strip_prefix(bot) {
            Ok(rest) => Path::new("/bot").join(rest).into_os_string(),
            Err(_) => path.to_owned(),
        };
        let variables = command.get_envs().filter_map(|(name, value)| Some((name, value?)));
        let request = Request {
            folder: inside(folder.as_os_str(), root).into(),
            program: inside(command.get_program(), &folder),
            arguments: command.get_args().map(|word| inside(word, &folder)).collect(),
            variables: variables.map(|(name, value)| (name.into(), value.into())).collect(),
        };
        let (socket, theirs) = UnixStream::pair()?;
        let files = [theirs.into(), stdin.into(), stdout.into(), stderr.into()];
        let sandboxed = Self {
            socket,
            launcher: Some(hand_over(sandbox, root, files)?),
            max_output: sandbox.limits.output,
            output_cap: OnceLock::new(),
            end: OnceLock::new(),
        };
        message::send(&sandboxed.socket, &request)?;
        await_start(&sandboxed.socket).map(|()| sandboxed)
    }

    /// The program's status, once it has exited or been killed.
    pub(crate) fn status(&self) -> Option<ExitStatus> {
        self.end().map(|end| ExitStatus::from_raw(end.status.unwrap_or(libc::SIGKILL)))
    }

    /// The cap for which the sandbox was ended, if it was.
    pub(crate) fn exceeded(&self) -> Option<Cap> {
        self.output_cap.get().copied().or_else(|| self.end()?.cap)
    }

    /// Whether it was killed from outside. Its program has no way to do that.
    pub(crate) fn is_lost(&self) -> bool {
        self.end().is_some_and(|end| end.status.is_none()) && self.exceeded().is_none()
    }

    /// Ends the sandbox if `bytes`, its output so far, are too many.
    pub(crate) fn check_output(&self, bytes: u64) {
        if bytes > self.max_output {
            self.output_cap.get_or_init(|| Cap::Output(self.max_output));
            self.kill();
        }
    }

    /// Has every process in the sandbox killed.
    pub(crate) fn kill(&self) {
        // This fails only if the launcher has gone, and the sandbox with it.
        let _ = self.socket.shutdown(Shutdown::Write);
    }

    /// The id of the process from which all of its own descend.
    pub(crate) fn id(&self) -> u32 {
        self.launcher.as_ref().map_or(0, Launcher::id)
    }

    fn end(&self) -> Option<&End> {
        if self.end.get().is_none() {
            let mut bytes = [0; 256];
            let (length, _) = recv(&self.socket, &mut bytes, RecvFlags::DONTWAIT).ok()?;
            // A socket that ends with no message means that the sandbox was killed.
            self.end.get_or_init(|| serde_json::from_slice(&bytes[..length]).unwrap_or_default());
        }
        self.end.get()
    }
}

impl Drop for Sandboxed {
    fn drop(&mut self) {
        self.kill();
        let mut idle = idle();
        idle.extend(self.launcher.take());
        if idle.len() > MAX_IDLE {
            idle.pop_front();
        }
    }
}

/// The launchers that have no sandbox, longest idle first. They exit when this process does.
fn idle() -> MutexGuard<'static, VecDeque<Launcher>> {
    static IDLE: Mutex<VecDeque<Launcher>> = Mutex::new(VecDeque::new());
    IDLE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Gives `files` to an idle launcher that is still alive, or else to a new one.
fn hand_over(sandbox: &Sandbox, root: &Path, files: Files) -> io::Result<Launcher> {
    let take = || {
        let mut idle = idle();
        let index = idle.iter().position(|launcher| launcher.serves(sandbox, root))?;
        idle.remove(index)
    };
    while let Some(launcher) = take() {
        if launcher.send(&files).is_ok() {
            return Ok(launcher);
        }
    }
    let launcher = Launcher::start(sandbox, root)?;
    launcher.send(&files).map(|()| launcher)
}

fn await_start(mut socket: &UnixStream) -> io::Result<()> {
    socket.set_read_timeout(Some(SETUP_TIMEOUT))?;
    // One byte, so that an `End` that follows at once stays unread.
    let mut answer = vec![0];
    if socket.read(&mut answer)? == 0 {
        return Err(io::Error::other("its launcher was killed"));
    }
    if answer == b"\n" {
        return Ok(());
    }
    socket.read_to_end(&mut answer)?;
    Err(io::Error::other(String::from_utf8_lossy(&answer)))
}
