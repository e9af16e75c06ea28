//! Measuring a running sandbox, and ending it at a cap.
//!
//! An ordinary user has no control group, and a resource limit neither adds up processes nor tells
//! that it was reached. So the kernel's limits lie beyond the caps, and a thread takes samples.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use rustix::process::{Pid, PidfdFlags, Signal, pidfd_open, pidfd_send_signal};

use super::limits::{Cap, Limits};

const SAMPLE_INTERVAL: Duration = Duration::from_millis(20);

/// What the kernel spends on a file, however empty.
const INODE_BYTES: u64 = 1024;

/// Watches one sandbox. Dropping it kills every process there.
#[derive(Debug)]
pub(crate) struct Monitor(Arc<Watched>);

#[derive(Debug)]
struct Watched {
    /// The first process of the namespace, whose death ends all the others.
    init: OwnedFd,
    init_id: u32,
    /// The sandbox's own `/proc`.
    processes: PathBuf,
    tmp: File,
    limits: Limits,
    exceeded: OnceLock<Cap>,
}

impl Monitor {
    /// Lets the process `init`, which waits on `control`, start the program.
    pub(super) fn start(init: Pid, mut control: UnixStream, limits: Limits) -> io::Result<Self> {
        let root = PathBuf::from(format!("/proc/{}/root", init.as_raw_nonzero()));
        let watched = Arc::new(Watched {
            init: pidfd_open(init, PidfdFlags::empty())?,
            init_id: init.as_raw_pid() as u32,
            processes: root.join("proc"),
            tmp: File::open(root.join("tmp"))?,
            limits,
            exceeded: OnceLock::new(),
        });
        let monitor = Self(Arc::clone(&watched));
        control.set_read_timeout(Some(SAMPLE_INTERVAL))?;
        control.write_all(b"\n")?;
        thread::Builder::new().name("sandbox".to_owned()).spawn(move || watched.watch(control))?;
        Ok(monitor)
    }

    /// The id of the sandbox's first process, of which the program is a child.
    pub(crate) fn init(&self) -> u32 {
        self.0.init_id
    }

    /// The cap for which the sandbox was ended, if it was.
    pub(crate) fn exceeded(&self) -> Option<Cap> {
        self.0.exceeded.get().copied()
    }

    /// Ends the sandbox if `bytes`, its output so far, are too many.
    pub(crate) fn check_output(&self, bytes: u64) {
        if bytes > self.0.limits.output {
            self.0.end(Cap::Output(self.0.limits.output));
        }
    }
}

impl Drop for Monitor {
    fn drop(&mut self) {
        self.0.kill();
    }
}

impl Watched {
    /// When the program exits, `init` writes a line and waits for `control` to close, so that what
    /// the program left is still there for a last sample.
    fn watch(&self, mut control: UnixStream) {
        loop {
            let is_running = match control.read(&mut [0]) {
                Ok(0) => return,
                Ok(_) => false,
                Err(error) => {
                    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
                }
            };
            if let Some(cap) = self.sample() {
                return self.end(cap);
            }
            if !is_running {
                return;
            }
        }
    }

    fn sample(&self) -> Option<Cap> {
        let Limits { memory, processes, disk, .. } = self.limits;
        let files = rustix::fs::fstatvfs(&self.tmp).ok()?;
        let stored = (files.f_blocks - files.f_bfree) * files.f_frsize;
        if stored + (files.f_files - files.f_ffree) * INODE_BYTES > disk {
            return Some(Cap::Disk(disk));
        }
        let (mut threads, mut bytes) = (0, 0);
        for status in numbered(&self.processes, 2).filter_map(|process| live_status(&process)) {
            threads += field(&status, "\nThreads:");
            let kilobytes =
                ["\nRssAnon:", "\nVmSwap:", "\nVmPTE:"].map(|name| field(&status, name));
            bytes += kilobytes.iter().sum::<u64>() << 10;
        }
        if threads > processes {
            return Some(Cap::Processes(processes));
        }
        (bytes > memory).then_some(Cap::Memory(memory))
    }

    fn end(&self, cap: Cap) {
        self.exceeded.get_or_init(|| cap);
        self.kill();
    }

    fn kill(&self) {
        // This fails only if it has already gone.
        let _ = pidfd_send_signal(&self.init, Signal::KILL);
    }
}

/// The entries of `folder` whose names are numbers from `first` on.
fn numbered(folder: &Path, first: u32) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(move |entry| {
            entry.file_name().to_string_lossy().parse().is_ok_and(|n: u32| n >= first)
        })
        .map(|entry| entry.path())
}

/// A process whose main thread has exited shows its memory only under its other threads.
fn live_status(process: &Path) -> Option<String> {
    // A process may give itself a name that is not UTF-8.
    let read = |task: &Path| {
        fs::read(task.join("status")).ok().map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
    };
    let has_memory = |status: &String| status.contains("\nRssAnon:");
    let main = read(process)?;
    if has_memory(&main) {
        return Some(main);
    }
    let mut threads = numbered(&process.join("task"), 0).filter_map(|thread| read(&thread));
    threads.find(has_memory).or(Some(main))
}

fn field(status: &str, name: &str) -> u64 {
    let value = status.split_once(name).and_then(|(_, rest)| rest.split_whitespace().next());
    value.and_then(|value| value.parse().ok()).unwrap_or(0)
}
