//! Measuring a sandbox against its caps.
//!
//! An ordinary user has no cgroup, and an rlimit neither sums over processes nor reports that it
//! was reached. So the caps are checked by sampling, and the rlimits are set above them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::os::activity::numbered;
use crate::os::sandbox::{Cap, Limits};

/// The kernel memory charged for each file, even an empty one.
const INODE_BYTES: u64 = 1024;

/// The most that a socket can hold unread.
const SOCKET_BYTES: u64 = 256 << 10;

/// The cap that the sandbox's other processes exceed, if any. Only its supervisor may call this.
pub(in crate::os) fn exceeded(Limits { memory, processes, disk, .. }: Limits) -> Option<Cap> {
    let files = rustix::fs::statvfs(c"/tmp").ok()?;
    let stored = (files.f_blocks - files.f_bfree) * files.f_frsize;
    if stored + (files.f_files - files.f_ffree) * INODE_BYTES > disk {
        return Some(Cap::Disk(disk));
    }
    let others = numbered("/proc").filter(|&(process, _)| process != 1);
    let others: Vec<_> = others.filter_map(|(_, path)| Process::read(&path)).collect();
    if others.iter().map(|it| field(&it.status, "\nThreads:")).sum::<u64>() > processes {
        return Some(Cap::Processes(processes));
    }
    // Sockets are counted here, since an unaccepted connection holds data but has no descriptor.
    let sockets = field(&read("/proc/net/sockstat".as_ref()), "sockets: used") * SOCKET_BYTES;
    let is_over =
        |bytes: fn(&Process) -> u64| sockets + others.iter().map(bytes).sum::<u64>() > memory;
    // Proportional sizes are slow to read, so they are read only if the resident sum is over the
    // cap. They are read twice, since a process that exits mid-pass inflates the others' shares.
    let is_over = others.iter().any(|process| process.resident() > memory)
        || [Process::resident, Process::share, Process::share].into_iter().all(is_over);
    is_over.then_some(Cap::Memory(memory))
}

/// A process, as one of its live threads shows it.
struct Process {
    path: PathBuf,
    thread: PathBuf,
    status: String,
}

impl Process {
    /// A process whose main thread has exited shows its memory only under its other threads.
    fn read(path: &Path) -> Option<Self> {
        let by = |thread: PathBuf| Self {
            path: path.into(),
            status: read(&thread.join("status")),
            thread,
        };
        let mut threads = numbered(path.join("task")).map(|(_, thread)| by(thread));
        let main = threads.next()?;
        let has_memory = |it: &Self| it.status.contains("\nRssAnon:");
        Some(if has_memory(&main) { main } else { threads.find(has_memory).unwrap_or(main) })
    }

    /// Its anonymous memory, swap and page tables in bytes, with shared pages counted in full.
    fn resident(&self) -> u64 {
        bytes(&self.status, &["\nRssAnon:", "\nVmSwap:", "\nVmPTE:"])
    }

    /// As `resident`, but with each shared page divided among its users, if that can be read.
    fn share(&self) -> u64 {
        match fs::read_to_string(self.thread.join("smaps_rollup")) {
            Ok(shares) => {
                bytes(&shares, &["\nPss_Anon:", "\nSwapPss:"]) + bytes(&self.status, &["\nVmPTE:"])
            }
            // It may have exited, and then has no memory.
            Err(_) => Self::read(&self.path).map_or(0, |now| now.resident()),
        }
    }
}

/// Empty if it cannot be read. A process may give itself a name that is not UTF-8.
fn read(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

/// The sum of some fields that are in kilobytes.
fn bytes(text: &str, names: &[&str]) -> u64 {
    names.iter().map(|name| field(text, name)).sum::<u64>() << 10
}

fn field(status: &str, name: &str) -> u64 {
    let value = status.split_once(name).and_then(|(_, rest)| rest.split_whitespace().next());
    value.and_then(|value| value.parse().ok()).unwrap_or(0)
}
