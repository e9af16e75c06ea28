//! Signals to this process, and those that ended another.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::Instant;
use std::{io, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH, SIGXFSZ};
use signal_hook::iterator::Signals;

use crate::os::{GRACE, Signal};

impl Signal {
    fn numbers(self) -> &'static [i32] {
        match self {
            Self::Terminate => &[SIGINT, SIGTERM],
            Self::HangUp => &[SIGHUP, SIGQUIT],
            Self::Resize => &[SIGWINCH],
        }
    }
}

/// From now on each of `signals` calls `handle`, on another thread, instead of ending the process.
/// A request to end that is repeated after a second does end it.
pub fn on_signals(
    signals: &'static [Signal],
    mut handle: impl FnMut(Signal) + Send + 'static,
) -> io::Result<()> {
    let mut received = Signals::new(signals.iter().flat_map(|signal| signal.numbers()))?;
    let mut first = None;
    let listen = move || {
        for number in &mut received {
            for &signal in signals.iter().filter(|signal| signal.numbers().contains(&number)) {
                handle(signal);
            }
            // Wrappers such as `timeout` deliver one signal twice, which must count as one.
            if number != SIGWINCH && first.get_or_insert_with(Instant::now).elapsed() > GRACE {
                let _ = signal_hook::low_level::emulate_default_handler(number);
            }
        }
    };
    thread::Builder::new().name("signals".into()).spawn(listen).map(drop)
}

/// From now on a write past the limit on a file's size fails as on a full disk, instead of ending
/// the process.
pub fn survive_file_size_limit() -> io::Result<()> {
    signal_hook::flag::register(SIGXFSZ, Arc::default()).map(drop)
}

/// Whether a process was asked to end from outside. Shells and the JVM exit with 128 plus the signal.
pub(crate) fn was_terminated(status: ExitStatus) -> bool {
    let signal = status.signal().or(status.code().map(|code| code - 128));
    matches!(signal, Some(SIGHUP | SIGINT | SIGTERM))
}
