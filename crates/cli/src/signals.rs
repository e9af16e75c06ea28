//! Stopping cleanly on Ctrl-C.

use std::time::{Duration, Instant};
use std::{io, thread};

use maze_arena::bot::Stop;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

/// How long work has to stop before another signal ends the process at once.
const GRACE: Duration = Duration::from_secs(1);

/// From now on Ctrl-C and SIGTERM request the returned stop, instead of ending the process.
pub(crate) fn stop_on_signals() -> io::Result<Stop> {
    let mut signals = Signals::new([SIGINT, SIGTERM])?;
    let stop = Stop::new();
    let requester = stop.clone();
    thread::Builder::new().name("signals".into()).spawn(move || {
        let mut first = None;
        for signal in &mut signals {
            requester.request();
            // Wrappers such as `timeout` deliver one signal twice, which must count as one.
            if first.get_or_insert_with(Instant::now).elapsed() > GRACE {
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        }
    })?;
    Ok(stop)
}
