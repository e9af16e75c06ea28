//! Reading from and writing to a pipe or a socket, under a deadline.

use std::fmt::Write;
use std::io;
use std::net::TcpStream;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::process::{Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::net::{Shutdown, shutdown};

use super::process::Process;
use super::stderr::StderrTail;
use super::stop::Stop;

/// The most bytes in one line or value: 1 MB.
pub const MESSAGE_LIMIT: usize = 1 << 20;

/// The room offered to each read. Pages that no read touches cost no memory.
const READ_BYTES: usize = 64 << 10;

/// Waking an idle core takes longer than a quick bot's whole reply, so a wait spins for this long.
const SPIN: Duration = Duration::from_micros(200);

/// Why a read or a write did not finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChannelError {
    /// The deadline passed.
    #[error("the time ran out")]
    TimedOut,
    /// The other side exited, closed its end or reset the connection.
    #[error("the other side has gone")]
    Closed,
    /// A message went past [`MESSAGE_LIMIT`].
    #[error("a message is longer than the limit of 1 MB")]
    TooLong,
    /// Our own [`Stop`] was requested, which is no fault of the other side.
    #[error("interrupted")]
    Stopped,
}

/// A conversation with a child process or a socket's peer.
///
/// A round trip is a write, a poll and a read, and needs no other thread: a process's standard
/// error is drained by the same poll. Dropping the channel hangs up, and kills a process
/// with all its group.
#[derive(Debug)]
pub struct Channel {
    // First, so that a process is killed before it can see its pipes close.
    process: Option<Process>,
    input: OwnedFd,
    /// `None` for a socket, which is written through `input`.
    output: Option<OwnedFd>,
    stderr: StderrTail,
    buffer: Vec<u8>,
    consumed: usize,
    /// The last deadline that was found to have passed.
    missed: Option<Instant>,
    /// Whether the last wait ended within [`SPIN`], as the next then probably will.
    is_fast: bool,
    stop: Stop,
}

#[derive(Clone, Copy)]
enum Direction {
    Read,
    Write,
}

impl Channel {
    fn new(input: OwnedFd, output: Option<OwnedFd>, stop: &Stop) -> Self {
        Self {
            process: None,
            input,
            output,
            stderr: StderrTail::default(),
            buffer: Vec::new(),
            consumed: 0,
            missed: None,
            is_fast: false,
            stop: stop.clone(),
        }
    }

    pub(super) fn to_command(command: &mut Command, stop: &Stop) -> io::Result<Self> {
        let (process, pipes) = Process::spawn(command)?;
        rustix::io::ioctl_fionbio(&pipes.stdin, true)?;
        let mut channel = Self::new(pipes.stdout.into(), Some(pipes.stdin.into()), stop);
        channel.process = Some(process);
        channel.stderr = StderrTail::new(pipes.stderr);
        Ok(channel)
    }

    /// Talks to the peer of `socket`.
    pub(crate) fn to_socket(socket: TcpStream, stop: &Stop) -> io::Result<Self> {
        socket.set_nodelay(true)?;
        socket.set_nonblocking(true)?;
        Ok(Self::new(socket.into(), None, stop))
    }

    /// Talks to whoever started this process. Standard output may be shared, so it is left
    /// blocking, and a write to it can outlast its deadline.
    pub(crate) fn to_parent(stop: &Stop) -> io::Result<Self> {
        let input = io::stdin().as_fd().try_clone_to_owned()?;
        Ok(Self::new(input, Some(io::stdout().as_fd().try_clone_to_owned()?), stop))
    }

    /// Writes all of `bytes`, in one system call if there is room.
    pub fn send(&mut self, mut bytes: &[u8], deadline: Instant) -> Result<(), ChannelError> {
        while !bytes.is_empty() {
            match rustix::io::write(self.output.as_ref().unwrap_or(&self.input), bytes) {
                Ok(count) => bytes = &bytes[count..],
                Err(Errno::AGAIN | Errno::INTR) => self.wait(Direction::Write, deadline)?,
                Err(_) => return Err(self.closed()),
            }
        }
        Ok(())
    }

    /// The next line, without its line feed. The clock is read only when more input is needed.
    ///
    /// A last line with no line feed is never given, but stays in [`unread`](Self::unread).
    #[inline]
    pub fn read_line(&mut self, deadline: Instant) -> Result<&[u8], ChannelError> {
        let mut searched = 0;
        loop {
            if let Some(offset) = memchr::memchr(b'\n', &self.unread()[searched..]) {
                let length = searched + offset;
                return Ok(&self.take(length + 1)[..length]);
            }
            searched = self.unread().len();
            self.receive(deadline)?;
        }
    }

