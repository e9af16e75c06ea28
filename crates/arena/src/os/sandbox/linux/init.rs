//! A sandbox's first process, which starts the program and holds it to its caps. The kernel ends
//! all the others when this one exits, and passes it no signal from them.

use std::ffi::CString;
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::mount::{MountFlags, mount, mount_bind_recursive};
use rustix::process::{Pid, PidfdFlags, WaitOptions, chdir, pidfd_open, wait};

use super::message::{self, End, Files, Request};
use super::usage;
use crate::os::sandbox::{Limits, PATH};

const SAMPLE_INTERVAL: Timespec = Timespec { tv_sec: 0, tv_nsec: 20_000_000 };

/// Mounts what is the same for any program.
pub(super) fn prepare(limits: Limits) -> io::Result<()> {
    // Twice the cap, so that a sample can find it passed.
    let options = CString::new(format!("mode=755,size={}", 2 * limits.disk))?;
    let flags = MountFlags::NOSUID | MountFlags::NODEV;
    let read_only = flags | MountFlags::NOEXEC | MountFlags::RDONLY;
    mount(c"tmpfs", c"/tmp", c"tmpfs", flags, &*options)
        .and_then(|()| mount(c"proc", c"/proc", c"proc", read_only, None))
        .map_err(|cause| io::Error::other(format!("cannot mount: {cause}")))
}

/// Runs the program of the request, until it exits, passes a cap or has its socket closed.
pub(super) fn run([socket, streams @ ..]: Files, limits: Limits) -> io::Result<()> {
    let (mut socket, mut line) = (UnixStream::from(socket), String::new());
    BufReader::new(&socket).read_line(&mut line)?;
    let program = match spawn(&serde_json::from_str(&line)?, streams) {
        Ok(program) => program,
        Err(cause) => return socket.write_all(cause.to_string().as_bytes()),
    };
    let exit = pidfd_open(program, PidfdFlags::empty())?;
    socket.write_all(b"\n")?;
    loop {
        let mut watched = [PollFd::new(&socket, PollFlags::IN), PollFd::new(&exit, PollFlags::IN)];
        retry_on_intr(|| poll(&mut watched, Some(&SAMPLE_INTERVAL)))?;
        if !watched[0].revents().is_empty() {
            return Ok(());
        }
        // A program that has exited may have failed at one of the kernel's limits, so it is sampled.
        let end = End { status: reap(program, limits), cap: usage::exceeded(limits) };
        if end.status.is_some() || end.cap.is_some() {
            return message::send(&socket, &end);
        }
    }
}

fn spawn(request: &Request, [stdin, stdout, stderr]: [OwnedFd; 3]) -> io::Result<Pid> {
    // The folder is read-only already, and here covers its neighbours.
    mount_bind_recursive(&request.folder, c"/bot")?;
    chdir(c"/bot")?;
    let mut command = Command::new(&request.program);
    command.args(&request.arguments).envs(request.variables.iter().cloned());
    // A signal to the program's own group would otherwise reach the launcher.
    let child = command.process_group(0).stdin(stdin).stdout(stdout).stderr(stderr).spawn();
    child.map(|child| Pid::from_child(&child)).map_err(|cause| {
        let program = request.program.display();
        io::Error::other(match cause.kind() {
            ErrorKind::NotFound => format!("`{program}` is not in the bot's folder or in {PATH}"),
            _ => format!("`{program}`: {cause}; use `chmod a+x` on it, or name its interpreter"),
        })
    })
}

/// Reaps the program and its orphans, and gives its status if it has exited. The count is limited,
/// or a stream of orphans could put off the next sample.
fn reap(program: Pid, limits: Limits) -> Option<i32> {
    let exited = (0..2 * limits.processes).map_while(|_| wait(WaitOptions::NOHANG).ok()?);
    exited.filter(|&(child, _)| child == program).last().map(|(_, status)| status.as_raw())
}
