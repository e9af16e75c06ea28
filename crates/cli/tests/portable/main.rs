//! Tests of the real `maze` binary that run on every system: the bots are `maze` and this program.

mod arguments;
mod bots;
mod interrupts;
mod processes;
mod records;
mod seeds;
mod sockets;

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

const MAZE: &str = env!("CARGO_BIN_EXE_maze");

fn eventually<T>(what: &str, mut poll: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(180);
    loop {
        if let Some(found) = poll() {
            return found;
        }
        assert!(Instant::now() < deadline, "still waiting until {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

#[cfg(unix)]
fn shell(line: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", line]);
    shell
}

#[cfg(windows)]
fn shell(line: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.raw_arg(format!("/s /c \"{line}\""));
    shell
}

/// A folder to work in, with a space in its name and a maze called `small.txt`.
struct Scratch(TempDir);

impl Scratch {
    fn new() -> Self {
        let scratch = Self(TempDir::with_prefix("maze test").unwrap());
        fs::write(scratch.path("small.txt"), include_str!("../../../../mazes/small.txt")).unwrap();
        scratch
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// Makes `maze` a program called `name` here, and gives its path.
    fn link_maze(&self, name: &str) -> PathBuf {
        let program = self.path(&format!("{name}{EXE_SUFFIX}"));
        fs::hard_link(MAZE, &program).or_else(|_| fs::copy(MAZE, &program).map(drop)).unwrap();
        program
    }

    /// Starts `maze` with `line` as it would be typed in the system's shell.
    fn start_in_shell(&self, line: &str) -> Running {
        self.spawn(&mut shell(&format!("\"{MAZE}\" {line}")))
    }

    /// Starts `maze` with the words of `line`, and then `arguments` as they are.
    fn start(&self, line: &str, arguments: &[&str]) -> Running {
        self.spawn(Command::new(MAZE).args(line.split(' ')).args(arguments))
    }

    fn spawn(&self, command: &mut Command) -> Running {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let number = COUNT.fetch_add(1, Ordering::Relaxed);
        let [stdout, stderr] = ["out", "err"].map(|name| self.path(&format!("{number}.{name}")));
        command.stdout(File::create(&stdout).unwrap()).stderr(File::create(&stderr).unwrap());
        let child = command.stdin(Stdio::null()).current_dir(&self.0).spawn().unwrap();
        Running { child, stdout, stderr }
    }

    #[track_caller]
    fn json(&self, line: &str, arguments: &[&str]) -> Value {
        self.start(&format!("{line} --json"), arguments).output().parse().unwrap()
    }
}

/// A process that is killed on drop, and the files that it prints to.
struct Running {
    child: Child,
    stdout: PathBuf,
    stderr: PathBuf,
}

impl Running {
    /// Its standard output, once it has exited.
    #[track_caller]
    fn output(mut self) -> String {
        let status = eventually("maze exits", || self.child.try_wait().unwrap());
        let stdout = fs::read_to_string(&self.stdout).unwrap();
        assert!(!stdout.is_empty(), "{status}: {}", fs::read_to_string(&self.stderr).unwrap());
        stdout
    }

    /// Checks that it fails, with `message` on its standard error.
    #[track_caller]
    fn fails_with(mut self, message: &str) {
        let status = eventually("maze exits", || self.child.try_wait().unwrap());
        let stderr = fs::read_to_string(&self.stderr).unwrap();
        assert!(!status.success() && stderr.contains(message), "{status}: {stderr}");
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