    /// What has been received and not yet taken.
    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.consumed..]
    }

    /// Takes the first `count` of the [`unread`](Self::unread) bytes.
    #[inline]
    pub(crate) fn take(&mut self, count: usize) -> &[u8] {
        self.consumed += count;
        &self.buffer[self.consumed - count..self.consumed]
    }

    /// Waits for more bytes, because the [`unread`](Self::unread) ones are not a whole message.
    pub(crate) fn receive(&mut self, deadline: Instant) -> Result<(), ChannelError> {
        if self.unread().len() > MESSAGE_LIMIT {
            return Err(ChannelError::TooLong);
        }
        self.buffer.drain(..std::mem::take(&mut self.consumed));
        if self.buffer.capacity() - self.buffer.len() < READ_BYTES / 2 {
            self.buffer.reserve_exact(READ_BYTES);
        }
        loop {
            self.wait(Direction::Read, deadline)?;
            match rustix::io::read(&self.input, spare_capacity(&mut self.buffer)) {
                Err(Errno::AGAIN | Errno::INTR) => {}
                Ok(0) | Err(_) => return Err(self.closed()),
                Ok(_) => return Ok(()),
            }
        }
    }

    /// Hangs up. A process has its input closed and `grace` to exit, and then its group is killed.
    pub fn finish(mut self, grace: Duration) -> Exit {
        let Some(process) = self.process.take() else { return Exit::default() };
        // Without a grace its input stays open, or a stalled process might exit and seem to crash.
        if !grace.is_zero() {
            self.output = None;
        }
        let deadline = Instant::now() + grace;
        while self.receive(deadline).is_ok() {
            self.buffer.clear();
        }
        // A process closes its output a moment before it has an exit status.
        while !process.has_exited() && Instant::now() < deadline && !self.stop.is_requested() {
            self.drain_stderr();
            thread::sleep(Duration::from_micros(100));
        }
        let status = process.end();
        self.drain_stderr();
        Exit { status, stderr: self.stderr.lines() }
    }

    /// The signal that requested the stop may have killed the other side first.
    fn closed(&self) -> ChannelError {
        if self.stop.is_requested() { ChannelError::Stopped } else { ChannelError::Closed }
    }

    fn wait(&mut self, direction: Direction, deadline: Instant) -> Result<(), ChannelError> {
        let began = Instant::now();
        let mut now = began;
        loop {
            if self.stop.is_requested() {
                return Err(ChannelError::Stopped);
            }
            let left = deadline.saturating_duration_since(now);
            // Poll once more after the deadline, in case this thread was the one delayed.
            if left.is_zero() && self.missed.replace(deadline) == Some(deadline) {
                return Err(ChannelError::TimedOut);
            }
            let spins = self.is_fast && now - began < SPIN;
            let timeout = if spins { Duration::ZERO } else { left.min(Stop::CHECK_INTERVAL) };
            let is_ready = self.poll(direction, timeout);
            now = Instant::now();
            if is_ready {
                self.is_fast = now - began < SPIN;
                return Ok(());
            }
            // The other side may be waiting for this very core.
            thread::yield_now();
        }
    }

    /// Whether the channel became ready within `timeout`. Drains standard error on the way.
    fn poll(&mut self, direction: Direction, timeout: Duration) -> bool {
        let wanted = match direction {
            Direction::Read => PollFd::new(&self.input, PollFlags::IN),
            Direction::Write => {
                PollFd::new(self.output.as_ref().unwrap_or(&self.input), PollFlags::OUT)
            }
        };
        let Some(stderr) = self.stderr.pipe() else { return ready([wanted], timeout)[0] };
        let [is_ready, has_stderr] = ready([wanted, PollFd::new(&stderr, PollFlags::IN)], timeout);
        if has_stderr {
            self.stderr.drain();
        }
        is_ready
    }

    fn drain_stderr(&mut self) {
        let Some(stderr) = self.stderr.pipe() else { return };
        if ready([PollFd::new(&stderr, PollFlags::IN)], Duration::ZERO)[0] {
            self.stderr.drain();
        }
    }
}

/// The side that is read, for waiting on many channels at once.
impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.input.as_fd()
    }
}

impl Drop for Channel {
    /// Closing a socket with input unread resets it. This lets the peer read a plain end first.
    fn drop(&mut self) {
        if self.output.is_none() {
            let _ = shutdown(&self.input, Shutdown::Write);
        }
    }
}

/// Waits up to `timeout` for any of `watched`, and tells which are ready.
fn ready<const N: usize>(mut watched: [PollFd; N], timeout: Duration) -> [bool; N] {
    wait_for_any(&mut watched, timeout);
    watched.map(|entry| !entry.revents().is_empty())
}

/// Polls `watched`. An interrupted poll leaves nothing ready, and its caller comes round again.
pub(crate) fn wait_for_any(watched: &mut [PollFd], timeout: Duration) {
    let _ = poll(watched, Some(&Timespec::try_from(timeout).unwrap_or_default()));
}

/// A process's exit status and last output. Both are empty for a socket.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Exit {
    /// How it exited, unless it had to be killed.
    pub status: Option<ExitStatus>,
    /// The last lines of its standard error, escaped.
    pub stderr: Vec<String>,
}

impl Exit {
    /// `message`, followed on further lines by the end of the standard error, if there is any.
    pub(crate) fn with_stderr(&self, mut message: String) -> String {
        if !self.stderr.is_empty() {
            message.push_str("\n  its standard error ended with:");
        }
        for line in &self.stderr {
            let _ = write!(message, "\n  | {line}");
        }
        message
    }
}
