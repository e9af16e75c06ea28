//! Pipes and sockets, and waiting on several at once.

use std::io;
use std::net::{TcpListener, TcpStream, ToSocketAddrs};
use std::time::Duration;

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fd::OwnedFd;
use rustix::io::Errno;
use rustix::net::{Shutdown, shutdown};
use socket2::{Domain, Socket, Type};

/// A socket, or on Unix one end of a pipe.
#[derive(Debug)]
pub(crate) struct Stream(OwnedFd);

#[derive(Clone, Copy)]
pub(crate) enum Direction {
    Read,
    Write,
}

impl Stream {
    /// A stream whose reads and writes never block.
    pub(super) fn nonblocking(descriptor: impl Into<OwnedFd>) -> io::Result<Self> {
        let descriptor = descriptor.into();
        rustix::io::ioctl_fionbio(&descriptor, true)?;
        Ok(Self(descriptor))
    }

    pub(crate) fn socket(socket: TcpStream) -> io::Result<Self> {
        socket.set_nodelay(true)?;
        Self::nonblocking(socket)
    }

    /// Standard input and output. They may be shared with other processes, so they stay blocking.
    #[cfg(unix)]
    pub(crate) fn stdio() -> io::Result<(Self, Self)> {
        use std::os::fd::AsFd;
        let input = io::stdin().as_fd().try_clone_to_owned()?;
        Ok((Self(input), Self(io::stdout().as_fd().try_clone_to_owned()?)))
    }

    /// Reads into the spare capacity of `buffer`, and counts the bytes. `None` at the end.
    #[inline]
    pub(crate) fn read(&self, buffer: &mut Vec<u8>) -> Option<usize> {
        transferred(rustix::io::read(&self.0, spare_capacity(buffer)))
    }

    /// Writes as many of `bytes` as fit, and counts them. `None` if the other side has gone.
    #[inline]
    pub(crate) fn write(&self, bytes: &[u8]) -> Option<usize> {
        transferred(rustix::io::write(&self.0, bytes))
    }

    /// Sends the peer a clean end of file. Closing a socket with unread input would send a reset.
    pub(crate) fn shut_down(&self) {
        let _ = shutdown(&self.0, Shutdown::Write);
    }

    /// Waits up to `timeout` until this stream is ready or `other` can be read, and tells which.
    #[inline]
    pub(crate) fn wait(
        &self,
        direction: Direction,
        other: Option<&Self>,
        timeout: Duration,
    ) -> [bool; 2] {
        let flags = match direction {
            Direction::Read => PollFlags::IN,
            Direction::Write => PollFlags::OUT,
        };
        let second = PollFd::new(&other.unwrap_or(self).0, PollFlags::IN);
        let mut watched = [PollFd::new(&self.0, flags), second];
        wait_for_any(&mut watched[..1 + usize::from(other.is_some())], timeout);
        watched.each_ref().map(is_ready)
    }
}

fn transferred(result: Result<usize, Errno>) -> Option<usize> {
    match result {
        Err(Errno::AGAIN | Errno::INTR) => Some(0),
        Ok(0) | Err(_) => None,
        Ok(count) => Some(count),
    }
}

/// Listens at the first of `addresses` that can be bound, with the longest backlog that the system
/// allows, so that a burst of clients is not refused. Windows cannot raise a backlog afterwards.
pub(crate) fn listen(addresses: impl ToSocketAddrs) -> io::Result<TcpListener> {
    let listen_at = |address| {
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        // On Windows, `SO_REUSEADDR` would let another program take the port.
        socket.set_reuse_address(cfg!(unix))?;
        socket.bind(&address.into())?;
        socket.listen(i32::MAX)?;
        Ok(socket.into())
    };
    let none = Err(io::ErrorKind::AddrNotAvailable.into());
    addresses.to_socket_addrs()?.fold(none, |listener, at| listener.or_else(|_| listen_at(at)))
}

/// Waits up to `timeout` for a connection or for input, and tells which of `clients` have input.
pub(crate) fn wait_for_clients<'a>(
    listener: &TcpListener,
    clients: impl Iterator<Item = &'a Stream>,
    timeout: Duration,
) -> Vec<bool> {
    let mut watched = vec![PollFd::new(listener, PollFlags::IN)];
    watched.extend(clients.map(|client| PollFd::new(&client.0, PollFlags::IN)));
    wait_for_any(&mut watched, timeout);
    watched[1..].iter().map(is_ready).collect()
}

/// Waits up to `timeout` for the peer to close `socket`, without reading from it.
pub fn has_hung_up(socket: &TcpStream, timeout: Duration) -> bool {
    #[cfg(target_os = "linux")]
    let hang_up = PollFlags::RDHUP;
    #[cfg(all(unix, not(target_os = "linux")))]
    let hang_up = PollFlags::HUP;
    // Windows always reports a hang-up, and rejects a poll that asks for one.
    #[cfg(windows)]
    let hang_up = PollFlags::empty();
    let mut watched = [PollFd::new(socket, hang_up)];
    wait_for_any(&mut watched, timeout);
    is_ready(&watched[0])
}

/// An interrupted poll leaves nothing ready, and its caller tries again.
#[inline]
fn wait_for_any(watched: &mut [PollFd], timeout: Duration) {
    let _ = poll(watched, Some(&Timespec::try_from(timeout).unwrap_or_default()));
}

fn is_ready(entry: &PollFd) -> bool {
    !entry.revents().is_empty()
}
