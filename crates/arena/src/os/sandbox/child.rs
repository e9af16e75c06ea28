//! What the child process does between `fork` and becoming bubblewrap.

#![expect(unsafe_code, reason = "the standard library cannot pass descriptors or mount")]

use std::ffi::{CStr, CString};
use std::io;
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::ptr::null;

use rustix::fs::{Mode, OFlags};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::limits::Limits;

const NOBODY: u32 = 65534;

/// Each can hold a buffer that no process is charged for.
const MAX_OPEN_FILES: u64 = 64;

/// Gives `command` its limits and these descriptors alone: 0 and 1 as usual, `control` as 2 and 3,
/// its standard error as 4, and `filter` as 5.
pub(super) fn prepare(
    command: &mut Command,
    control: impl AsFd,
    filter: impl AsFd,
    limits: Limits,
) -> io::Result<()> {
    let control = rustix::io::fcntl_dupfd_cloexec(control, 6)?;
    let filter = rustix::io::fcntl_dupfd_cloexec(filter, 6)?;
    let prepare = move || {
        let (control, filter) = (control.as_raw_fd(), filter.as_raw_fd());
        for (from, to) in [(2, 4), (control, 2), (control, 3), (filter, 5)] {
            // SAFETY: what is replaced would be closed by `exec`.
            check(unsafe { libc::dup2(from, to) })?;
        }
        let flags = libc::CLOSE_RANGE_CLOEXEC;
        // SAFETY: nothing is closed before `exec`.
        check(unsafe { libc::syscall(libc::SYS_close_range, 6, u32::MAX, flags) })?;
        // If the machine runs out of memory between two samples, the kernel kills a bot first.
        let score = rustix::fs::open(c"/proc/self/oom_score_adj", OFlags::WRONLY, Mode::empty())?;
        rustix::io::write(score, b"1000")?;
        // Runtimes reserve far more than they use, so this only stops a single runaway.
        lower(Resource::Data, 8 * limits.memory)?;
        lower(Resource::Nofile, MAX_OPEN_FILES)?;
        lower(Resource::Core, 0)?;
        Ok(())
    };
    // SAFETY: the closure makes only system calls, and does not allocate.
    unsafe { command.pre_exec(prepare) };
    Ok(())
}

/// Makes `command` run as `nobody`, since the kernel does not limit root's processes.
///
/// That user may have no way to the `sources`, so they are mounted under `/sys` in a private mount
/// namespace, and each is changed to its new path.
pub(super) fn drop_root<'a>(
    command: &mut Command,
    sources: impl Iterator<Item = &'a mut PathBuf>,
) -> io::Result<()> {
    let c_path = |path: &Path| CString::new(path.as_os_str().as_bytes());
    let mut mounts = Vec::new();
    for (number, source) in sources.enumerate() {
        let metadata = source.metadata()?;
        let is_closed = metadata.permissions().mode() & 0o005 != 0o005;
        let from = c_path(source)?;
        *source = format!("/sys/{number}").into();
        mounts.push((from, c_path(source)?, metadata.is_dir(), is_closed));
    }
    let drop_root = move || {
        // SAFETY: the child has one thread.
        check(unsafe { libc::unshare(libc::CLONE_NEWNS) })?;
        mount(c"", c"/", c"", libc::MS_REC | libc::MS_PRIVATE, c"")?;
        mount(c"tmpfs", c"/sys", c"tmpfs", 0, c"mode=755")?;
        rustix::process::umask(Mode::from(0o022));
        rustix::fs::mkdir(c"/sys/empty", Mode::from(0o755))?;
        for (from, to, is_folder, is_closed) in &mounts {
            if *is_folder {
                rustix::fs::mkdir(to, Mode::from(0o755))?;
            } else {
                rustix::fs::open(to, OFlags::CREATE, Mode::RUSR)?;
            }
            if *is_folder && *is_closed {
                // An overlay takes its mode from its top layer.
                rustix::process::chdir(from)?;
                mount(c"overlay", to, c"overlay", libc::MS_RDONLY, c"lowerdir=/sys/empty:.")?;
            } else {
                mount(from, to, c"", libc::MS_BIND | libc::MS_REC, c"")?;
            }
        }
        // SAFETY: an empty list needs no pointer, and the others take only numbers.
        unsafe {
            check(libc::setgroups(0, null()))?;
            check(libc::setgid(NOBODY))?;
            check(libc::setuid(NOBODY))
        }
    };
    // SAFETY: the closure makes only system calls, and does not allocate.
    unsafe { command.pre_exec(drop_root) };
    Ok(())
}

fn mount(from: &CStr, to: &CStr, kind: &CStr, flags: libc::c_ulong, data: &CStr) -> io::Result<()> {
    // SAFETY: each pointer is to a string that outlives the call.
    check(unsafe {
        libc::mount(from.as_ptr(), to.as_ptr(), kind.as_ptr(), flags, data.as_ptr().cast())
    })
}

fn lower(resource: Resource, limit: u64) -> rustix::io::Result<()> {
    let limit = Some(getrlimit(resource).maximum.map_or(limit, |hard| hard.min(limit)));
    setrlimit(resource, Rlimit { current: limit, maximum: limit })
}

fn check(result: impl Into<i64>) -> io::Result<()> {
    if result.into() < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
