//! Asking running work to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// A request to stop, shared by its clones. Every wait on a bot notices it within 50 ms.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<Requests>);

#[derive(Debug, Default)]
struct Requests {
    now: AtomicBool,
    after_move: AtomicBool,
}

impl Stop {
    /// The longest that a wait may go without looking at its token.
    pub(crate) const CHECK_INTERVAL: Duration = Duration::from_millis(50);

    /// A token on which nothing has been requested yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks everything that holds a clone to stop. It cannot be undone.
    pub fn request(&self) {
        self.0.now.store(true, Ordering::SeqCst);
    }

    /// Requests the stop at a command's next legal move, so that a command that is stuck still
    /// times out.
    pub fn request_after_move(&self) {
        self.0.after_move.store(true, Ordering::SeqCst);
    }

    #[inline]
    pub(super) fn note_move(&self) {
        if self.0.after_move.load(Ordering::SeqCst) {
            self.request();
        }
    }

    /// Whether any clone has been asked to stop.
    #[inline]
    pub fn is_requested(&self) -> bool {
        self.0.now.load(Ordering::SeqCst)
    }
}
