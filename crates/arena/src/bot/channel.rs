//! Reading from and writing to a pipe, a socket or a serial port, under a time limit.

use std::fmt::Write;
use std::net::TcpStream;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use super::clock::{Clock, Limit};
use super::input::Input;
use super::port::{Port, PortName};
use super::stderr::{LogEntry, Stderr};
use super::stop::Stop;
use super::timer::Timer;
use crate::os::{self, Activity, Cap, Direction, End, Process, Sandbox, Stream, Usage};

/// The most bytes in one line or value: 1 MB.
pub(crate) const MESSAGE_LIMIT: usize = 1 << 20;

/// What a new process gets on top of its first time limit, to start a JVM or load a model.
const START_UP: Duration = Duration::from_secs(20);

/// The buffer space reserved for reads. Pages that no read touches cost no memory.
const READ_BYTES: usize = 64 << 10;

/// Waking an idle core takes longer than a quick bot's whole reply, so a wait spins for this long.
const SPIN: Duration = Duration::from_micros(200);

/// How long a signal that ended a bot may take to reach this process, if it was sent to both.
const SIGNAL_DELAY: Duration = Duration::from_secs(2);

/// Why a read or a write did not finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChannelError {
    /// The time limit was used up.
    #[error("the time ran out")]
    TimedOut,
    /// The other side exited, closed its end or reset the connection.
    #[error("the other side has gone")]
    Closed,
    /// A message went past the limit on its length.
    #[error("a message is longer than the limit of 1 MB")]
    TooLong,
    /// Our own [`Stop`] was requested, which is no fault of the other side.
    #[error("interrupted")]
    Stopped,
}

/// Two-way communication with a child process, a socket's peer or a board.
///
/// A round trip is a write, a poll and a read, and needs no other thread: a process's standard
/// error is drained by the same poll. Dropping the channel closes it, and kills a process with its
/// descendants.
#[derive(Debug)]
pub struct Channel {
    // Declared first, so that the process is killed before it can see its pipes close.
    process: Option<Process>,
    input: Input,
    /// `None` for a socket or a port, which is written through `input`.
    output: Option<Stream>,
    stderr: Stderr,
    buffer: Vec<u8>,
    consumed: usize,
    timer: Timer,
    /// The start-up allowance for the next timer.
    start_up: Duration,
    /// What the earlier timers counted.
    time_used: Duration,
    /// Whether a wait has already found that the time is up.
    is_overdue: bool,
    /// Whether the last wait ended within [`SPIN`], as the next then probably will.
    is_fast: bool,
    stop: Stop,
}

impl Channel {
    fn new(input: Input, output: Option<Stream>, stop: &Stop) -> Self {
        Self {
            process: None,
            input,
            output,
            stderr: Stderr::default(),
            buffer: Vec::new(),
            consumed: 0,
            timer: Timer::start(Duration::ZERO, Duration::ZERO),
            start_up: Duration::ZERO,
            time_used: Duration::ZERO,
            is_overdue: false,
            is_fast: false,
            stop: stop.clone(),
        }
    }

    pub(super) fn to_command(
        command: &Command,
        sandbox: Option<&Sandbox>,
        stop: &Stop,
    ) -> io::Result<Self> {
        let (process, [stdin, stdout, stderr]) = Process::spawn(command, sandbox)?;
        let mut channel = Self::new(Input::Stream(stdout), Some(stdin), stop);
        (channel.process, channel.stderr) = (Some(process), Stderr::new(stderr));
        channel.start_up = START_UP;
        Ok(channel)
    }

    pub(crate) fn to_socket(socket: TcpStream, stop: &Stop) -> io::Result<Self> {
        Ok(Self::new(Input::Stream(Stream::socket(socket)?), None, stop))
    }

    pub(crate) fn to_port(name: &PortName, stop: &Stop) -> serialport::Result<Self> {
        Ok(Self::new(Input::Port(Port::open(name)?), None, stop))
    }

