//! Working through numbered items on many threads, and taking their results in order.
//!
//! Because results are taken in order, nothing that is made of them (a tally, a file, the moment
//! a test stops) can depend on the number of threads.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use crate::bot::Stop;

/// Each thread sizes its chunks of items to take about this long.
const CHUNK_TIME: Duration = Duration::from_millis(2);
const MAX_CHUNK: u64 = 2048;
/// How many finished chunks for each thread may wait for a slow one before them. Bounds memory.
const BACKLOG: usize = 64;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);
/// An item is slow if it has been the next one due for this long.
const SLOW_TIME: Duration = Duration::from_millis(200);

/// The consumer of the results.
pub(crate) trait Sink<T, E>: Send {
    /// Takes the next results in order. Breaks if it wants no more.
    fn take(&mut self, results: Vec<T>) -> Result<ControlFlow<()>, E>;

    /// Sees, perhaps more than once, results that are waiting for a slow item before them.
    fn preview(&mut self, _results: &mut [T]) -> Result<(), E> {
        Ok(())
    }
}

impl<T: Send, E> Sink<T, E> for Vec<T> {
    fn take(&mut self, results: Vec<T>) -> Result<ControlFlow<()>, E> {
        self.extend(results);
        Ok(ControlFlow::Continue(()))
    }
}

pub(crate) struct Threads<'a> {
    pub(crate) count: usize,
    /// Ends the work early. An item that was under way may have been cut short, and is dropped.
    pub(crate) stop: &'a Stop,
    /// Requested once no further result is wanted, for any reason. Workers watch it.
    pub(crate) unwanted: &'a Stop,
}

struct Shared<'a, T, E> {
    threads: Threads<'a>,
    /// Set when no further result is wanted.
    halted: AtomicBool,
    queue: Mutex<Queue<'a, T, E>>,
    backlog_shrank: Condvar,
}

struct Queue<'a, T, E> {
    unclaimed: Range<u64>,
    /// The first item whose result has not been taken.
    due: u64,
    backlog: BTreeMap<u64, Vec<T>>,
    sink: &'a mut dyn Sink<T, E>,
    failure: Option<E>,
}

/// One thread's results that are not yet in the backlog, and the index of the first. It is aligned
/// so that no two threads write to one cache line.
#[repr(align(128))]
struct Undelivered<T>(Mutex<(u64, Vec<T>)>);

impl Threads<'_> {
    /// Has each thread work on `items` with its own `worker()`, and hands the results to `sink` in
    /// order until it breaks. The calling thread is told now and then which item is due next.
    ///
    /// If the work ends early, results may be left waiting for one that never came. Those are
    /// returned, in order.
    pub(crate) fn map_in_order<T: Send, E: Send + From<io::Error>, Work>(
        self,
        items: Range<u64>,
        worker: impl Fn() -> Work + Sync,
        sink: &mut impl Sink<T, E>,
        mut progress: impl FnMut(u64),
    ) -> (Result<(), E>, Vec<T>)
    where
        Work: FnMut(u64) -> Result<T, E>,
    {
        let count = (self.count as u64).min(items.end - items.start);
        let (due, backlog) = (items.start, BTreeMap::new());
        let shared = Shared {
            threads: self,
            halted: AtomicBool::new(false),
            queue: Mutex::new(Queue { unclaimed: items, due, backlog, sink, failure: None }),
            backlog_shrank: Condvar::new(),
        };
        let undelivered: Vec<_> = (0..count).map(|_| Undelivered(Mutex::default())).collect();
        thread::scope(|scope| {
            // Nothing is ever sent: the channel closes when the last thread drops its end.
            let (alive, all_done) = mpsc::channel::<Infallible>();
            for own in &undelivered {
                let (shared, worker, alive) = (&shared, &worker, alive.clone());
                let started = thread::Builder::new().spawn_scoped(scope, move || {
                    let _guards = (alive, HaltOnPanic(&shared.halted));
                    shared.work(worker(), own);
                });
                if let Err(error) = started {
                    shared.fail(&mut shared.lock(), error.into());
                }
            }
            drop(alive);
            let (mut last_due, mut since) = (due, Instant::now());
            while let Err(RecvTimeoutError::Timeout) = all_done.recv_timeout(PROGRESS_INTERVAL) {
                let due = shared.lock().due;
                if mem::replace(&mut last_due, due) != due {
                    since = Instant::now();
                } else if since.elapsed() >= SLOW_TIME {
                    undelivered.iter().for_each(|results| shared.deliver(results));
                    shared.preview_backlog();
                }
                progress(due);
                if shared.is_over() {
                    shared.threads.unwanted.request();
                }
            }
        });
        let Queue { failure, backlog, .. } =
            shared.queue.into_inner().unwrap_or_else(PoisonError::into_inner);
        (failure.map_or(Ok(()), Err), backlog.into_values().flatten().collect())
    }
}

