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
use crate::os::sandbox::{self, Monitor, Sandbox};

/// How many processes are running or being started.
static COUNT: AtomicUsize = AtomicUsize::new(0);

/// The limit on open files that most systems start with, left for the rest of the program.
const OTHER_FILES: usize = 1024;

/// The leader of a process group. Dropping it kills the group, and on Linux every descendant.
#[derive(Debug)]
pub(crate) struct Process {
    id: u32,
    parent: Parent,
    monitor: Option<Monitor>,
}

/// Who started the leader, and waits for it.
#[derive(Debug)]
enum Parent {
    #[cfg(target_os = "linux")]
    Supervisor(Supervisor),
    ThisProcess(Child),
}

impl Process {
    /// The most files that a running process keeps open in this one.
    pub(crate) const FILES: usize = 4;

    /// Starts `command` in a group of its own, where the terminal's Ctrl-C does not reach it.
    /// Also gives its standard input, output and error.
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Self, [Stream; 3])> {
        // Both ends of each pipe are open during the start.
        let count = COUNT.fetch_add(1, Ordering::Relaxed) + 1;
        allow_open_files(OTHER_FILES + count * 2 * Self::FILES);
        let spawned = Self::spawn_piped(command);
        // The command holds the child's ends, which would keep the pipes from closing.
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        spawned.inspect_err(|_| _ = COUNT.fetch_sub(1, Ordering::Relaxed))
    }

    /// As [`Self::spawn`], in `sandbox`.
    pub(crate) fn spawn_in(
        sandbox: &Sandbox,
        command: &Command,
    ) -> io::Result<(Self, [Stream; 3])> {
        let ((mut process, streams), monitor) = sandbox::spawn(sandbox, command, Self::spawn)?;
        process.monitor = Some(monitor);
        Ok((process, streams))
    }

    /// What watches its sandbox, if it has one.
    pub(crate) fn monitor(&self) -> Option<&Monitor> {
        self.monitor.as_ref()
    }

    fn spawn_piped(command: &mut Command) -> io::Result<(Self, [Stream; 3])> {
        let (stdin, stdout, stderr) = (io::pipe()?, io::pipe()?, io::pipe()?);
        command.stdin(stdin.0).stdout(stdout.1).stderr(stderr.1).process_group(0);
        let streams = [
            Stream::nonblocking(stdin.1)?,
            Stream::nonblocking(stdout.0)?,
            Stream::nonblocking(stderr.0)?,
        ];
        reaper::start();
        let process = Self::spawn_leader(command)?;
        reaper::watch(process.id);
        Ok((process, streams))
    }

    fn spawn_leader(command: &mut Command) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        if let Some((supervisor, id)) = Supervisor::spawn(command)? {
            return Ok(Self { id, parent: Parent::Supervisor(supervisor), monitor: None });
        }
        let child = command.spawn()?;
        Ok(Self { id: child.id(), parent: Parent::ThisProcess(child), monitor: None })
    }

    /// The leader's status, once it has exited.
    pub(crate) fn status(&mut self) -> Option<ExitStatus> {
        match &mut self.parent {
            #[cfg(target_os = "linux")]
            Parent::Supervisor(supervisor) => supervisor.status(),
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
        if let Some(monitor) = &self.monitor {
            return usage.sample(monitor.init(), false);
        }
        match &self.parent {
            #[cfg(target_os = "linux")]
            Parent::Supervisor(supervisor) => usage.sample(supervisor.id(), false),
            Parent::ThisProcess(_) => usage.sample(self.id, true),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.monitor = None;
        match &mut self.parent {
            #[cfg(target_os = "linux")]
            Parent::Supervisor(supervisor) => supervisor.kill_all(),
            Parent::ThisProcess(child) => {
                // Each of these fails only when there is nothing left to kill.
                let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
                let _ = child.kill().and_then(|()| child.wait());
            }
        }
        reaper::forget(self.id);
        COUNT.fetch_sub(1, Ordering::Relaxed);
    }
}
