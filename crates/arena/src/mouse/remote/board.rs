//! Bringing a board on a serial port to the start of a run.
//!
//! A board may be booting, idle, or in the middle of an earlier run. It is told `over` until it
//! asks `nextRun`. If it never does, the port is opened again, which resets most Arduinos.

use std::io::ErrorKind::{NotFound, PermissionDenied};
use std::thread;
use std::time::Duration;

use maze_mouse::mms::{is_command, is_drawing};
use serialport::ErrorKind::{Io, NoDevice};

use super::exchange::{NEXT_RUN, OVER};
use super::port_lock::{LastUse, PortLock};
use crate::bot::{Channel, ChannelError, Pool, PortName, Stop, clip};

/// How long a port stays closed before it is opened, so that the board sees DTR fall and rise.
const CLOSED_TIME: Duration = Duration::from_millis(200);
/// How long a board has for its first command, or to ask `nextRun`.
const BOOT_TIME: Duration = Duration::from_secs(10);
/// How long a board may be silent before it is sent `over` unprompted.
const SILENT_TIME: Duration = Duration::from_millis(500);
/// After this many commands without `nextRun`, a board is assumed to ignore `over`.
const COMMANDS_AFTER_OVER: u32 = 300;
/// How many bytes that are not text a message shows.
const UNREADABLE_SHOWN: usize = 8;
/// How much of a board's output is kept to explain why it did not start.
const NOISE_BYTES: usize = 1000;
/// The longest command that is looked for after noise.
const COMMAND_BYTES: usize = 64;

/// Opens the port for a run, after which `pool` may keep it open. Returns the channel and whether
/// the board has asked `nextRun`. The error says what the user should check.
pub(super) fn connect(
    lock: &mut PortLock,
    pool: Option<&Pool>,
    stop: &Stop,
) -> Result<(Channel, bool), String> {
    let LastUse { pool: last_pool, needs_reset } = std::mem::take(&mut lock.last);
    lock.last.pool = pool.map(Pool::downgrade).unwrap_or_default();
    let last_pool = last_pool.upgrade();
    // Another bot, or an earlier run of this one, may be keeping the port open.
    drop(last_pool.as_ref().and_then(|pool| pool.take(stop)));
    // `needs_reset` holds only within a batch, since the board may then get new firmware.
    if !(needs_reset && last_pool.is_some()) {
        let mut board = Board::open(lock.name, stop)?;
        if board.asks_for_next_run()? {
            return Ok((board.channel, true));
        }
    }
    let mut board = Board::open(lock.name, stop)?;
    board.channel.start_timer(BOOT_TIME);
    if board.await_command()?.is_none() {
        return Err(format!(
            "the board on {} neither resets when its port is opened nor asks `nextRun` after \
             `over`; use the header from `maze mouse starter arduino`",
            lock.name.path
        ));
    }
    lock.last.needs_reset = true;
    Ok((board.channel, false))
}

/// Why a board's channel has closed.
pub(super) fn disconnected(name: &PortName) -> String {
    format!("the board on {} was disconnected; check its cable and its power", name.path)
}

/// A board that has not begun a run.
struct Board<'a> {
    name: &'a PortName,
    channel: Channel,
    /// The start of what it has sent besides commands.
    noise: Vec<u8>,
}

impl<'a> Board<'a> {
    fn open(name: &'a PortName, stop: &Stop) -> Result<Self, String> {
        thread::sleep(CLOSED_TIME);
        let channel = Channel::to_port(name, stop).map_err(|error| cannot_open(name, &error))?;
        Ok(Self { name, channel, noise: Vec::new() })
    }

    /// Sends `over` until the board asks `nextRun` twice in a row. Returns false if it keeps
    /// sending other commands, and fails if it sends none. After only one `nextRun` a board may
    /// still expect replies to earlier commands, and would take the run's description for one of
    /// them.
    fn asks_for_next_run(&mut self) -> Result<bool, String> {
        let (mut commands, mut has_asked) = (0, false);
        self.channel.start_timer(SILENT_TIME);
        while commands < COMMANDS_AFTER_OVER && self.channel.time_used() < BOOT_TIME {
            if let Some(length) = self.await_command()? {
                commands += 1;
                let command = self.channel.take(length).trim_ascii();
                if is_drawing(command) {
                    continue;
                } else if has_asked && command == NEXT_RUN {
                    return Ok(true);
                }
                has_asked = command == NEXT_RUN;
            }
            // A failure shows in the next read.
            let _ = self.channel.send(OVER);
            self.channel.start_timer(SILENT_TIME);
        }
        if commands == 0 { Err(self.no_command()) } else { Ok(false) }
    }

