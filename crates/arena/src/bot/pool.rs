//! The processes of a bot that has asked to be kept between games.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use super::channel::Channel;
use super::stop::Stop;

/// How long a process has to exit by itself after its last game, so that it can save its state.
pub(crate) const EXIT_GRACE: Duration = Duration::from_millis(250);

/// The idle processes of one bot, shared by its clones. They end when the last clone is dropped.
#[derive(Clone, Debug, Default)]
pub struct Pool(Arc<Idle>);

/// A [`Pool`] that may have been dropped.
#[derive(Default)]
pub(crate) struct WeakPool(Weak<Idle>);

#[derive(Debug, Default)]
struct Idle(Mutex<Vec<Channel>>);

impl Pool {
    /// Takes an idle process, and resets it for a new game with the token `stop`.
    pub(crate) fn take(&self, stop: &Stop) -> Option<Channel> {
        let mut channel = self.0.lock().pop()?;
        channel.reuse(stop);
        Some(channel)
    }

    /// Keeps the process, unless it is sandboxed: such a bot carries nothing from game to game.
    pub(crate) fn put(&self, channel: Channel) {
        if !channel.is_sandboxed() {
            self.0.lock().push(channel);
        }
    }

    pub(crate) fn downgrade(&self) -> WeakPool {
        WeakPool(Arc::downgrade(&self.0))
    }
}

impl WeakPool {
    pub(crate) fn upgrade(&self) -> Option<Pool> {
        self.0.upgrade().map(Pool)
    }
}

impl Idle {
    fn lock(&self) -> MutexGuard<'_, Vec<Channel>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Idle {
    fn drop(&mut self) {
        // Parallel, since each process may use its whole grace. One without a thread dies at once.
        thread::scope(|scope| {
            for channel in self.lock().drain(..) {
                let _ = thread::Builder::new().spawn_scoped(scope, || channel.finish(EXIT_GRACE));
            }
        });
    }
}
