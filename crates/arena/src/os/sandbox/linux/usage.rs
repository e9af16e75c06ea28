//! Measuring a sandbox against its caps.
//!
//! An ordinary user has no control group, and a resource limit neither adds up processes nor tells
//! that it was reached. So the kernel's limits lie beyond the caps, which are checked by samples.

use std::fs;
use std::path::Path;

use crate::os::activity::numbered;
use crate::os::sandbox::{Cap, Limits};

/// What the kernel spends on a file, however empty.
const INODE_BYTES: u64 = 1024;

/// A cap that the other processes have passed, if the caller is a sandbox's supervisor.
pub(in crate::os) fn exceeded(Limits { memory, processes, disk, .. }: Limits) -> Option<Cap> {
    let files = rustix::fs::statvfs(c"/tmp").ok()?;
    let stored = (files.f_blocks - files.f_bfree) * files.f_frsize;
    if stored + (files.f_files - files.f_ffree) * INODE_BYTES > disk {
        return Some(Cap::Disk(disk));
    }
    let (mut threads, mut bytes) = (0, 0);
    let others = numbered("/proc").filter(|&(process, _)| process != 1);
    for status in others.filter_map(|(_, path)| live_status(&path)) {
        threads += field(&status, "\nThreads:");
        let kilobytes = ["\nRssAnon:", "\nVmSwap:", "\nVmPTE:"].map(|name| field(&status, name));
        bytes += kilobytes.iter().sum::<u64>() << 10;
    }
    if threads > processes {
        return Some(Cap::Processes(processes));
    }
    (bytes > memory).then_some(Cap::Memory(memory))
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
    let mut threads = numbered(process.join("task")).filter_map(|(_, thread)| read(&thread));
    threads.find(has_memory).or(Some(main))
}

fn field(status: &str, name: &str) -> u64 {
    let value = status.split_once(name).and_then(|(_, rest)| rest.split_whitespace().next());
    value.and_then(|value| value.parse().ok()).unwrap_or(0)
}
