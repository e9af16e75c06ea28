//! The console's Ctrl-C and closing, for this process and for another.

use std::process::ExitStatus;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;
use std::{io, thread};

use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::core::BOOL;

use super::check;
use crate::os::{GRACE, Signal};

/// A handler returns whether it has dealt with the signal.
type Handler = Box<dyn FnMut(Signal) -> bool + Send>;

static HANDLERS: Mutex<Vec<Handler>> = Mutex::new(Vec::new());

/// From now on each of `signals` calls `handle`, on another thread, instead of ending the process.
/// A request to end that is repeated after a second does end it.
pub fn on_signals(
    signals: &'static [Signal],
    mut handle: impl FnMut(Signal) + Send + 'static,
) -> io::Result<()> {
    let mut handlers = HANDLERS.lock().unwrap_or_else(PoisonError::into_inner);
    if handlers.is_empty() {
        // SAFETY: the function may be called on any thread, at any time.
        check(unsafe { SetConsoleCtrlHandler(Some(on_event), 1) })?;
    }
    let mut first = None;
    handlers.push(Box::new(move |signal| {
        signals.contains(&signal) && {
            handle(signal);
            first.get_or_insert_with(Instant::now).elapsed() <= GRACE
        }
    }));
    Ok(())
}

/// Windows calls this on a new thread, and ends the process if it returns zero.
extern "system" fn on_event(event: u32) -> BOOL {
    let is_key = matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT);
    let signal = if is_key { Signal::Terminate } else { Signal::HangUp };
    let mut is_handled = false;
    for handler in HANDLERS.lock().unwrap_or_else(PoisonError::into_inner).iter_mut() {
        is_handled |= handler(signal);
    }
    // After the console closes, Windows ends the process when this returns, or in five seconds.
    if is_handled && !is_key {
        thread::sleep(5 * GRACE);
    }
    is_handled.into()
}

/// Does nothing: there is no limit on a file's size.
pub fn survive_file_size_limit() -> io::Result<()> {
    Ok(())
}

/// Whether a process was ended by Ctrl-Break or the closing of its console.
pub(crate) fn was_terminated(status: ExitStatus) -> bool {
    status.code() == Some(STATUS_CONTROL_C_EXIT)
}
