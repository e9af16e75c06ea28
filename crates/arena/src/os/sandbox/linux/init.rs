//! A sandbox's first process, whose death ends all the others.

#![expect(unsafe_code, reason = "no safe interface starts a process in new namespaces")]

use std::ffi::CString;
use std::io::{self, ErrorKind, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::Command;

use rustix::io::retry_on_intr;
use rustix::mount::{MountFlags, mount, mount_bind_recursive};
use rustix::process::{Pid, Resource, Rlimit, WaitOptions, getrlimit, setrlimit, setsid, wait};

use super::message::{self, End, Request};
use super::usage;
use crate::os::sandbox::PATH;

/// Each can hold a buffer that no process is charged for.
const MAX_OPEN_FILES: u64 = 64;

/// Starts the sandbox of `request`, which answers on `socket`. This process must have one thread.
pub(super) fn start(
    request: &Request,
    streams: [OwnedFd; 3],
    socket: &UnixStream,
) -> io::Result<Pid> {
    let flags = (libc::CLONE_NEWPID | libc::CLONE_NEWNS | libc::SIGCHLD) as libc::c_long;
    // SAFETY: with no stack this is a `fork`, and no other thread can be holding a lock.
    match unsafe { libc::syscall(libc::SYS_clone, flags, 0_usize, 0_usize, 0_usize, 0_usize) } {
        0 => {
            // An error means that the socket is closed, and that nobody waits for the end.
            let _ = run(request, streams, socket);
            // SAFETY: the launcher's handlers for its own exit must not run.
            unsafe { libc::_exit(0) }
        }
        pid => Pid::from_raw(pid.max(0) as i32).ok_or_else(io::Error::last_os_error),
    }
}

fn run(request: &Request, streams: [OwnedFd; 3], mut socket: &UnixStream) -> io::Result<()> {
    let program = match isolate(request).and_then(|()| spawn(request, streams)) {
        Ok(program) => program,
        Err(cause) => return writeln!(socket, "{cause}"),
    };
    socket.write_all(b"\n")?;
    // The program's orphans become this process's children too.
    while let Some((child, status)) = retry_on_intr(|| wait(WaitOptions::empty()))? {
        if child == program {
            // It may have failed at one of the kernel's limits, since the launcher's last sample.
            let cap = usage::exceeded(Pid::INIT, request.limits);
            return message::send(socket, &End { status: status.as_raw(), cap });
        }
    }
    Ok(())
}

fn isolate(Request { folder, limits, .. }: &Request) -> io::Result<()> {
    // A signal to the program's own group would otherwise reach the launcher.
    setsid()?;
    // The folder is read-only already, and here covers its neighbours.
    mount_bind_recursive(folder, c"/bot")?;
    // The kernel's limits are twice the caps, so that a sample can find a cap passed.
    let size = CString::new(format!("mode=755,size={}", 2 * limits.disk))?;
    let flags = MountFlags::NOSUID | MountFlags::NODEV;
    mount(c"tmpfs", c"/tmp", c"tmpfs", flags, &*size)?;
    mount(c"proc", c"/proc", c"proc", flags | MountFlags::NOEXEC | MountFlags::RDONLY, None)?;
    lower(Resource::Nproc, 2 * limits.processes)?;
    lower(Resource::Nofile, MAX_OPEN_FILES)?;
    lower(Resource::Core, 0)?;
    Ok(rustix::process::chdir(c"/bot")?)
}

fn spawn(request: &Request, [stdin, stdout, stderr]: [OwnedFd; 3]) -> io::Result<Pid> {
    let mut command = Command::new(&request.program);
    command.args(&request.arguments).envs(request.variables.iter().cloned());
    let child = command.stdin(stdin).stdout(stdout).stderr(stderr).spawn();
    child.map(|child| Pid::from_child(&child)).map_err(|cause| {
        let program = request.program.display();
        io::Error::other(match cause.kind() {
            ErrorKind::NotFound => format!("`{program}` is not in the bot's folder or in {PATH}"),
            _ => format!("`{program}`: {cause}"),
        })
    })
}

fn lower(resource: Resource, limit: u64) -> rustix::io::Result<()> {
    let limit = Some(getrlimit(resource).maximum.map_or(limit, |hard| hard.min(limit)));
    setrlimit(resource, Rlimit { current: limit, maximum: limit })
}
