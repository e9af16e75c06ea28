//! A child process that is killed together with its descendants.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::limits::allow_open_files;
use super::reaper;
use super::stream::Stream;
#[cfg(target_os = "linux")]
use super::supervisor::Supervisor;
use crate::os::activity::{Activity, Usage};
use crate::os::sandbox::{Pipes, Sandbox, Sandboxed};

/// How many processes are running or being started.
static COUNT: AtomicUsize = AtomicUsize::new(0);

/// The limit on open files that most systems start with, left for the rest of the program.
const OTHER_FILES: usize = 1024;

/// The leader of a process group. Dropping it kills the group, and on Linux every descendant.
#[derive(Debug)]
pub(crate) struct Process(Parent);

/// Who started the leader, and waits for it.
#[derive(Debug)]
enum Parent {
    #[cfg(target_os = "linux")]
    /// With the id of the leader.
    Supervisor(Supervisor, u32),
    ThisProcess(Child),
    Sandbox(Sandboxed),
}

impl Process {
    /// The most files that a running process keeps open in this one.
    pub(crate) const FILES: usize = 5;

    /// Starts `command` in a group of its own, where the terminal's Ctrl-C does not reach it.
    /// Also gives its standard input, output and error.
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Self, [Stream; 3])> {
        let spawned = Self::with_pipes(|(stdin, stdout, stderr)| {
            command.stdin(stdin).stdout(stdout).stderr(stderr).process_group(0);
            reaper::start();
            #[cfg(target_os = "linux")]
            if let Some((supervisor, id)) = Supervisor::spawn(command)? {
                reaper::watch(id);
                return Ok(Parent::Supervisor(supervisor, id));
            }
            command.spawn().inspect(|child| reaper::watch(child.id())).map(Parent::ThisProcess)
        });
        // The command holds the child's ends, which would keep the pipes from closing.
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        spawned
    }

    /// As [`Self::spawn`], in `sandbox`.
    pub(crate) fn spawn_in(
        sandbox: &Sandbox,
        command: &Command,
    ) -> io::Result<(Self, [Stream; 3])> {
        Self::with_pipes(|pipes| Sandboxed::start(sandbox, command, pipes).map(Parent::Sandbox))
    }

    /// Its sandbox, if it has one.
    pub(crate) fn sandboxed(&self) -> Option<&Sandboxed> {
        if let Parent::Sandbox(sandboxed) = &self.0 { Some(sandboxed) } else { None }
    }

    fn with_pipes(
        start: impl FnOnce(Pipes) -> io::Result<Parent>,
    ) -> io::Result<(Self, [Stream; 3])> {
        // Both ends of each pipe are open during the start.
        let count = COUNT.fetch_add(1, Ordering::Relaxed) + 1;
        allow_open_files(OTHER_FILES + count * 2 * Self::FILES);
        let spawn = || {
            let (stdin, stdout, stderr) = (io::pipe()?, io::pipe()?, io::pipe()?);
            let streams = [
                Stream::nonblocking(stdin.1)?,
                Stream::nonblocking(stdout.0)?,
                Stream::nonblocking(stderr.0)?,
            ];
            Ok((Self(start((stdin.0, stdout.1, stderr.1))?), streams))
        };
        spawn().inspect_err(|_| _ = COUNT.fetch_sub(1, Ordering::Relaxed))
    }

    /// The leader's status, once it has exited.
    pub(crate) fn status(&mut self) -> Option<ExitStatus> {
        match &mut self.0 {
            #[cfg(target_os = "linux")]
            Parent::Supervisor(supervisor, _) => supervisor.status(),
            Parent::Sandbox(sandboxed) => sandboxed.status(),
            Parent::ThisProcess(child) => {
                // It is not reaped, so its group's number cannot be reused before the kill.
                let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
                let exit = waitid(WaitId::Pid(Pid::from_child(child)), options).ok()??;
                let code = exit.exit_status().map(|code| code << 8);
                code.or(exit.terminating_signal()).map(ExitStatus::from_raw)
            }
        }
    }

    /// Adds to `usage` the time that it and its descendants have had, and tells what they are doing.
    pub(crate) fn sample(&self, usage: &mut Usage) -> Activity {
        match &self.0 {
            #[cfg(target_os = "linux")]
            Parent::Supervisor(supervisor, _) => usage.sample(supervisor.id(), 1),
            Parent::ThisProcess(child) => usage.sample(child.id(), 0),
            // The program comes after bubblewrap, the launcher and the init.
            Parent::Sandbox(sandboxed) => usage.sample(sandboxed.id(), 3),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        match &mut self.0 {
            #[cfg(target_os = "linux")]
            Parent::Supervisor(supervisor, id) => {
                supervisor.kill_all();
                reaper::forget(*id);
            }
            Parent::Sandbox(_) => {}
            Parent::ThisProcess(child) => {
                // Each of these fails only when there is nothing left to kill.
                let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
                let _ = child.kill().and_then(|()| child.wait());
                reaper::forget(child.id());
            }
        }
        COUNT.fetch_sub(1, Ordering::Relaxed);
    }
}
