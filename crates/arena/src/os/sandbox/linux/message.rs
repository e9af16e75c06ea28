//! What this process and a launcher say to each other.
//!
//! Each sandbox has a socket, which is passed to the launcher with the program's standard streams.
//! It carries a [`Request`], then an empty line or why the program did not start, and then an
//! [`End`]. Closing it kills the sandbox.

use std::ffi::OsString;
use std::io::{self, IoSlice, IoSliceMut, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::{Deserialize, Serialize};

use crate::os::sandbox::Cap;

/// The sandbox's socket, and the program's standard input, output and error.
pub(super) type Files = [OwnedFd; 4];

const FILES_BYTES: usize = rustix::cmsg_space!(ScmRights(4));

/// A program to start.
#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    /// Its folder, as the launcher sees it: `/bot`, or a folder in that.
    pub(super) folder: PathBuf,
    pub(super) program: OsString,
    pub(super) arguments: Vec<OsString>,
    pub(super) variables: Vec<(OsString, OsString)>,
}

/// How a sandbox ended.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct End {
    /// The program's status, as `wait` gives it, unless it was killed with the sandbox.
    pub(super) status: Option<i32>,
    pub(super) cap: Option<Cap>,
}

/// Writes `message` as a line, in one piece.
pub(super) fn send(mut socket: &UnixStream, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    socket.write_all(&line)
}

pub(super) fn send_files(socket: impl AsFd, files: &Files) -> io::Result<()> {
    let files = files.each_ref().map(AsFd::as_fd);
    let mut space = [MaybeUninit::uninit(); FILES_BYTES];
    let mut ancillary = SendAncillaryBuffer::new(&mut space);
    ancillary.push(SendAncillaryMessage::ScmRights(&files));
    sendmsg(socket, &[IoSlice::new(&[0])], &mut ancillary, SendFlags::NOSIGNAL)?;
    Ok(())
}

/// `None` once the other end is closed.
pub(super) fn receive_files(socket: impl AsFd) -> Option<Files> {
    let mut space = [MaybeUninit::uninit(); FILES_BYTES];
    let mut ancillary = RecvAncillaryBuffer::new(&mut space);
    let flags = RecvFlags::CMSG_CLOEXEC;
    recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut ancillary, flags).ok()?;
    let RecvAncillaryMessage::ScmRights(mut files) = ancillary.drain().next()? else { return None };
    Some([files.next()?, files.next()?, files.next()?, files.next()?])
}
