//! Spreading work that only computes over the cores.

use std::sync::LazyLock;
use std::thread;

use rayon::prelude::*;
use rayon::{ThreadBuilder, ThreadPoolBuilder};

/// How many cores this process may use.
pub(crate) static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

/// So few items are done sooner than a thread starts.
const FEW_ITEMS: usize = 64;

/// Does `work`, whose parallel iterators get at most so many `threads`, or else one for each core.
/// Unlike rayon's global pool, this leaves no threads behind that a Python process could fork with.
pub(crate) fn on_threads<R: Send>(threads: Option<usize>, work: impl FnOnce() -> R + Send) -> R {
    ThreadPoolBuilder::new()
        .num_threads(threads.unwrap_or(*CORES).clamp(1, *CORES))
        .build_scoped(ThreadBuilder::run, |pool| pool.install(work))
        .expect("a thread can be started for each core")
}

/// `work` for each of `items`, in order, [`on_threads`].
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
