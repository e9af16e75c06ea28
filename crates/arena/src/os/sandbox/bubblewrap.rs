//! Starting a command under bubblewrap, in namespaces of its own.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs};

use rustix::process::Pid;

use super::monitor::Monitor;
use super::seccomp::FILTER;
use super::{PATH, Sandbox, child};

const SETUP_TIMEOUT: Duration = Duration::from_secs(60);

/// The root and `/proc` are read-only, so `/tmp` is the only place to write. `/dev/full` reads as
/// zeros, and unlike `/dev/zero` cannot be mapped as shared memory.
const OPTIONS: &str = "--unshare-all --unshare-user --disable-userns --cap-drop ALL \
    --die-with-parent --new-session --as-pid-1 --hostname sandbox --info-fd 3 --seccomp 5 \
    --proc /proc --remount-ro /proc --dev-bind /dev/null /dev/null --dev-bind /dev/full /dev/zero \
    --dev-bind /dev/urandom /dev/urandom --symlink urandom /dev/random --symlink /tmp /dev/shm \
    --symlink /proc/self/fd /dev/fd --symlink fd/0 /dev/stdin --symlink fd/1 /dev/stdout \
    --symlink fd/2 /dev/stderr --chdir /bot";

/// Numeric libraries would otherwise start a thread for each core.
const ENVIRONMENT: [(&str, &str); 4] =
    [("PATH", PATH), ("HOME", "/tmp"), ("LANG", "C.UTF-8"), ("OMP_NUM_THREADS", "1")];

/// The sandbox's first process. The limit on processes counts only the sandbox's own if it is set
/// here, inside the user namespace; shells differ on its letter.
const INIT: &str = r#"
ulimit -u "$0" 2>/dev/null || ulimit -p "$0" || exit
command -v "$1" >/dev/null || { echo "\`$1\` is not in the bot's folder or in $PATH" >&2; exit; }
exec 3>&2 2>&4 4>&-
echo ready >&3; read -r _ <&3 || exit
(exec "$@" 3>&-)
status=$?
echo >&3; read -r _ <&3
exit $status
"#;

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

/// Has `spawn` start the program, arguments, variables and folder of `inner`, in `sandbox`.
/// The program does not run unless its sandbox is whole and watched.
pub(crate) fn spawn<T>(
    sandbox: &Sandbox,
    inner: &Command,
    spawn: impl FnOnce(&mut Command) -> io::Result<T>,
) -> io::Result<(T, Monitor)> {
    let (control, childs_end) = UnixStream::pair()?;
    let mut command = command(sandbox, inner, childs_end)?;
    let child = spawn(&mut command)
        .map_err(|cause| io::Error::other(format!("its namespaces were not made: {cause}")))?;
    // It holds the child's end, which must close if the child fails.
    drop(command);
    let init = await_ready(&control)?;
    Ok((child, Monitor::start(init, control, sandbox.limits)?))
}

fn command(sandbox: &Sandbox, inner: &Command, control: UnixStream) -> io::Result<Command> {
    let missing = || io::Error::other("bubblewrap (bwrap) is not on the PATH");
    let mut command = Command::new(BUBBLEWRAP.as_ref().ok_or_else(missing)?);
    let (filter, mut filter_writer) = io::pipe()?;
    filter_writer
        .write_all(FILTER.as_ref().map_err(|cause| io::Error::other(cause.to_string()))?)?;
    child::prepare(&mut command, control, filter, sandbox.limits)?;

    let folder = inner.get_current_dir().unwrap_or(Path::new(".")).canonicalize()?;
    let mut mounts = vec![(folder.clone(), PathBuf::from("/bot"))];
    mounts.extend(sandbox.shown.iter().map(|path| (path.clone(), path.clone())));
    if rustix::process::geteuid().is_root() {
        child::drop_root(&mut command, mounts.iter_mut().map(|(source, _)| source))?;
    }

    command.env_clear().current_dir("/").args(OPTIONS.split(' ')).args(&*SYSTEM);
    // Twice the cap, so that a sample can find it passed.
    command.args(["--size", &(2 * sandbox.limits.disk).to_string(), "--tmpfs", "/tmp"]);
    for path in sandbox.hidden.iter().filter(|path| path.starts_with("/usr")) {
        command.arg("--tmpfs").arg(path).arg("--remount-ro").arg(path);
    }
    for (source, target) in mounts {
        command.arg("--ro-bind").arg(source).arg(target);
    }
    for (name, value) in ENVIRONMENT {
        command.args(["--setenv", name, value]);
    }
    for (name, value) in inner.get_envs() {
        command.arg("--setenv").arg(name).arg(value.unwrap_or_default());
    }
    command.args(["--remount-ro", "/", "/bin/sh", "-c", INIT]);
    command.arg((2 * sandbox.limits.processes).to_string());
    for word in [inner.get_program()].into_iter().chain(inner.get_args()) {
        let within = Path::new(word).strip_prefix(&folder);
        command.arg(within.map_or(word.into(), |path| Path::new("/bot").join(path)));
    }
    Ok(command)
}

/// Reads bubblewrap's JSON, and then either [`INIT`]'s `ready` or why there is none.
fn await_ready(control: &UnixStream) -> io::Result<Pid> {
    control.set_read_timeout(Some(SETUP_TIMEOUT))?;
    let (mut init, mut last) = (None, "bubblewrap exited".to_owned());
    for line in BufReader::new(control).lines() {
        last = line?;
        if let Some((_, number)) = last.split_once("\"child-pid\": ") {
            init = number.trim_end_matches(',').parse().ok().and_then(Pid::from_raw);
        }
        if let Some(init) = init.filter(|_| last == "ready") {
            return Ok(init);
        }
    }
    Err(io::Error::other(last))
}
