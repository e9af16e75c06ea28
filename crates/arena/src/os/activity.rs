//! What a tree of processes is doing, and how long it has waited for a core.
//!
//! It is read from Linux's `/proc`. Elsewhere the activity is unknown, and no time is counted.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// What a bot is doing at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Activity {
    /// It computes or sleeps, and no thread waits for input.
    Busy,
    /// It can do nothing until it gets input.
    Reading,
    /// It may be either, as in an event loop.
    #[default]
    Unknown,
}

/// The time that a bot's threads have had since the first sample.
#[derive(Debug, Default)]
pub(crate) struct Usage {
    /// How long they ran, summed.
    pub(crate) running: Duration,
    /// How long they were ready to run while no core was free, summed.
    pub(crate) queued: Duration,
    /// The same two for each thread at the last sample, in nanoseconds. `None` before the first.
    threads: Option<HashMap<u32, [u64; 2]>>,
}

#[derive(PartialEq)]
enum ThreadState {
    Busy,
    Reading,
    /// It waits for another thread or process of the bot.
    Joining,
    Unknown,
}

impl Usage {
    /// Samples the descendants of each process that `is_root`, given its id and its parent's.
    pub(super) fn sample(&mut self, is_root: impl Fn(u32, u32) -> bool) -> Activity {
        let (mut threads, mut states) = (HashMap::new(), Vec::new());
        for process in process_tree(is_root) {
            for (thread, path) in numbered(format!("/proc/{process}/task")) {
                states.extend(thread_state(&path));
                threads.extend(thread_times(&path).map(|times| (thread, times)));
            }
        }
        if let Some(earlier) = &self.threads {
            for (thread, [running, queued]) in &threads {
                let before = earlier.get(thread).unwrap_or(&[0, 0]);
                self.running += Duration::from_nanos(running.saturating_sub(before[0]));
                self.queued += Duration::from_nanos(queued.saturating_sub(before[1]));
            }
        }
        self.threads = Some(threads);
        let any = |state| states.contains(&state);
        match (any(ThreadState::Reading), any(ThreadState::Busy)) {
            _ if states.is_empty() || any(ThreadState::Unknown) => Activity::Unknown,
            (true, true) => Activity::Unknown,
            (true, false) => Activity::Reading,
            (false, _) => Activity::Busy,
        }
    }
}

fn process_tree(is_root: impl Fn(u32, u32) -> bool) -> Vec<u32> {
    let (mut tree, mut children) = (Vec::new(), HashMap::<u32, Vec<u32>>::new());
    for (process, path) in numbered("/proc") {
        match state_and_parent(&path) {
            Some((_, parent)) if is_root(process, parent) => tree.push(process),
            Some((_, parent)) => children.entry(parent).or_default().push(process),
            None => {}
        }
    }
    let mut next = 0;
    while let Some(process) = tree.get(next) {
        tree.extend(children.remove(process).unwrap_or_default());
        next += 1;
    }
    tree
}

/// The entries of `directory` whose names are numbers.
fn numbered(directory: impl AsRef<Path>) -> impl Iterator<Item = (u32, PathBuf)> {
    let entries = fs::read_dir(directory).into_iter().flatten().flatten();
    entries.filter_map(|entry| Some((entry.file_name().to_str()?.parse().ok()?, entry.path())))
}

fn state_and_parent(task: &Path) -> Option<(char, u32)> {
    let stat = fs::read(task.join("stat")).ok()?;
    // The program's name comes before them, in brackets, and may hold anything.
    let mut fields = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?.split(' ');
    Some((fields.nth(1)?.parse().ok()?, fields.next()?.parse().ok()?))
}

fn thread_times(thread: &Path) -> Option<[u64; 2]> {
    let times = fs::read_to_string(thread.join("schedstat")).ok()?;
    let mut times = times.split(' ').map(str::parse);
    Some([times.next()?.ok()?, times.next()?.ok()?])
}

/// `None` for a thread that has exited.
fn thread_state(thread: &Path) -> Option<ThreadState> {
    let read = |name| fs::read_to_string(thread.join(name)).unwrap_or_default();
    // The kernel function in which the thread sleeps. It is read first, so that a thread that is
    // falling asleep is not taken for one that sleeps in an unknown place.
    let function = read("wchan");
    let is_in = |names: &[&str]| names.iter().any(|name| function.contains(name));
    Some(match state_and_parent(thread)?.0 {
        'Z' | 'X' => return None,
        'S' if is_in(&["pipe_read", "pipe_wait"]) => match read("syscall").split(' ').nth(1) {
            Some("0x0") | None => ThreadState::Reading,
            Some(_other_file) => ThreadState::Joining,
        },
        'S' if is_in(&["do_wait", "futex", "sigsuspend"]) => ThreadState::Joining,
        'S' if !is_in(&["nanosleep"]) => ThreadState::Unknown,
        _ => ThreadState::Busy,
    })
}
