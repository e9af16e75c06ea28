//! Spreading the step of a large vector over the cores.

use std::sync::Mutex;
use std::thread;

/// How many threads `count` environments get: one for each `per_thread`, and at most `limit`,
/// which is by default one for each core.
pub(crate) fn count(count: usize, per_thread: usize, limit: Option<usize>) -> usize {
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    (count / per_thread).min(limit.unwrap_or_else(cores)).max(1)
}

/// How many of `count` games each thread takes. With one part for each thread, a game tends to stay
/// in one core's cache from step to step.
pub(crate) fn share(count: usize, threads: usize) -> usize {
    count.div_ceil(threads).max(1)
}

/// Runs `work` on each of `parts`, using `threads` threads including this one. The threads end with
/// the call, since a pool would not survive a fork.
pub(crate) fn for_each<T>(
    threads: usize,
    parts: impl Iterator<Item = T> + Send,
    work: impl Fn(T) + Sync,
) {
    if threads == 1 {
        return parts.for_each(work);
    }
    let parts = Mutex::new(parts);
    let take_all = || std::iter::from_fn(|| parts.lock().ok()?.next()).for_each(&work);
    thread::scope(|scope| {
        for _ in 1..threads {
            // If a thread cannot be started, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, take_all);
        }
        take_all();
    });
}
