//! Preparing a batch on all cores.

use std::thread;

/// Fewer items than this are done sooner than a thread starts.
const LEAST_SHARE: usize = 64;

/// `work` for each of `items`, in order. Unlike a pool's threads, these leave nothing behind that
/// a Python process could fork with.
pub(crate) fn map_in_parallel<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let work_on = |share: &[T]| share.iter().map(&work).collect::<Vec<_>>();
    if items.len() <= LEAST_SHARE {
        return work_on(items);
    }
    let cores = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        let shares = items.chunks(items.len().div_ceil(cores).max(LEAST_SHARE));
        let threads: Vec<_> = shares.map(|share| scope.spawn(|| work_on(share))).collect();
        threads
            .into_iter()
            .flat_map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}
