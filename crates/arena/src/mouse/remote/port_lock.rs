//! Letting one run at a time use a serial port.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};

use crate::bot::{PortName, Stop, WeakPool};

static PORTS: Mutex<BTreeMap<String, Users>> = Mutex::new(BTreeMap::new());
static RELEASED: Condvar = Condvar::new();

#[derive(Default)]
struct Users {
    /// The threads that want the port. The first holds it, so a batch's runs end in order.
    queue: VecDeque<ThreadId>,
    last: LastUse,
}

/// What the last run that opened a port leaves for the next.
#[derive(Default)]
pub(super) struct LastUse {
    /// The pool that may be keeping the port open.
    pub(super) pool: WeakPool,
    /// Whether the board ignored `over`, and so is reset for each run.
    pub(super) needs_reset: bool,
}

/// Exclusive use of a port, until it is dropped.
pub(super) struct PortLock<'a> {
    pub(super) name: &'a PortName,
    pub(super) last: LastUse,
}

impl<'a> PortLock<'a> {
    /// Waits for the runs that asked earlier. `None` if `stop` is requested first.
    pub(super) fn acquire(name: &'a PortName, stop: &Stop) -> Option<Self> {
        let (mut ports, me) = (ports(), thread::current().id());
        ports.entry(name.path.clone()).or_default().queue.push_back(me);
        loop {
            let users = ports.get_mut(&name.path)?;
            if users.queue[0] == me {
                return Some(Self { name, last: std::mem::take(&mut users.last) });
            } else if stop.is_requested() {
                users.queue.retain(|&thread| thread != me);
                return None;
            }
            let waited = RELEASED.wait_timeout(ports, Stop::CHECK_INTERVAL);
            ports = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

impl Drop for PortLock<'_> {
    fn drop(&mut self) {
        if let Some(users) = ports().get_mut(&self.name.path) {
            users.queue.pop_front();
            users.last = std::mem::take(&mut self.last);
        }
        RELEASED.notify_all();
    }
}

fn ports() -> MutexGuard<'static, BTreeMap<String, Users>> {
    PORTS.lock().unwrap_or_else(PoisonError::into_inner)
}
