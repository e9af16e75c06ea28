//! What the child process does between `fork` and becoming bubblewrap.

#![expect(unsafe_code, reason = "no safe interface runs code between `fork` and `exec`")]

use std::ffi::{CString, OsStr};
use std::fs::{File, Metadata};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::ptr::null;
use std::sync::OnceLock;

use rustix::fs::{MemfdFlags, Mode, OFlags, memfd_create};
use rustix::mount::{MountFlags, MountPropagationFlags, mount, mount_bind_recursive, mount_change};
use rustix::process::geteuid;

const NOBODY: u32 = 65534;

/// Opens this executable, so that it runs even if it is replaced or its folder is unreadable. Root
/// gets an in-memory copy if `nobody` may not run the original.
pub(super) fn own_program() -> io::Result<File> {
    static COPY: OnceLock<File> = OnceLock::new();
    let mut program = File::open("/proc/self/exe")?;
    if !geteuid().is_root() || is_open_to_all(&program.metadata()?) {
        return Ok(program);
    }
    if let Some(copy) = COPY.get() {
        return copy.try_clone();
    }
    let mut copy = File::from(memfd_create(c"maze", MemfdFlags::CLOEXEC)?);
    io::copy(&mut program, &mut copy)?;
    COPY.get_or_init(|| copy).try_clone()
}

/// Has the kernel kill `command` and its descendants first if the machine runs out of memory.
pub(super) fn raise_oom_score(command: &mut Command) {
    let raise = || {
        let score = rustix::fs::open(c"/proc/self/oom_score_adj", OFlags::WRONLY, Mode::empty())?;
        rustix::io::write(score, b"1000")?;
        Ok(())
    };
    // SAFETY: the closure makes only system calls, and does not allocate.
    unsafe { command.pre_exec(raise) };
}

/// Refuses a `command` that names a file in `folder` which it could not read as `nobody`.
pub(super) fn check_readable(command: &Command, folder: &Path) -> io::Result<()> {
    let is_closed = |word: &&OsStr| {
        let metadata = folder.join(word).metadata();
        metadata.is_ok_and(|it| it.is_file() && it.permissions().mode() & 0o004 == 0)
    };
    let mut words = [command.get_program()].into_iter().chain(command.get_args());
    match geteuid().is_root().then(|| words.find(is_closed)).flatten() {
        Some(word) => Err(io::Error::other(format!(
            "root's bots run as `nobody`, who may not read {}; use `chmod -R a+rX` on the folder",
            word.display()
        ))),
        None => Ok(()),
    }
}

/// Makes `command` run as `nobody`, since the kernel does not limit root's processes.
///
/// That user may be unable to reach the `sources`, so they are mounted under `/sys` in a private
/// mount namespace, and each is changed to its new path.
pub(super) fn drop_root<'a>(
    command: &mut Command,
    sources: impl Iterator<Item = &'a mut PathBuf>,
) -> io::Result<()> {
    let c_path = |path: &Path| CString::new(path.as_os_str().as_bytes());
    let mut mounts = Vec::new();
    for (number, source) in sources.enumerate() {
        let metadata = source.metadata()?;
        let from = c_path(source)?;
        *source = format!("/sys/{number}").into();
        mounts.push((from, c_path(source)?, metadata.is_dir(), !is_open_to_all(&metadata)));
    }
    let drop_root = move || {
        // SAFETY: the child has one thread.
        check(unsafe { libc::unshare(libc::CLONE_NEWNS) })?;
        mount_change(c"/", MountPropagationFlags::REC | MountPropagationFlags::PRIVATE)?;
        mount(c"tmpfs", c"/sys", c"tmpfs", MountFlags::empty(), c"mode=755")?;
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
                mount(c"overlay", to, c"overlay", MountFlags::RDONLY, c"lowerdir=/sys/empty:.")?;
            } else {
                mount_bind_recursive(from, to)?;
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

fn is_open_to_all(metadata: &Metadata) -> bool {
    metadata.permissions().mode() & 0o005 == 0o005
}

fn check(result: impl Into<i64>) -> io::Result<()> {
    if result.into() < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
