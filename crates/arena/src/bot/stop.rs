//! Asking running work to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// A request to stop, shared by its clones. Every wait on a bot notices it within 50 ms.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// The longest that a wait may go without looking at its token.
    pub(crate) const CHECK_INTERVAL: Duration = Duration::from_millis(50);

    /// A token on which nothing has been requested yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks everything that holds a clone to stop. It cannot be undone.
    pub fn request(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    /// Whether any clone has been asked to stop.
    #[inline]
    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}
