//! Reading one run's commands from a process or a board, and replying to them.

use std::thread;
use std::time::Duration;

use maze_mouse::mms::{Response, Session};
use maze_mouse::{Ending, Kind};

use super::diagnosis::Diagnosis;
use super::replies::Replies;
use crate::bot::{Channel, ChannelError, Limit, LogEntry, clip};
use crate::mouse::config::Config;

/// The command with which a bot asks to be kept, and then asks for each new run.
pub(super) const NEXT_RUN: &[u8] = b"nextRun";

/// The reply to every command once a kept bot's run has ended.
pub(super) const OVER: &[u8] = b"over\n";

/// How many lines a kept bot may write between the end of a run and its `nextRun`.
const LINES_AFTER_END: usize = 100_000;

/// A bot that has solved its maze, and then only asks `wasReset`, has finished after this many
/// polls, or after [`RESET_WAIT`] of polling.
const RESET_POLLS: u32 = 10_000;
const RESET_WAIT: Duration = Duration::from_secs(1);

/// Slows a bot that polls for the Reset button of a live run, so that it does not take a core.
const LIVE_POLL_PAUSE: Duration = Duration::from_millis(10);

/// A callback for a live run. It gets the standard error written since its last call.
pub(super) type Observer<'a> = &'a mut dyn FnMut(&mut Session, &[LogEntry]);

/// Why no more commands are read.
#[derive(Debug, PartialEq)]
pub(super) enum Cause {
    Rules(Ending),
    Forbidden(String),
    NextRun,
    AwaitsReset,
    Closed,
    Silent,
    /// A board that is not kept has gone silent. It cannot exit, so it may have finished.
    Idle,
    NotReading,
    TooSlow,
    TooManyLines,
    LineTooLong,
}

/// One run of one process.
pub(super) struct Exchange<'a> {
    pub(super) channel: Channel,
    pub(super) session: Session,
    pub(super) diagnosis: Diagnosis,
    /// `None` unless the run is recorded.
    pub(super) replies: Option<Replies>,
    /// Whether the bot has asked to be kept.
    pub(super) is_kept: bool,
    pub(super) lines: u64,
    /// The limit on the move that is under way.
    pub(super) limit: Limit,
    config: &'a Config,
    /// How many `wasReset` came in a row, and the channel's time at the first.
    reset_polls: Option<(u32, Duration)>,
    /// The channel's time when the bot last waited for a person to press Reset.
    waited_until: Duration,
}

impl<'a> Exchange<'a> {
    pub(super) fn new(
        channel: Channel,
        mut session: Session,
        config: &'a Config,
        is_recorded: bool,
    ) -> Self {
        if is_recorded {
            session.keep_drawings();
        }
        Self {
            channel,
            session,
            diagnosis: Diagnosis::default(),
            replies: is_recorded.then(Replies::default),
            is_kept: false,
            lines: 0,
            limit: config.clock().limit(Duration::ZERO, 0),
            config,
            reset_polls: None,
            waited_until: Duration::ZERO,
        }
    }

    /// Answers commands until the run is over.
    pub(super) fn serve(&mut self, mut observer: Option<Observer>) -> Cause {
        let clock = self.config.clock();
        let (mut reply, mut actions, mut is_first) = (String::new(), 0, !self.is_kept);
        let is_board = self.channel.is_port();
        self.limit = self.channel.start_move(&clock, actions);
        if self.is_kept {
            // Its `nextRun` was read at the end of its last run.
            let _ = self.send(&self.run_description());
        }
        while self.session.run().ending().is_none() {
            if let Some(observer) = &mut observer {
                while !self.channel.is_ready_soon() {
                    observer(&mut self.session, &self.channel.take_log());
                }
            }
            let line = match self.channel.read_line() {
                Ok(_) if self.lines == self.config.max_lines => return Cause::TooManyLines,
                Ok(line) => line,
                Err(ChannelError::TimedOut) => return self.cause_of_silence(),
                Err(ChannelError::TooLong) => return Cause::LineTooLong,
                Err(ChannelError::Closed | ChannelError::Stopped) => return Cause::Closed,
            };
            self.lines += 1;
            reply.clear();
            match self.session.handle_line(line) {
                Response::Reply(text) => {
                    reply.push_str(text);
                    self.diagnosis.answered(line);
                }
                Response::Drawn => self.diagnosis.drew(line),
                Response::Forbidden => return Cause::Forbidden(clip(line.trim_ascii())),
                Response::Invalid if line.trim_ascii() != NEXT_RUN && is_board => {
                    let line = line.to_vec();
                    self.log_board_line(&line);
                }
                Response::Invalid if line.trim_ascii() != NEXT_RUN => self.diagnosis.ignored(line),
                // A board may repeat `nextRun` until the reply reaches it.
                Response::Invalid
                    if is_board && self.is_kept && self.diagnosis.last_answered().is_empty() => {}
                Response::Invalid if self.is_kept => return Cause::NextRun,
                Response::Invalid if is_first => {
                    self.diagnosis.answered(line);
                    (self.is_kept, reply) = (true, self.run_description());
                }
                Response::Invalid => self.diagnosis.ignored(line),
            }
            let has_moved = self.session.run().actions() != actions;
            if has_moved {
                actions = self.session.run().actions();
                self.diagnosis.moved();
                self.channel.note_move();
                if self.replies.is_some() {
                    self.channel.mark_log(actions);
                }
            }
            if let Some(observer) = &mut observer {
                observer(&mut self.session, &self.channel.take_log());
            }
            if reply.is_empty() {
                continue;
            }
            let is_poll = self.diagnosis.last_answered() == b"wasReset" && reply == "false\n";
            let is_live_poll = is_poll && observer.is_some();
            self.reset_polls = (is_poll && !is_live_poll).then(|| {
                let (count, since) = self.reset_polls.unwrap_or((0, self.channel.time_used()));
                (count + 1, since)
            });
            if is_live_poll {
                thread::sleep(LIVE_POLL_PAUSE);
                self.waited_until = self.channel.time_used();
            }
            // The first command ends the bot's start-up.
            if std::mem::take(&mut is_first) || has_moved || is_live_poll {
                self.limit = self.channel.start_move(&clock, actions);
            }
            // The commands of a bot that has exited are still read, so that its figures do not
            // depend on whether its exit or our reply came first.
            let sent = self.send(&reply);
            if let Some(cause) = self.cause_to_end(sent, has_moved) {
                return cause;
            }
        }
        self.session.run().ending().map_or(Cause::Closed, Cause::Rules)
    }

