//! A child process that is killed together with its process group.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::reaper;

/// The leader of a process group, all of which is killed on drop.
#[derive(Debug)]
pub(super) struct Process {
    leader: Child,
    reaped: bool,
}

pub(super) struct Pipes {
    pub(super) stdin: ChildStdin,
    pub(super) stdout: ChildStdout,
    pub(super) stderr: ChildStderr,
}

impl Process {
    /// Starts `command` in a group of its own, where the terminal's Ctrl-C does not reach it.
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Self, Pipes)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut leader = command.process_group(0).spawn()?;
        let pipes = Pipes {
            stdin: leader.stdin.take().expect("it is piped"),
            stdout: leader.stdout.take().expect("it is piped"),
            stderr: leader.stderr.take().expect("it is piped"),
        };
        reaper::watch(leader.id());
        Ok((Self { leader, reaped: false }, pipes))
    }

    /// Whether the leader has exited. It is not reaped, so its group's number stays ours to kill.
    pub(super) fn has_exited(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(waitid(WaitId::Pid(Pid::from_child(&self.leader)), options), Ok(None))
    }

    /// Kills the group. Gives the leader's status if it had exited by itself.
    pub(super) fn end(mut self) -> Option<ExitStatus> {
        let exited = self.has_exited();
        self.kill().ok().filter(|_| exited)
    }

    fn kill(&mut self) -> io::Result<ExitStatus> {
        // Each of these fails only when there is nothing left to kill.
        let _ = kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
        let _ = self.leader.kill();
        // Before the wait, after which the group's number can be reused.
        reaper::forget(self.leader.id());
        self.reaped = true;
        self.leader.wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.reaped {
            let _ = self.kill();
        }
    }
}
