//! Spreading work that only computes over the cores.

use std::sync::LazyLock;
use std::thread;

use rayon::prelude::*;
use rayon::{ThreadBuilder, ThreadPoolBuilder};

/// How many cores this process may use.
pub(crate) static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

/// Up to this many items are done on the calling thread, which is faster than starting others.
const FEW_ITEMS: usize = 64;

/// Runs `work` in a rayon pool of `threads` threads, by default and at most one for each core.
/// Unlike the global pool, it leaves no threads behind, so a Python process can still fork.
pub(crate) fn on_threads<R: Send>(threads: Option<usize>, work: impl FnOnce() -> R + Send) -> R {
    ThreadPoolBuilder::new()
        .num_threads(threads.unwrap_or(*CORES).clamp(1, *CORES))
        .build_scoped(ThreadBuilder::run, |pool| pool.install(work))
        .expect("a thread can be started for each core")
}

/// Maps `work` over `items` in parallel, keeping their order. See [`on_threads`].
pub(crate) fn map_in_parallel<T: Sync, R: Send>(
    items: &[T],
    threads: Option<usize>,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    if items.len() <= FEW_ITEMS {
        return items.iter().map(work).collect();
    }
    on_threads(threads, || items.par_iter().map(&work).collect())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn work_keeps_its_order_and_its_limit_on_threads() {
        let items: Vec<u32> = (0..10_000).collect();
        let done = map_in_parallel(&items, Some(1), |&item| (item, thread::current().id()));
        assert!(done.iter().map(|(item, _)| item).eq(&items));
        assert_eq!(done.iter().map(|(_, thread)| thread).collect::<HashSet<_>>().len(), 1);
    }
}
