//! Pipes to a child process that never block this one.
//!
//! They are named pipes, since a wait on an anonymous one cannot have a deadline.

use std::fs::File;
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::ptr::{null, null_mut};
use std::time::Duration;

use smallvec::SmallVec;
use windows_sys::Win32::Foundation::ERROR_IO_PENDING;
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_FIRST_PIPE_INSTANCE, FILE_FLAG_OVERLAPPED, FILE_GENERIC_WRITE, FILE_READ_ATTRIBUTES,
    PIPE_ACCESS_INBOUND, PIPE_ACCESS_OUTBOUND, ReadFile,
};
use windows_sys::Win32::System::IO::{CancelIoEx, GetOverlappedResult, OVERLAPPED};
use windows_sys::Win32::System::Pipes::{
    CreateNamedPipeW, PIPE_NOWAIT, PIPE_REJECT_REMOTE_CLIENTS, PIPE_WAIT, PeekNamedPipe,
};
use windows_sys::Win32::System::Threading::{CreateEventW, WaitForMultipleObjects};

use super::{check, own};

pub(super) const CAPACITY: u32 = 64 << 10;

/// A pipe to a child: our end, which writes nothing when the pipe is full, and the child's end.
pub(super) fn to_child() -> io::Result<(File, File)> {
    let (ours, name) = create(PIPE_ACCESS_OUTBOUND, PIPE_NOWAIT)?;
    Ok((ours.into(), File::open(name)?))
}

/// Our end of a pipe that a child writes, and the child's end.
pub(super) fn from_child() -> io::Result<(Reader, File)> {
    let (pipe, name) = create(PIPE_ACCESS_INBOUND | FILE_FLAG_OVERLAPPED, PIPE_WAIT)?;
    // SAFETY: the pointers may be null, and the result is a new handle.
    let event = unsafe { own(CreateEventW(null(), 1, 0, null())) }?;
    // The right to read attributes lets the child's runtime ask what kind of file its output is.
    let rights = FILE_GENERIC_WRITE | FILE_READ_ATTRIBUTES;
    Ok((Reader { pipe, event }, File::options().access_mode(rights).open(name)?))
}

/// A pipe that takes one client, and its name.
fn create(access: u32, mode: u32) -> io::Result<(OwnedHandle, String)> {
    let name = format!(r"\\.\pipe\maze-{:032x}", rand::random::<u128>());
    let wide: Vec<u16> = name.encode_utf16().chain([0]).collect();
    let (access, mode) =
        (access | FILE_FLAG_FIRST_PIPE_INSTANCE, mode | PIPE_REJECT_REMOTE_CLIENTS);
    // SAFETY: the name ends with a zero, and the result is a new handle.
    let pipe = unsafe {
        own(CreateNamedPipeW(wide.as_ptr(), access, mode, 1, CAPACITY, CAPACITY, 0, null()))
    };
    Ok((pipe?, name))
}

/// The reading end of a pipe. No read is under way between two calls.
#[derive(Debug)]
pub(crate) struct Reader {
    pipe: OwnedHandle,
    /// Set when a read ends.
    event: OwnedHandle,
}

impl Reader {
    /// Reads into the spare capacity of `buffer`, and counts the bytes. `None` at the end.
    pub(super) fn read(&self, buffer: &mut Vec<u8>) -> Option<usize> {
        let start = buffer.len();
        let wanted = self.available()?.min(buffer.capacity() - start);
        if wanted == 0 {
            return Some(0);
        }
        buffer.resize(start + wanted, 0);
        let mut read = self.overlapped();
        // SAFETY: the read is finished at once.
        let count = unsafe {
            let has_begun = self.begin(&mut buffer[start..], &raw mut read);
            if has_begun { self.finish(&raw const read) } else { None }
        };
        buffer.truncate(start + count.unwrap_or(0));
        count
    }

    /// Whether a read would give bytes or the end.
    pub(super) fn is_ready(&self) -> bool {
        self.available() != Some(0)
    }

    /// Waits up to `timeout` until one of `readers` is ready.
    pub(super) fn wait_for_any(readers: &[&Self], timeout: Duration) {
        if timeout.is_zero() {
            return;
        }
        // A zero-byte read completes when data arrives, and leaves the data in the pipe.
        let mut reads: SmallVec<[_; 2]> = readers.iter().map(|it| it.overlapped()).collect();
        let events: SmallVec<[_; 2]> = reads.iter().map(|read| read.hEvent).collect();
        let milliseconds = timeout.as_micros().div_ceil(1000).try_into().unwrap_or(u32::MAX);
        // SAFETY: each read that begins is finished here, while `reads` stays in place.
        unsafe {
            let begun: SmallVec<[_; 2]> = (readers.iter().zip(&mut reads))
                .map(|(reader, read)| (reader, &raw mut *read))
                .filter(|&(reader, read)| reader.begin(&mut [], read))
                .collect();
            if begun.len() == readers.len() {
                WaitForMultipleObjects(events.len() as u32, events.as_ptr(), 0, milliseconds);
            }
            for (reader, read) in begun {
                CancelIoEx(reader.pipe.as_raw_handle(), read);
                reader.finish(read);
            }
        }
    }

    /// How many bytes are in the pipe. `None` at the end.
    fn available(&self) -> Option<usize> {
        let (pipe, mut count) = (self.pipe.as_raw_handle(), 0);
        // SAFETY: the handle is open, and the other pointers may be null.
        check(unsafe { PeekNamedPipe(pipe, null_mut(), 0, null_mut(), &mut count, null_mut()) })
            .ok()?;
        Some(count as usize)
    }

    fn overlapped(&self) -> OVERLAPPED {
        OVERLAPPED { hEvent: self.event.as_raw_handle(), ..OVERLAPPED::default() }
    }

    /// Begins a read, unless the pipe has ended.
    ///
    /// # Safety
    /// If it does, `bytes` and `read` must stay in place and unused until [`Self::finish`].
    unsafe fn begin(&self, bytes: &mut [u8], read: *mut OVERLAPPED) -> bool {
        let (pipe, length) = (self.pipe.as_raw_handle(), bytes.len() as u32);
        // SAFETY: the caller's promise.
        let begun = check(unsafe { ReadFile(pipe, bytes.as_mut_ptr(), length, null_mut(), read) });
        begun.err().is_none_or(|error| error.raw_os_error() == Some(ERROR_IO_PENDING as i32))
    }

    /// Waits until a read has ended, and counts its bytes.
    ///
    /// # Safety
    /// `read` must have begun.
    unsafe fn finish(&self, read: *const OVERLAPPED) -> Option<usize> {
        let mut count = 0;
        // SAFETY: the caller's promise.
        check(unsafe { GetOverlappedResult(self.pipe.as_raw_handle(), read, &mut count, 1) })
            .ok()?;
        Some(count as usize)
    }
}
