//! What this process and a supervisor say to each other over their socket.
//!
//! This process sends a program's standard streams and a [`Request`], and is answered with
//! [`Started`]. It then sends orders of one byte each, of which [`KILL`] is the last.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, IoSlice, IoSliceMut, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::os::sandbox::{Cap, Confinement};

/// Asks for a [`Report`].
pub(super) const REPORT: u8 = b'r';
/// Stops every process in a sandbox. It has no answer.
pub(super) const PAUSE: u8 = b'p';
/// Ends a pause. It has no answer.
pub(super) const CONTINUE: u8 = b'c';
/// Kills the program and its descendants. It is answered with `()` once they are dead.
pub(super) const KILL: u8 = b'k';

const STREAMS_BYTES: usize = rustix::cmsg_space!(ScmRights(3));

/// A program to start.
#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub(super) program: OsString,
    pub(super) arguments: Vec<OsString>,
    pub(super) variables: Vec<(OsString, OsString)>,
    pub(super) directory: Option<OsString>,
    /// Present if the supervisor is in a sandbox.
    pub(super) confinement: Option<Confinement>,
}

/// The program's process id, or the number of the error that kept it from starting.
pub(super) type Started = Result<i32, i32>;

/// What has become of a program. Both fields are empty while it runs.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Report {
    /// Its status, as `wait` gives it.
    pub(super) status: Option<i32>,
    pub(super) cap: Option<Cap>,
}

/// Writes `message` as a line of JSON.
pub(super) fn send(mut socket: &UnixStream, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    socket.write_all(&line)
}

/// Reads one message. Read-ahead loses nothing, since the sender then waits for an answer. If none
/// comes, the last line of other text is the error: a supervisor that did not start prints why.
pub(super) fn receive<T: DeserializeOwned>(socket: &UnixStream) -> io::Result<T> {
    let mut last = "the bot's supervisor has gone".to_owned();
    for line in BufReader::new(socket).lines().map_while(Result::ok) {
        match serde_json::from_str(&line) {
            Ok(message) => return Ok(message),
            Err(_) => last = line,
        }
    }
    Err(io::Error::other(last))
}

pub(super) fn send_streams(socket: &UnixStream, streams: &[OwnedFd; 3]) -> io::Result<()> {
    let streams = streams.each_ref().map(AsFd::as_fd);
    let mut space = [MaybeUninit::uninit(); STREAMS_BYTES];
    let mut ancillary = SendAncillaryBuffer::new(&mut space);
    ancillary.push(SendAncillaryMessage::ScmRights(&streams));
    sendmsg(socket, &[IoSlice::new(&[0])], &mut ancillary, SendFlags::empty())?;
    Ok(())
}

/// `None` once the other end is closed.
pub(super) fn receive_streams(socket: &UnixStream) -> Option<[OwnedFd; 3]> {
    let mut space = [MaybeUninit::uninit(); STREAMS_BYTES];
    let mut ancillary = RecvAncillaryBuffer::new(&mut space);
    recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut ancillary, RecvFlags::empty()).ok()?;
    let RecvAncillaryMessage::ScmRights(files) = ancillary.drain().next()? else { return None };
    // The descriptors are duplicated to set close-on-exec, since macOS lacks `MSG_CMSG_CLOEXEC`.
    files.flat_map(|file| file.try_clone()).collect::<Vec<_>>().try_into().ok()
}
