//! Pipes and sockets, which Windows reads and waits on in different ways.

use std::fs::File;
use std::io::{self, Write};
use std::net::{TcpListener, TcpStream};
use std::os::windows::io::AsHandle;
use std::thread;
use std::time::Duration;

use super::pipe::{self, Reader};
use crate::os::{Direction, stream as socket};

/// The most bytes in one write. It is small, since a write that does not fit a pipe writes nothing.
const WRITE_BYTES: usize = pipe::CAPACITY as usize / 8;

/// Windows does not say when a full pipe has room, so a write is tried again after this long.
const WRITE_PAUSE: Duration = Duration::from_millis(1);

/// A socket, or one end of a pipe.
#[derive(Debug)]
pub(crate) enum Stream {
    Socket(socket::Stream),
    Reader(Reader),
    Writer(File),
}

impl Stream {
    pub(crate) fn socket(socket: TcpStream) -> io::Result<Self> {
        socket::Stream::socket(socket).map(Self::Socket)
    }

    /// Standard input and output. A thread copies the input to a pipe that can be waited on.
    pub(crate) fn stdio() -> io::Result<(Self, Self)> {
        let (input, mut copy) = pipe::from_child()?;
        thread::Builder::new().spawn(move || io::copy(&mut io::stdin(), &mut copy))?;
        let output = io::stdout().as_handle().try_clone_to_owned()?;
        Ok((Self::Reader(input), Self::Writer(output.into())))
    }

    /// Reads into the spare capacity of `buffer`, and counts the bytes. `None` at the end.
    pub(crate) fn read(&self, buffer: &mut Vec<u8>) -> Option<usize> {
        match self {
            Self::Socket(socket) => socket.read(buffer),
            _ => self.as_reader()?.read(buffer),
        }
    }

    /// Writes as many of `bytes` as fit, and counts them. `None` if the other side has gone.
    pub(crate) fn write(&self, bytes: &[u8]) -> Option<usize> {
        match self {
            Self::Socket(socket) => socket.write(bytes),
            Self::Reader(_) => None,
            Self::Writer(file) => (&*file).write(&bytes[..bytes.len().min(WRITE_BYTES)]).ok(),
        }
    }

    /// Sends a socket's peer a clean end of file.
    pub(crate) fn shut_down(&self) {
        if let Self::Socket(socket) = self {
            socket.shut_down();
        }
    }

    /// Waits up to `timeout` until this stream is ready or the pipe `other` can be read, and tells
    /// which.
    pub(crate) fn wait(
        &self,
        direction: Direction,
        other: Option<&Self>,
        timeout: Duration,
    ) -> [bool; 2] {
        let other = other.and_then(Self::as_reader);
        let is_ready = match self {
            Self::Socket(socket) => socket.wait(direction, None, timeout)[0],
            Self::Reader(reader) => {
                let readers = [reader, other.unwrap_or(reader)];
                Reader::wait_for_any(&readers[..1 + usize::from(other.is_some())], timeout);
                reader.is_ready()
            }
            Self::Writer(_) => {
                thread::sleep(timeout.min(WRITE_PAUSE));
                true
            }
        };
        [is_ready, other.is_some_and(Reader::is_ready)]
    }

    fn as_reader(&self) -> Option<&Reader> {
        if let Self::Reader(reader) = self { Some(reader) } else { None }
    }
}

/// Waits up to `timeout` for a connection or for input, and tells which of `clients` have input.
pub(crate) fn wait_for_clients<'a>(
    listener: &TcpListener,
    clients: impl Iterator<Item = &'a Stream>,
    timeout: Duration,
) -> Vec<bool> {
    let sockets = clients.map(|client| match client {
        Stream::Socket(socket) => socket,
        _ => unreachable!("a listener's clients are sockets"),
    });
    socket::wait_for_clients(listener, sockets, timeout)
}
