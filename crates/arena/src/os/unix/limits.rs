//! This process's limits.

use std::io;
use std::sync::Mutex;

use rustix::io::Errno;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// Raises the open-file limit towards `wanted`, as far as allowed, and returns the limit in force.
pub(crate) fn allow_open_files(wanted: usize) -> usize {
    // Without the lock, one thread could lower the limit that another has just raised.
    static LOCK: Mutex<()> = Mutex::new(());
    let _guard = LOCK.lock();
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let current = current.unwrap_or(u64::MAX);
    let raised = (wanted as u64).min(maximum.unwrap_or(u64::MAX));
    let is_raised = raised > current
        && setrlimit(Resource::Nofile, Rlimit { current: Some(raised), maximum }).is_ok();
    usize::try_from(if is_raised { raised } else { current }).unwrap_or(usize::MAX)
}

/// Whether `error` comes from a limit on files, processes or memory.
pub(crate) fn is_exhausted(error: &io::Error) -> bool {
    let limits = [Errno::MFILE, Errno::NFILE, Errno::AGAIN, Errno::NOMEM];
    Errno::from_io_error(error).is_some_and(|errno| limits.contains(&errno))
}