    /// Logs the input up to the next command, which stays unread, and gives that line's length.
    /// `None` if the time runs out.
    fn await_command(&mut self) -> Result<Option<usize>, String> {
        loop {
            let Some(end) = memchr::memchr(b'\n', self.channel.unread()) else {
                match self.channel.receive() {
                    Ok(()) => continue,
                    Err(ChannelError::TimedOut | ChannelError::TooLong) => return Ok(None),
                    Err(_) => return Err(disconnected(self.name)),
                }
            };
            let start = command_start(&self.channel.unread()[..end]);
            if start == Some(0) {
                return Ok(Some(end + 1));
            }
            let noise = self.channel.take(start.unwrap_or(end + 1)).to_vec();
            self.noise.extend(noise.iter().take(NOISE_BYTES - self.noise.len()));
            if noise.iter().any(is_unreadable) {
                let note = format!("[skipped boot noise: {}]", clip(&noise));
                self.channel.log_line(note.as_bytes());
            } else {
                self.channel.log_line(&noise);
            }
        }
    }

    fn no_command(&self) -> String {
        let PortName { path, baud } = self.name;
        let noise = [&self.noise, self.channel.unread()].concat();
        let unreadable = noise.iter().filter(|it| is_unreadable(it)).count();
        let cause = if noise.is_empty() {
            "nothing; check the port, the sketch and its baud rate, and press the board's reset"
                .into()
        } else if unreadable > noise.len() / 4 {
            let shown = clip(&noise[..noise.len().min(UNREADABLE_SHOWN)]);
            format!(
                "bytes that are not text, so its baud rate is probably not {baud}; write \
                 NAME=serial:{path},BAUD with the rate of its Serial.begin (it sent `{shown}` first)"
            )
        } else {
            let shown = clip(&noise);
            format!("boot noise but no command (`{shown}`); give each command a line of its own")
        };
        format!("in {} s the board on {path} sent {cause}", BOOT_TIME.as_secs())
    }
}

/// Where the command in `line` starts. A bootloader's noise may come before it, with no line feed.
fn command_start(line: &[u8]) -> Option<usize> {
    let line = line.trim_ascii_end();
    let after = |noise: usize| noise.max(line.len().saturating_sub(COMMAND_BYTES))..line.len();
    let starts = line.iter().rposition(is_unreadable).map_or(0..1, after);
    starts.into_iter().find(|&start| &line[start..] == NEXT_RUN || is_command(&line[start..]))
}

fn is_unreadable(byte: &u8) -> bool {
    !byte.is_ascii_graphic() && !byte.is_ascii_whitespace()
}

fn cannot_open(PortName { path, .. }: &PortName, error: &serialport::Error) -> String {
    let ports = serialport::available_ports().unwrap_or_default();
    let ports: Vec<_> = ports.into_iter().map(|port| port.port_name).collect();
    let is_listed = ports.iter().any(|port| port.eq_ignore_ascii_case(path));
    let ends_in_baud = path.rsplit_once(':').is_some_and(|(_, end)| end.parse::<u32>().is_ok());
    match error.kind() {
        // Windows gives this one kind for a busy port and for a missing one.
        NoDevice if cfg!(unix) || is_listed => {
            format!(
                "the port {path} is busy; close the serial monitor or other program that has it"
            )
        }
        NoDevice | Io(NotFound) if ends_in_baud => {
            format!("there is no port {path}; for a baud rate write NAME=serial:PORT,BAUD")
        }
        NoDevice | Io(NotFound) => {
            format!("there is no port {path}; check the cable (ports here: [{}])", ports.join(", "))
        }
        Io(PermissionDenied) => {
            format!("you may not use the port {path}; join the group that owns it, such as dialout")
        }
        _ => format!("{path} cannot be opened as a serial port: {error}"),
    }
}
