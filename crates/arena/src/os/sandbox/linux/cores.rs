//! Choosing the one core on which a sandboxed program runs.

use std::io;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread::{self, ThreadId};

use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu};

/// Takes a core, which counts as in use until the last clone of its number is dropped.
///
/// A thread plays one game, whose bots run one at a time, so they share a core. A new game gets the
/// core with the fewest games.
pub(super) fn take() -> io::Result<Arc<usize>> {
    static TAKEN: Mutex<Vec<(ThreadId, Weak<usize>)>> = Mutex::new(Vec::new());
    let mut taken = TAKEN.lock().unwrap_or_else(PoisonError::into_inner);
    taken.retain(|(_, core)| core.strong_count() > 0);
    let thread = thread::current().id();
    if let Some(core) = taken.iter().find(|it| it.0 == thread).and_then(|it| it.1.upgrade()) {
        return Ok(core);
    }
    let games = |core| taken.iter().flat_map(|it| it.1.upgrade()).filter(|it| **it == core).count();
    // Ties go to the current core, since the kernel schedules this thread where there is room.
    let (allowed, current) = (sched_getaffinity(None)?, sched_getcpu());
    let cores = (0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core));
    let core =
        Arc::new(cores.min_by_key(|&core| (games(core), core != current)).unwrap_or(current));
    taken.push((thread, Arc::downgrade(&core)));
    Ok(core)
}
