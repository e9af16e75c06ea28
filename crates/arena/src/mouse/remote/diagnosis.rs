//! The lines that best explain where a bot stalled.

use std::fmt;

use super::exchange::Cause;
use crate::bot::clip;
use crate::os::Activity;

/// A bot's latest lines. It displays as clauses that each begin with `;`, to follow a message.
#[derive(Debug, Default)]
pub(super) struct Diagnosis {
    answered: Vec<u8>,
    ignored: Vec<u8>,
    /// Whether nothing has been answered since `ignored`, so that the bot may be waiting on it.
    may_be_waiting: bool,
    /// The latest line, if it was a drawing command.
    drawn: Vec<u8>,
    unfinished: Vec<u8>,
    answers_since_move: u64,
    activity: Activity,
}

/// More questions between two moves than a bot can need.
const MANY_QUESTIONS: u64 = 50;

impl Diagnosis {
    pub(super) fn answered(&mut self, line: &[u8]) {
        line.clone_into(&mut self.answered);
        self.may_be_waiting = false;
        self.drawn.clear();
        self.answers_since_move += 1;
    }

    pub(super) fn last_answered(&self) -> &[u8] {
        self.answered.trim_ascii()
    }

    pub(super) fn drew(&mut self, line: &[u8]) {
        line.clone_into(&mut self.drawn);
    }

    pub(super) fn moved(&mut self) {
        self.answers_since_move = 0;
        self.ignored.clear();
    }

    /// Notes a line that is not a command. Debug text does not replace a mistyped command.
    pub(super) fn ignored(&mut self, line: &[u8]) {
        self.drawn.clear();
        let hides_a_command =
            self.may_be_waiting && looks_like_command(&self.ignored) && !looks_like_command(line);
        if !hides_a_command && !line.trim_ascii().is_empty() {
            line.strip_suffix(b"\r").unwrap_or(line).clone_into(&mut self.ignored);
            self.may_be_waiting = true;
        }
    }

    /// Notes what is left `unread` at the end, and what the bot was doing.
    pub(super) fn ended(&mut self, cause: &Cause, unread: &[u8], activity: Activity) {
        self.activity = activity;
        // A bot that has exited, computes or sleeps is not waiting for an answer.
        let is_occupied = matches!(activity, Activity::Busy | Activity::Idle);
        if *cause == Cause::Closed || *cause == Cause::Silent && is_occupied {
            self.may_be_waiting = false;
            self.drawn.clear();
        }
        // A mistyped command can do harm without being waited on, but debug text cannot.
        if !self.may_be_waiting && !looks_like_command(&self.ignored) {
            self.ignored.clear();
        }
        if !unread.contains(&b'\n') {
            unread.clone_into(&mut self.unfinished);
        }
    }

    /// What the author of a stalled bot should look at first. `setting` would allow more time.
    pub(super) fn advice(&self, setting: &str, is_board: bool) -> String {
        let if_waiting = if self.answers_since_move > MANY_QUESTIONS {
            return "it keeps asking without moving, so make it move or exit".to_owned();
        } else if !self.unfinished.is_empty() {
            "end each command with a line feed"
        } else if !self.drawn.is_empty() {
            "drawing is never answered, so wait only after a query or a move, and flush it first"
        } else if self.may_be_waiting && looks_like_command(&self.ignored) {
            "an invalid line is never answered, so check its spelling and its arguments"
        } else if self.may_be_waiting && !is_board {
            "flush the output after each command; an invalid line is never answered, and debug \
             text belongs on standard error"
        } else if is_board {
            "end each wait when `isOver()` is true, and skip any wait for a button or a sensor"
        } else {
            "flush the output after each command"
        };
        match self.activity {
            Activity::Reading => if_waiting.to_owned(),
            Activity::Busy => {
                format!(
                    "it was still busy, perhaps in an endless loop; \
                     if it is only slow, allow more time with `{setting}`"
                )
            }
            Activity::Idle => format!(
                "it was asleep, or waiting for a thread or process of its own; unless it is stuck, \
                 allow more time with `{setting}`"
            ),
            Activity::Unknown => format!(
                "if it is slow, allow more time with `{setting}`; if it is waiting, {if_waiting}"
            ),
        }
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let unanswered =
            if self.drawn.is_empty() { &self.ignored } else { self.drawn.trim_ascii() };
        let clauses = [
            ("its unfinished last line was", &self.unfinished[..]),
            ("the last line that got no answer was", unanswered),
            ("the last command answered was", self.last_answered()),
        ];
        let mut clauses = clauses.into_iter().filter(|(_, line)| !line.is_empty());
        clauses.try_for_each(|(words, line)| write!(f, "; {words} `{}`", clip(line)))
    }
}

/// Whether the first word is in camelCase, as every command is.
fn looks_like_command(line: &[u8]) -> bool {
    let word = line.trim_ascii_start().split(u8::is_ascii_whitespace).next().unwrap_or_default();
    word.first().is_some_and(u8::is_ascii_lowercase)
        && word.iter().all(u8::is_ascii_alphanumeric)
        && word.iter().any(u8::is_ascii_uppercase)
}
