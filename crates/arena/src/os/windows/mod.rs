//! Windows.

#![allow(unsafe_code, reason = "the standard library has no jobs, pipe deadlines or Ctrl-C")]

pub(super) mod arguments;
pub(super) mod file;
pub(super) mod limits;
mod pipe;
pub(super) mod process;
pub(super) mod signals;
pub(super) mod stream;
pub(super) mod words;

use std::io;
use std::os::windows::io::{FromRawHandle, OwnedHandle};

use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::core::BOOL;

/// The result of a call that returns zero on failure.
fn check(result: BOOL) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// The result of a call that returns a new handle.
///
/// # Safety
/// Nothing else may own `handle`.
unsafe fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() || handle == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the caller's promise.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}
