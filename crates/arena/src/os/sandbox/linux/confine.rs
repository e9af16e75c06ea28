//! How the supervisor in a sandbox confines its program.

#![expect(unsafe_code, reason = "no safe interface runs code between `fork` and `exec`")]

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{
    DumpableBehavior, Resource, Rlimit, Signal, getpid, getrlimit, set_dumpable_behavior, setrlimit,
};
use rustix::thread::{CpuSet, sched_setaffinity};

use super::seccomp;
use crate::os::sandbox::Confinement;

/// Open files are limited because each can hold a kernel buffer that no process is charged for.
const MAX_OPEN_FILES: u64 = 64;

/// Makes `command` start on one core, under the kernel's limits and the seccomp filters.
pub(in crate::os) fn confine(command: &mut Command, confinement: Confinement) -> io::Result<()> {
    let Confinement { limits, core, may_connect, .. } = confinement;
    // The program has the same user, and could otherwise open this process's files and memory.
    set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    let confine = move || {
        // The kernel's limits are twice the caps, so that a sample can see a cap exceeded.
        lower(Resource::Nproc, 2 * limits.processes)?;
        lower(Resource::Fsize, 2 * limits.disk)?;
        lower(Resource::Nofile, MAX_OPEN_FILES)?;
        lower(Resource::Core, 0)?;
        let mut cores = CpuSet::new();
        cores.set(core);
        sched_setaffinity(None, &cores)?;
        seccomp::apply(may_connect).map_err(io::Error::other)
    };
    // SAFETY: a supervisor has one thread, so its child may allocate.
    unsafe { command.pre_exec(confine) };
    Ok(())
}

/// Sends `signal` to every other process in the sandbox.
pub(in crate::os) fn signal_all(signal: Signal) {
    assert!(getpid().is_init(), "outside a sandbox this would reach all of the user's processes");
    // SAFETY: it takes only numbers.
    unsafe { libc::kill(-1, signal.as_raw()) };
}

fn lower(resource: Resource, limit: u64) -> rustix::io::Result<()> {
    let limit = Some(getrlimit(resource).maximum.map_or(limit, |hard| hard.min(limit)));
    setrlimit(resource, Rlimit { current: limit, maximum: limit })
}
