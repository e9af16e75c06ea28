//! What a tree of processes is doing, and how long it has waited for a core.
//!
//! It is read from Linux's `/proc`. Elsewhere the activity is unknown, and no time is counted.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The unit of the times in a `stat` file.
const TICK: Duration = Duration::from_millis(10);

/// What a bot is doing at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Activity {
    /// It computes, and no thread waits for input.
    Busy,
    /// Each of its threads sleeps or waits for another, and none waits for input.
    Idle,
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
    /// The running time of only the threads that a sample has seen.
    seen_running: Duration,
    /// The CPU time of the whole tree at the first sample.
    first_cpu_time: Option<Duration>,
    /// How long they were ready to run while no core was free, summed.
    pub(crate) queued: Duration,
    /// Each thread's running and queued nanoseconds at the last sample. `None` before the first.
    threads: Option<HashMap<u32, [u64; 2]>>,
}

#[derive(PartialEq)]
enum ThreadState {
    Busy,
    Asleep,
    Reading,
    /// It waits for another thread or process of the bot.
    Joining,
    Unknown,
}

impl Usage {
    /// Samples the tree of `root`. Its first `ancestors` processes are wrappers, and not the bot.
    pub(super) fn sample(&mut self, root: u32, ancestors: usize) -> Activity {
        let tree = process_tree(root);
        let (mut threads, mut states) = (HashMap::new(), Vec::new());
        for (process, _) in tree.iter().skip(ancestors) {
            for (thread, path) in numbered(format!("/proc/{process}/task")) {
                states.extend(thread_state(&path));
                threads.extend(thread_times(&path).map(|times| (thread, times)));
            }
        }
        if let Some(earlier) = &self.threads {
            for (thread, [running, queued]) in &threads {
                let before = earlier.get(thread).unwrap_or(&[0, 0]);
                self.seen_running += Duration::from_nanos(running.saturating_sub(before[0]));
                self.queued += Duration::from_nanos(queued.saturating_sub(before[1]));
            }
        }
        self.threads = Some(threads);
        // CPU time is coarser, but includes workers that started and exited between two samples.
        let cpu_time: Duration = tree.iter().map(|(_, stat)| stat.cpu_time).sum();
        let since_first = cpu_time.saturating_sub(*self.first_cpu_time.get_or_insert(cpu_time));
        self.running = self.seen_running.max(since_first.saturating_sub(TICK));
        let any = |state| states.contains(&state);
        match (any(ThreadState::Reading), any(ThreadState::Busy) || any(ThreadState::Asleep)) {
            _ if states.is_empty() || any(ThreadState::Unknown) => Activity::Unknown,
            (true, true) => Activity::Unknown,
            (true, false) => Activity::Reading,
            (false, _) if any(ThreadState::Busy) => Activity::Busy,
            (false, _) => Activity::Idle,
        }
    }
}

/// `root`, and then its descendants.
fn process_tree(root: u32) -> Vec<(u32, Stat)> {
    let (mut tree, mut children) = (Vec::new(), HashMap::<u32, Vec<_>>::new());
    for (process, path) in numbered("/proc") {
        match Stat::read(&path) {
            Some(stat) if process == root => tree.push((process, stat)),
            Some(stat) => children.entry(stat.parent).or_default().push((process, stat)),
            None => {}
        }
    }
    let mut next = 0;
    while let Some((process, _)) = tree.get(next) {
        tree.extend(children.remove(process).unwrap_or_default());
        next += 1;
    }
    tree
}

/// The entries of `directory` whose names are numbers.
pub(super) fn numbered(directory: impl AsRef<Path>) -> impl Iterator<Item = (u32, PathBuf)> {
    let entries = fs::read_dir(directory).into_iter().flatten().flatten();
    entries.filter_map(|entry| Some((entry.file_name().to_str()?.parse().ok()?, entry.path())))
}

/// The `stat` file of a process or a thread.
struct Stat {
    state: char,
    parent: u32,
    /// Its CPU time, with that of the children that it has reaped.
    cpu_time: Duration,
}

impl Stat {
    fn read(task: &Path) -> Option<Self> {
        let stat = fs::read(task.join("stat")).ok()?;
        // The program's name comes before the fields, in brackets, and may hold anything.
        let mut fields = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?.split(' ');
        let (state, parent) = (fields.nth(1)?.parse().ok()?, fields.next()?.parse().ok()?);
        let times = fields.skip(9).take(4).map(|ticks| Some(TICK * ticks.parse().ok()?));
        Some(Self { state, parent, cpu_time: times.sum::<Option<_>>()? })
    }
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
    Some(match Stat::read(thread)?.state {
        'Z' | 'X' => return None,
        'S' if is_in(&["pipe_read", "pipe_wait"]) => match read("syscall").split(' ').nth(1) {
            Some("0x0") | None => ThreadState::Reading,
            Some(_other_file) => ThreadState::Joining,
        },
        'S' if is_in(&["do_wait", "futex", "sigsuspend"]) => ThreadState::Joining,
        'S' if is_in(&["nanosleep"]) => ThreadState::Asleep,
        'S' => ThreadState::Unknown,
        _ => ThreadState::Busy,
    })
}