    /// A board has one stream, so whatever is not a command is its output.
    fn log_board_line(&mut self, line: &[u8]) {
        if !line.starts_with(b"log ") {
            self.diagnosis.ignored(line);
        }
        self.channel.log_line(line);
    }

    fn cause_of_silence(&self) -> Cause {
        if self.awaits_reset(2) {
            Cause::AwaitsReset
        } else if self.channel.is_port() && !self.is_kept {
            Cause::Idle
        } else {
            Cause::Silent
        }
    }

    fn cause_to_end(&self, sent: Result<(), ChannelError>, has_moved: bool) -> Option<Cause> {
        let time_used = self.channel.time_used();
        let has_polled_long = self.reset_polls.is_some_and(|(_, at)| time_used > at + RESET_WAIT);
        if let Some(ending) = self.session.run().ending() {
            Some(Cause::Rules(ending))
        } else if sent == Err(ChannelError::TimedOut) {
            Some(Cause::NotReading)
        } else if has_moved && time_used > self.waited_until + self.config.max_time.into() {
            Some(Cause::TooSlow)
        } else {
            let polls = if has_polled_long { 3 } else { RESET_POLLS };
            self.awaits_reset(polls).then_some(Cause::AwaitsReset)
        }
    }

    /// Whether the maze is solved, and the last `polls` commands were all `wasReset`. In a contest
    /// the session presses Reset instead.
    fn awaits_reset(&self, polls: u32) -> bool {
        self.reset_polls.is_some_and(|(count, _)| count >= polls)
            && self.session.run().moves_to_goal().is_some()
            && self.session.run().progress().is_none()
    }

    fn send(&mut self, reply: &str) -> Result<(), ChannelError> {
        if let Some(replies) = &mut self.replies {
            replies.push(reply);
        }
        self.channel.send(reply.as_bytes())
    }

    /// The reply to `nextRun`.
    fn run_description(&self) -> String {
        let run = self.session.run();
        match (run.maze().kind(), run.start().cell) {
            (Kind::Blocks, _) => "blocks\n".to_owned(),
            (Kind::Walls, start) => format!("walls {} {}\n", start.x, start.y),
        }
    }

    /// Tells a kept bot that its run is over. True if it then asks for another.
    pub(super) fn await_next_run(&mut self, cause: &Cause) -> bool {
        // Firmware may be waiting, as for a button, with no command that `over` could answer.
        if self.is_kept && self.channel.is_port() && *cause != Cause::NextRun {
            let _ = self.channel.send(OVER);
        }
        let mut expects_reply = match cause {
            _ if !self.is_kept => return false,
            Cause::NextRun => return true,
            Cause::Rules(_) | Cause::AwaitsReset => false,
            Cause::Forbidden(_) => true,
            _ => return false,
        };
        // A copy of the session finds which lines expect a reply, and leaves the run unchanged.
        let mut parser = self.session.clone();
        self.channel.start_timer(self.config.timeout.into());
        for _ in 0..LINES_AFTER_END {
            if expects_reply && self.channel.send(OVER).is_err() {
                break;
            }
            let Ok(line) = self.channel.read_line() else { break };
            if line.trim_ascii() == NEXT_RUN {
                return true;
            }
            expects_reply =
                !matches!(parser.handle_line(line), Response::Drawn | Response::Invalid);
        }
        false
    }
}