    /// Talks over this process's standard input and output. A write can outlast the time limit.
    pub(crate) fn to_parent(stop: &Stop) -> io::Result<Self> {
        Stream::stdio().map(|(input, output)| Self::new(Input::Stream(input), Some(output), stop))
    }

    /// Starts a timer: later reads and writes share `limit`. A new process also gets time to start.
    ///
    /// Time does not count while this process is paused, or while other work keeps the bot's
    /// threads waiting for a core.
    #[inline]
    pub fn start_timer(&mut self, limit: Duration) {
        self.time_used = self.time_used();
        self.timer = Timer::start(limit, mem::take(&mut self.start_up));
        self.is_overdue = false;
        self.process.iter_mut().for_each(|process| process.set_paused(false));
    }

    /// Gives a sandboxed process no CPU time until the next [`start_timer`](Self::start_timer).
    #[inline]
    pub(crate) fn pause(&mut self) {
        self.process.iter_mut().for_each(|process| process.set_paused(true));
    }

    /// Starts the timer for the bot's next call or move, after `moves` moves. Returns its limit.
    ///
    /// Under a budget one timer runs through the whole game, because a short move is over before a
    /// timer of its own could measure how long the bot waited for a core.
    #[inline]
    pub(crate) fn start_move(&mut self, clock: &Clock, moves: u32) -> Limit {
        let mut limit = clock.limit(self.time_used(), moves);
        limit.start_up = self.start_up;
        if clock.time.is_some() && self.timer.resume(limit.duration) {
            self.is_overdue = false;
            self.process.iter_mut().for_each(|process| process.set_paused(false));
        } else {
            self.start_timer(limit.duration);
        }
        limit
    }

    /// Notes a legal move, for [`Stop::request_after_move`].
    #[inline]
    pub(crate) fn note_move(&self) {
        self.stop.note_move();
    }

    /// The time charged to the bot by all timers so far, without its start-up allowance.
    #[inline]
    pub(crate) fn time_used(&self) -> Duration {
        self.time_used + self.timer.used_after_start_up()
    }

    /// `limit`, with how long the current timer has run.
    pub(crate) fn with_wait(&self, mut limit: Limit) -> Limit {
        limit.waited = self.timer.elapsed();
        limit
    }

    /// What the process was doing when its time ran out.
    pub(crate) fn activity(&self) -> Activity {
        self.timer.activity()
    }

    /// Waits until a new process is ready for input, as far as the system shows that.
    pub(crate) fn wait_for_start(&mut self) {
        self.process.iter_mut().for_each(|process| process.set_paused(false));
        let (began, mut pause) = (Instant::now(), Duration::from_millis(1));
        // One sample can catch a thread between two states, so it takes a few to give up on it.
        const SAMPLES: u32 = 4;
        let mut unknown_left = SAMPLES;
        while let Some(process) = &self.process
            && began.elapsed() < self.start_up
            && unknown_left > 0
            && !self.stop.is_requested()
        {
            match process.sample(&mut Usage::default()) {
                Activity::Reading => return,
                Activity::Busy | Activity::Idle => unknown_left = SAMPLES,
                Activity::Unknown => unknown_left -= 1,
            }
            self.drain_stderr();
            thread::sleep(pause);
            pause = (2 * pause).min(Stop::CHECK_INTERVAL);
        }
    }

    /// Writes all of `bytes`, in one system call if there is room.
    #[inline]
    pub fn send(&mut self, mut bytes: &[u8]) -> Result<(), ChannelError> {
        while !bytes.is_empty() {
            let written = match &self.output {
                Some(output) => output.write(bytes),
                None => self.input.write(bytes),
            };
            match written {
                Some(0) => self.wait(Direction::Write)?,
                Some(count) => bytes = &bytes[count..],
                None => return Err(self.closed()),
            }
        }
        Ok(())
    }

