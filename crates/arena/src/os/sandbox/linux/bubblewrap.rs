//! The bubblewrap command that makes a sandbox.

use std::ffi::{OsStr, OsString};
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs, io};

use walkdir::WalkDir;

use super::{child, cores};
use crate::os::sandbox::{Confinement, PATH, Sandbox};

/// Only options that bubblewrap 0.4 has. `/dev/full` reads as zeros, and unlike `/dev/zero` cannot be
/// mapped as shared memory.
const OPTIONS: &str = "--unshare-all --unshare-user --cap-drop ALL --new-session --as-pid-1 \
    --hostname sandbox --tmpfs /tmp --proc /proc --remount-ro /proc \
    --dev-bind /dev/null /dev/null --dev-bind /dev/full /dev/zero \
    --dev-bind /dev/urandom /dev/urandom --symlink urandom /dev/random --symlink /tmp /dev/shm \
    --symlink /proc/self/fd /dev/fd --symlink fd/0 /dev/stdin --symlink fd/1 /dev/stdout \
    --symlink fd/2 /dev/stderr --chdir /bot";

/// The sandbox's environment. `OMP_NUM_THREADS` stops numeric libraries starting a thread per core.
const ENVIRONMENT: [(&str, &str); 4] =
    [("PATH", PATH), ("HOME", "/tmp"), ("LANG", "C.UTF-8"), ("OMP_NUM_THREADS", "1")];

/// The most entries of a bot's folder that are searched for a socket before each game.
const MAX_SEARCHED: usize = 5000;

static BUBBLEWRAP: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let folders = env::var_os("PATH")?;
    let mut paths = env::split_paths(&folders).map(|folder| folder.join("bwrap"));
    paths.find(|path| path.is_absolute() && path.is_file())
});

/// The options that show the machine's programs and libraries, and nothing else of `/etc`.
static SYSTEM: LazyLock<Vec<OsString>> = LazyLock::new(|| {
    let fixed = "/usr /bin /sbin /lib /lib64 /etc/alternatives /etc/ld.so.cache";
    let settings = fs::read_dir("/etc").into_iter().flatten().flatten();
    let java = settings.filter(|entry| entry.file_name().to_string_lossy().starts_with("java"));
    let paths = fixed.split(' ').map(PathBuf::from).chain(java.map(|entry| entry.path()));
    let show = |path: PathBuf| match path.read_link() {
        Ok(target) => ["--symlink".into(), target.into(), path.into()],
        Err(_) => ["--ro-bind".into(), path.clone().into(), path.into()],
    };
    paths.filter(|path| path.exists()).flat_map(show).collect()
});

/// Returns the command that starts a supervisor in a new sandbox, `command` with its paths as they
/// are inside, and the confinement that the supervisor is to enforce.
pub(in crate::os) fn wrap(
    sandbox: &Sandbox,
    command: &Command,
) -> io::Result<(Command, Command, Confinement)> {
    let folder = command.get_current_dir().unwrap_or(Path::new(".")).canonicalize()?;
    child::check_readable(command, &folder)?;
    let moved = |word: &OsStr| match Path::new(word).strip_prefix(&folder) {
        Ok(rest) => Path::new("/bot").join(rest).into_os_string(),
        Err(_) => word.to_owned(),
    };
    let mut inside = Command::new(moved(command.get_program()));
    inside.args(command.get_args().map(moved));
    inside.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let (core, may_connect) = (cores::take()?, !shows_a_socket(sandbox, &folder)?);
    let confinement =
        Confinement { limits: sandbox.limits, core: *core, _lease: core, may_connect };
    Ok((bubblewrap(sandbox, &folder)?, inside, confinement))
}

/// Whether the sandbox would show the socket of a program outside. A read-only mount does not keep a
/// program from connecting, and a filter cannot read the path.
///
/// The bot's folder is searched, and assumed to hold one if it is too large for that. The other
/// folders are always too large, so they are compared with the kernel's list of sockets.
fn shows_a_socket(sandbox: &Sandbox, folder: &Path) -> io::Result<bool> {
    let mut entries = WalkDir::new(folder).into_iter().flatten().enumerate();
    if entries.any(|(count, entry)| count > MAX_SEARCHED || entry.file_type().is_socket()) {
        return Ok(true);
    }
    let shown: Vec<_> = sandbox.shown.iter().flat_map(fs::canonicalize).collect();
    let list = String::from_utf8_lossy(&fs::read("/proc/net/unix")?).into_owned();
    let mut paths =
        list.lines().filter_map(|line| fs::canonicalize(&line[line.find(" /")? + 1..]).ok());
    Ok(paths.any(|path| is_shown(&path, &shown)))
}

fn is_shown(path: &Path, shown: &[PathBuf]) -> bool {
    path.starts_with("/usr") || shown.iter().any(|folder| path.starts_with(folder))
}

fn bubblewrap(sandbox: &Sandbox, folder: &Path) -> io::Result<Command> {
    let missing = || io::Error::other("bubblewrap (bwrap) is not on the PATH");
    let mut command = Command::new(BUBBLEWRAP.as_ref().ok_or_else(missing)?);
    command.stdin(child::own_program()?).env_clear().envs(ENVIRONMENT).current_dir("/");
    child::raise_oom_score(&mut command);

    // Each mount is a path in the sandbox and its source, or `None` for an empty folder.
    let mut mounts = vec![(Path::new("/bot"), Some(folder.to_owned()))];
    mounts.extend(sandbox.shown.iter().map(|path| (&**path, Some(path.clone()))));
    let hidden = sandbox.hidden.iter().filter(|path| is_shown(path, &sandbox.shown));
    mounts.extend(hidden.clone().map(|path| (&**path, None)));
    // A folder must be mounted before what lies in it.
    mounts.sort_by_key(|&(target, _)| target);
    if rustix::process::geteuid().is_root() {
        child::drop_root(&mut command, mounts.iter_mut().flat_map(|(_, source)| source))?;
    }

    command.args(OPTIONS.split(' ')).args(&*SYSTEM);
    for (target, source) in mounts {
        match source {
            Some(source) => command.arg("--ro-bind").arg(source).arg(target),
            None => command.arg("--tmpfs").arg(target),
        };
    }
    for path in hidden {
        command.arg("--remount-ro").arg(path);
    }
    command.args(["--remount-ro", "/", "/proc/self/fd/0"]);
    Ok(command)
}
