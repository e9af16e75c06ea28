//! Stopping cleanly on Ctrl-C.

use std::io;

use maze_arena::bot::Stop;
use maze_arena::os::{self, Signal};

/// What a shell reports for a command that Ctrl-C ended.
pub(crate) const INTERRUPTED: i32 = 130;

/// From now on Ctrl-C and SIGTERM request the returned stop, instead of ending the process.
pub(crate) fn stop_on_signals() -> io::Result<Stop> {
    let stop = Stop::new();
    let requester = stop.clone();
    os::on_signals(&[Signal::Terminate], move |_| requester.request())?;
    Ok(stop)
}