impl<'a, T, E> Shared<'a, T, E> {
    fn work(&self, mut work: impl FnMut(u64) -> Result<T, E>, own: &Undelivered<T>) {
        let Threads { stop, unwanted, .. } = self.threads;
        let mut size = 1;
        while let Some(chunk) = self.claim(size) {
            let began = Instant::now();
            *lock(&own.0) = (chunk.start, Vec::with_capacity(size as usize));
            for item in chunk {
                match work(item) {
                    // A stop may have cut the item short, so its result is dropped.
                    _ if stop.is_requested() || unwanted.is_requested() => break,
                    Ok(result) => lock(&own.0).1.push(result),
                    Err(error) => self.fail(&mut self.lock(), error),
                }
                if self.halted.load(Ordering::Relaxed) {
                    break;
                }
            }
            let fitting = size as f64 * CHUNK_TIME.div_duration_f64(began.elapsed());
            size = (fitting as u64).clamp(1, MAX_CHUNK.min(2 * size));
            self.deliver(own);
        }
    }

    fn claim(&self, wanted: u64) -> Option<Range<u64>> {
        let mut queue = self.lock();
        while queue.backlog.len() >= BACKLOG * self.threads.count && !self.is_over() {
            // Nothing notifies this wait of a stop or a halt, so it needs a timeout.
            let waited = self.backlog_shrank.wait_timeout(queue, PROGRESS_INTERVAL);
            queue = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
        let Range { start, end } = queue.unclaimed;
        let size = wanted.min((end - start).div_ceil(self.threads.count as u64));
        queue.unclaimed.start += size;
        (size > 0 && !self.is_over()).then_some(start..start + size)
    }

    fn deliver(&self, undelivered: &Undelivered<T>) {
        let (first, results) = &mut *lock(&undelivered.0);
        if results.is_empty() {
            return;
        }
        let queue = &mut *self.lock();
        queue
            .backlog
            .insert(mem::replace(first, *first + results.len() as u64), mem::take(results));
        let was_full = queue.backlog.len() >= BACKLOG * self.threads.count;
        while !self.halted.load(Ordering::Relaxed)
            && let Some(results) = queue.backlog.remove(&queue.due)
        {
            queue.due += results.len() as u64;
            match queue.sink.take(results) {
                Ok(ControlFlow::Continue(())) => {}
                Ok(ControlFlow::Break(())) => self.halted.store(true, Ordering::Relaxed),
                Err(error) => self.fail(queue, error),
            }
        }
        if was_full {
            self.backlog_shrank.notify_all();
        }
    }

    fn preview_backlog(&self) {
        let queue = &mut *self.lock();
        if !self.is_over()
            && let Err(error) = queue.backlog.values_mut().try_for_each(|it| queue.sink.preview(it))
        {
            self.fail(queue, error);
        }
    }

    fn fail(&self, queue: &mut Queue<T, E>, error: E) {
        if !self.halted.swap(true, Ordering::Relaxed) {
            queue.failure = Some(error);
        }
    }

    fn is_over(&self) -> bool {
        self.threads.stop.is_requested() || self.halted.load(Ordering::Relaxed)
    }

    fn lock(&self) -> MutexGuard<'_, Queue<'a, T, E>> {
        lock(&self.queue)
    }
}

/// Ignores poisoning: a panic halts the other threads, and is raised again once they are joined.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Halts the other threads if this one panics, so that they do not wait for ever on its chunk.
struct HaltOnPanic<'a>(&'a AtomicBool);

