//! Starting [supervisors](super::supervise), and keeping the idle ones for the next bot.

use std::ffi::OsString;
use std::io::{self, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError};
use std::{env, fs};

use rustix::process::{Pid, Signal, kill_process};
use serde::de::DeserializeOwned;

use super::message;
use super::supervise::VARIABLE;

static COMMAND: OnceLock<(OsString, Vec<OsString>)> = OnceLock::new();
static IDLE: Mutex<Vec<Supervisor>> = Mutex::new(Vec::new());
static COUNT: AtomicUsize = AtomicUsize::new(0);

/// Sets the command that starts a supervisor, if this crate is part of a shared library.
///
/// The command must load that library. The default is this process's own executable.
pub fn set_supervisor_command(program: OsString, arguments: Vec<OsString>) {
    COMMAND.get_or_init(|| (program, arguments));
}

/// This process's handle on a supervisor. Dropping it ends the supervisor and its bot.
#[derive(Debug)]
pub(super) struct Supervisor {
    child: Child,
    pub(super) socket: UnixStream,
    inherited: Inherited,
}

/// The state that a bot inherits from its supervisor. A Python host may change it between bots.
#[derive(Debug, PartialEq)]
struct Inherited {
    variables: Vec<(OsString, OsString)>,
    /// The device and inode of the working directory.
    directory: Option<(u64, u64)>,
}

impl Inherited {
    fn now() -> Self {
        let directory = fs::metadata(".").ok().map(|it| (it.dev(), it.ino()));
        Self { variables: env::vars_os().collect(), directory }
    }
}

impl Supervisor {
    /// How many there are, idle or not.
    pub(super) fn count() -> usize {
        COUNT.load(Ordering::Relaxed)
    }

    /// An idle supervisor, or else a new one.
    pub(super) fn take() -> io::Result<Self> {
        let inherited = Inherited::now();
        let pop = || idle().pop();
        while let Some(mut supervisor) = pop() {
            if supervisor.inherited == inherited && supervisor.wake() {
                return Ok(supervisor);
            }
        }
        let mut command;
        if let Some((program, arguments)) = COMMAND.get() {
            command = Command::new(program);
            command.args(arguments);
        } else {
            // Linux's link works even after the executable has been replaced.
            let is_linux = cfg!(target_os = "linux");
            command =
                Command::new(if is_linux { "/proc/self/exe".into() } else { env::current_exe()? });
            command.arg0("bot-supervisor");
        }
        command.stdin(Stdio::null());
        Self::start(command)
    }

    /// Starts `command`, which loads this crate. The terminal's Ctrl-C does not reach it.
    pub(super) fn start(mut command: Command) -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        command.stdout(OwnedFd::from(theirs.try_clone()?)).stderr(OwnedFd::from(theirs));
        let child = command.env(VARIABLE, "1").process_group(0).spawn()?;
        COUNT.fetch_add(1, Ordering::Relaxed);
        Ok(Self { child, socket, inherited: Inherited::now() })
    }

    /// Keeps a supervisor that has no bot for [`Self::take`].
    #[expect(unsafe_code, reason = "the standard library has no `atexit`")]
    pub(super) fn keep(self) {
        // The bots' CPU time is added to this process's only if it reaps their supervisors.
        extern "C" fn end_idle() {
            let _ = IDLE.try_lock().map(|mut idle| idle.clear());
        }
        static AT_EXIT: Once = Once::new();
        // SAFETY: the function does not unwind, and may run on any thread.
        AT_EXIT.call_once(|| _ = unsafe { libc::atexit(end_idle) });
        idle().push(self);
    }

    pub(super) fn id(&self) -> u32 {
        self.child.id()
    }

    /// Sends `order`, and waits for the answer.
    pub(super) fn ask<T: DeserializeOwned>(&mut self, order: u8) -> io::Result<T> {
        self.socket.write_all(&[order])?;
        self.wake();
        message::receive(&self.socket)
    }

    /// Continues the supervisor, which would never answer if it was stopped from outside. False if
    /// it has exited, or if this process is a `fork` of the one that started it.
    fn wake(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
            && kill_process(Pid::from_child(&self.child), Signal::CONT).is_ok()
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        if self.wake() {
            // These fail only if it has just exited.
            let _ = self.socket.shutdown(Shutdown::Both);
            let _ = self.child.wait();
        }
        COUNT.fetch_sub(1, Ordering::Relaxed);
    }
}

fn idle() -> MutexGuard<'static, Vec<Supervisor>> {
    IDLE.lock().unwrap_or_else(PoisonError::into_inner)
}