    /// The next line, without its line feed. The clock is read only when more input is needed.
    ///
    /// A last line with no line feed is never returned, but stays in [`unread`](Self::unread).
    #[inline]
    pub fn read_line(&mut self) -> Result<&[u8], ChannelError> {
        let mut searched = 0;
        loop {
            if let Some(offset) = memchr::memchr(b'\n', &self.unread()[searched..]) {
                let length = searched + offset;
                return Ok(&self.take(length + 1)[..length]);
            }
            searched = self.unread().len();
            self.receive()?;
        }
    }

    /// Waits up to 50 ms for input. Returns false if a read would still block.
    pub(crate) fn is_ready_soon(&mut self) -> bool {
        if !self.unread().is_empty() || self.stop.is_requested() {
            return true;
        }
        self.timer.tick(Duration::ZERO);
        let left = self.timer.next_wait(self.process.as_mut());
        left.is_zero() || self.poll(Direction::Read, left.min(Stop::CHECK_INTERVAL)).0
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
    pub(crate) fn receive(&mut self) -> Result<(), ChannelError> {
        if self.unread().len() > MESSAGE_LIMIT {
            return Err(ChannelError::TooLong);
        }
        self.buffer.drain(..mem::take(&mut self.consumed));
        if self.buffer.capacity() - self.buffer.len() < READ_BYTES / 2 {
            self.buffer.reserve_exact(READ_BYTES);
        }
        loop {
            self.wait(Direction::Read)?;
            match self.input.read(&mut self.buffer) {
                Some(0) => {}
                Some(_) => return Ok(()),
                None => return Err(self.closed()),
            }
        }
    }

    /// The stream that is read, so that many sockets can be polled at once. Panics for a port.
    pub(crate) fn input(&self) -> &Stream {
        let Input::Stream(stream) = &self.input else { unreachable!("a port is not a socket") };
        stream
    }

    pub(crate) fn is_port(&self) -> bool {
        matches!(self.input, Input::Port(_))
    }

    /// Logs a board's `line` as standard error, which a board lacks. Strips a leading `log `.
    pub(crate) fn log_line(&mut self, line: &[u8]) {
        let text = line.strip_prefix(b"log ").unwrap_or(line).trim_ascii_end();
        if !text.is_empty() {
            self.stderr.push(&[text, b"\n"].concat());
        }
    }

    /// Sets the [`LogEntry::after`] of what the process writes to standard error from now on.
    pub(crate) fn mark_log(&mut self, after: u32) {
        self.drain_stderr();
        self.stderr.after = after;
    }

    /// What was read from standard error since the last call.
    pub(crate) fn take_log(&mut self) -> Vec<LogEntry> {
        self.stderr.take_log()
    }

    /// Resets the time used and the standard error for a new game, and takes that game's `stop`.
    pub(super) fn reuse(&mut self, stop: &Stop) {
        self.stderr.clear();
        self.start_timer(Duration::ZERO);
        (self.time_used, self.stop) = (Duration::ZERO, stop.clone());
    }

    /// Closes the channel. A process has its input closed and `grace` to exit, and is then killed.
    pub fn finish(mut self, grace: Duration) -> Exit {
        // With no grace, input stays open, or a stalled process might exit and seem to crash.
        if self.process.is_some() && !grace.is_zero() {
            (self.output, self.start_up) = (None, Duration::ZERO);
            self.start_timer(grace);
            self.wait_for_exit();
        }
        let End { status, cap, is_lost } =
            self.process.take().map(|mut process| process.end()).unwrap_or_default();
        // A job scheduler may signal the bot before this process. Waiting for our own signal gets
        // the game discarded, instead of counted as the bot's loss.
        let began = Instant::now();
        while status.is_some_and(os::was_terminated)
            && began.elapsed() < SIGNAL_DELAY
            && !self.stop.is_requested()
        {
            thread::sleep(Stop::CHECK_INTERVAL);
        }
        Exit { status, cap, is_lost, ..self.end_game() }
    }

    /// Collects the standard error of a finished game or run, and leaves the process running.
    pub(crate) fn end_game(&mut self) -> Exit {
        self.drain_stderr();
        let (stderr, log) = (self.stderr.last_lines(), self.take_log());
        Exit { is_board: self.is_port(), stderr, log, ..Exit::default() }
    }

    pub(super) fn is_sandboxed(&self) -> bool {
        self.process.as_ref().is_some_and(Process::is_sandboxed)
    }

    fn drain_stderr(&mut self) {
        self.stderr.drain();
        if let Some(process) = &mut self.process {
            process.check_output(self.stderr.total);
        }
    }

    fn wait_for_exit(&mut self) {
        while self.receive().is_ok() {
            self.buffer.clear();
        }
        // A process closes its output a moment before it has an exit status.
        let pause = Duration::from_micros(100);
        while self.process.as_mut().is_some_and(|process| process.end().status.is_none())
            && !self.timer.next_wait(self.process.as_mut()).is_zero()
            && !self.stop.is_requested()
        {
            self.drain_stderr();
            thread::sleep(pause);
            self.timer.tick(pause);
        }
    }

    /// Reports `Stopped` after a stop request, whose signal may also have killed the other side.
    fn closed(&self) -> ChannelError {
        if self.stop.is_requested() { ChannelError::Stopped } else { ChannelError::Closed }
    }

    fn wait(&mut self, direction: Direction) -> Result<(), ChannelError> {
        let began = self.timer.tick(Duration::ZERO);
        let mut now = began;
        loop {
            if self.stop.is_requested() {
                return Err(ChannelError::Stopped);
            }
            let left = self.timer.next_wait(self.process.as_mut());
            // Poll once more after the time is up, in case this thread was the one delayed.
            if left.is_zero() && mem::replace(&mut self.is_overdue, true) {
                return Err(ChannelError::TimedOut);
            }
            let spins = self.is_fast && now - began < SPIN;
            let timeout = if spins { Duration::ZERO } else { left.min(Stop::CHECK_INTERVAL) };
            let is_ready;
            (is_ready, now) = self.poll(direction, timeout);
            if is_ready {
                self.is_fast = now - began < SPIN;
                return Ok(());
            }
            // The other side may be waiting for this very core.
            thread::yield_now();
        }
    }

    /// Polls for up to `timeout`, draining standard error. Returns readiness and the current time.
    #[inline]
    fn poll(&mut self, direction: Direction, timeout: Duration) -> (bool, Instant) {
        let [is_ready, has_stderr] = match (direction, &self.output) {
            (Direction::Write, Some(output)) => output.wait(direction, self.stderr.pipe(), timeout),
            _ => self.input.wait(direction, self.stderr.pipe(), timeout),
        };
        if has_stderr {
            self.drain_stderr();
        }
        (is_ready, self.timer.tick(timeout))
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        if let (Input::Stream(socket), None) = (&self.input, &self.output) {
            socket.shut_down();
        }
    }
}

/// A process's exit status and standard error. All are empty for a socket.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Exit {
    /// How it exited, unless it had to be killed.
    pub status: Option<ExitStatus>,
    /// The sandbox cap that it was killed for exceeding.
    pub cap: Option<Cap>,
    /// Whether its sandbox was killed from outside, which is no fault of its own.
    pub is_lost: bool,
    /// Whether it is a board, whose output is kept in place of a standard error.
    pub is_board: bool,
    /// The last lines of its standard error, escaped.
    pub stderr: Vec<String>,
    /// What is kept of its standard error.
    pub log: Vec<LogEntry>,
}

impl Exit {
    /// `message`, followed on further lines by the end of the standard error, if there is any.
    pub(crate) fn with_stderr(&self, mut message: String) -> String {
        if !self.stderr.is_empty() {
            let stream = if self.is_board { "output" } else { "standard error" };
            let _ = write!(message, "\n  its {stream} ended with:");
        }
        for line in &self.stderr {
            let _ = write!(message, "\n  | {line}");
        }
        message
    }
}
