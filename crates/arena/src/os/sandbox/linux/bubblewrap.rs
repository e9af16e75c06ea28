//! Starting a launcher under bubblewrap, in namespaces of its own.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs};

use super::message::{self, Files};
use super::{child, launcher};
use crate::os::sandbox::{PATH, Sandbox};

pub(super) const SETUP_TIMEOUT: Duration = Duration::from_secs(60);

/// The launcher may mount, in its own user namespace. `/dev/full` reads as zeros, and unlike
/// `/dev/zero` cannot be mapped as shared memory.
const OPTIONS: &str = "--unshare-all --unshare-user --disable-userns --cap-drop ALL \
    --cap-add CAP_SYS_ADMIN --new-session --as-pid-1 --hostname sandbox --dir /tmp \
    --proc /proc --remount-ro /proc --dev-bind /dev/null /dev/null --dev-bind /dev/full /dev/zero \
    --dev-bind /dev/urandom /dev/urandom --symlink urandom /dev/random --symlink /tmp /dev/shm \
    --symlink /proc/self/fd /dev/fd --symlink fd/0 /dev/stdin --symlink fd/1 /dev/stdout \
    --symlink fd/2 /dev/stderr --chdir /bot";

/// Numeric libraries would otherwise start a thread for each core.
const ENVIRONMENT: [(&str, &str); 4] =
    [("PATH", PATH), ("HOME", "/tmp"), ("LANG", "C.UTF-8"), ("OMP_NUM_THREADS", "1")];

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

/// A running launcher. It exits once its socket is closed, by our choice or our death.
#[derive(Debug)]
pub(super) struct Launcher {
    bubblewrap: Child,
    socket: UnixStream,
    sandbox: Sandbox,
    /// What it has as `/bot`.
    root: PathBuf,
}

impl Launcher {
    /// Starts one for the programs in `root`.
    pub(super) fn start(sandbox: &Sandbox, root: &Path) -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        // The command is dropped here with the other end, which must close if bubblewrap fails.
        let bubblewrap = command(sandbox, root, theirs.into())?
            .spawn()
            .map_err(|cause| io::Error::other(format!("its namespaces were not made: {cause}")))?;
        let launcher = Self { bubblewrap, socket, sandbox: sandbox.clone(), root: root.into() };
        launcher.socket.set_read_timeout(Some(SETUP_TIMEOUT))?;
        let mut last = "bubblewrap exited".to_owned();
        for line in BufReader::new(&launcher.socket).lines() {
            last = line?;
            if last == launcher::READY {
                return Ok(launcher);
            }
        }
        Err(io::Error::other(last))
    }

    pub(super) fn serves(&self, sandbox: &Sandbox, root: &Path) -> bool {
        self.root == root && self.sandbox == *sandbox
    }

    /// The id of the bubblewrap process, whose child it is.
    pub(super) fn id(&self) -> u32 {
        self.bubblewrap.id()
    }

    pub(super) fn send(&self, files: &Files) -> io::Result<()> {
        message::send_files(&self.socket, files)
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        // Ignore errors: it has then gone already.
        let _ = self.bubblewrap.kill().and_then(|()| self.bubblewrap.wait());
    }
}

fn command(sandbox: &Sandbox, root: &Path, socket: OwnedFd) -> io::Result<Command> {
    let missing = || io::Error::other("bubblewrap (bwrap) is not on the PATH");
    let mut command = Command::new(BUBBLEWRAP.as_ref().ok_or_else(missing)?);
    command.stdin(child::own_program()?).stdout(socket.try_clone()?).stderr(socket);
    child::prepare(&mut command);

    let mut mounts = vec![(root.to_owned(), PathBuf::from("/bot"))];
    mounts.extend(sandbox.shown.iter().map(|path| (path.clone(), path.clone())));
    if rustix::process::geteuid().is_root() {
        child::drop_root(&mut command, mounts.iter_mut().map(|(source, _)| source))?;
    }

    command.env_clear().current_dir("/").process_group(0);
    command.args(OPTIONS.split(' ')).args(&*SYSTEM);
    for path in sandbox.hidden.iter().filter(|path| path.starts_with("/usr")) {
        command.arg("--tmpfs").arg(path).arg("--remount-ro").arg(path);
    }
    for (source, target) in mounts {
        command.arg("--ro-bind").arg(source).arg(target);
    }
    for (name, value) in ENVIRONMENT {
        command.args(["--setenv", name, value]);
    }
    command.args(["--remount-ro", "/", "/proc/self/fd/0", launcher::ARGUMENT]);
    command.arg(serde_json::to_string(&sandbox.limits)?);
    Ok(command)
}