impl Drop for HaltOnPanic<'_> {
    fn drop(&mut self) {
        self.0.fetch_or(thread::panicking(), Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU64;

    use super::*;

    fn collect(
        items: Range<u64>,
        stop: &Stop,
        work: impl Fn(u64) -> io::Result<u64> + Sync,
    ) -> io::Result<Vec<u64>> {
        let mut taken = Vec::new();
        Threads { count: 4, stop, unwanted: &Stop::new() }
            .map_in_order(items, || &work, &mut taken, |_| ())
            .0?;
        Ok(taken)
    }

    #[test]
    fn results_come_in_order() {
        for items in [5..5, 5..6, 7..100_000] {
            let taken = collect(items.clone(), &Stop::new(), Ok).unwrap();
            assert!(taken.into_iter().eq(items));
        }
    }

    #[test]
    fn stopping_keeps_an_unbroken_run_without_the_item_under_way() {
        let stop = Stop::new();
        let taken = collect(0..u64::MAX, &stop, |item| {
            if item == 5000 {
                stop.request();
            }
            Ok(item)
        });
        let taken = taken.unwrap();
        assert!(taken.len() <= 5000 && taken.iter().copied().eq(0..taken.len() as u64));
    }

    #[test]
    fn a_slow_item_holds_back_no_result_of_its_own_chunk() {
        let (stop, due) = (&Stop::new(), &AtomicU64::new(0));
        let work = |item| {
            while item == 5000 && due.load(Ordering::Relaxed) < item {
                thread::sleep(Duration::from_millis(1));
            }
            Ok::<_, io::Error>(item)
        };
        let (threads, mut taken) = (Threads { count: 1, stop, unwanted: stop }, Vec::new());
        let note = |now| due.store(now, Ordering::Relaxed);
        threads.map_in_order(0..9000, || work, &mut taken, note).0.unwrap();
        assert!(taken.into_iter().eq(0..9000));
    }

    #[test]
    fn a_failure_ends_the_work() {
        let work = |item| if item == 999 { Err(io::Error::other("broken")) } else { Ok(item) };
        let failure = collect(0..u64::MAX, &Stop::new(), work).unwrap_err();
        assert_eq!(failure.to_string(), "broken");
    }

    #[test]
    fn a_failure_cuts_short_the_items_under_way() {
        let unwanted = &Stop::new();
        let worker = || {
            move |item| {
                while item == 0 && !unwanted.is_requested() {
                    thread::sleep(Duration::from_millis(1));
                }
                Err::<(), _>(io::Error::other(format!("item {item}")))
            }
        };
        let threads = Threads { count: 2, stop: &Stop::new(), unwanted };
        let ended = threads.map_in_order(0..2, worker, &mut Vec::new(), |_| ());
        assert_eq!(ended.0.unwrap_err().to_string(), "item 1");
    }

    #[test]
    #[should_panic(expected = "a scoped thread panicked")]
    fn a_panic_ends_the_work() {
        let work = |item| if item == 999 { panic!("broken") } else { Ok(item) };
        let _ = collect(0..u64::MAX, &Stop::new(), work);
    }

    #[test]
    fn threads_do_not_run_far_ahead_of_a_slow_item() {
        let (stop, furthest) = (Stop::new(), AtomicU64::new(0));
        let work = |item| {
            if item == 0 {
                thread::sleep(Duration::from_millis(300));
                stop.request();
            }
            Ok(furthest.fetch_max(item, Ordering::Relaxed))
        };
        collect(0..u64::MAX, &stop, work).unwrap();
        assert!(furthest.into_inner() <= 4 * (BACKLOG as u64 + 1) * MAX_CHUNK);
    }
}
