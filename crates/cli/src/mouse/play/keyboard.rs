//! Events of a terminal in raw mode: keys, signals and changes of size.
//!
//! On Unix, crossterm's own reader spins for ever once the terminal's window has been closed.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver};
use std::{iter, thread};

use crossterm::event::{self, KeyCode, KeyModifiers};
use maze_arena::os::{self, Signal};
use maze_mouse::Action;

use crate::log::log;

/// How far reading may run ahead of the game.
const KEY_BACKLOG: usize = 256;

const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
const ESCAPE: u8 = 0x1b;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Event {
    Act(Action),
    Quit,
    Resized,
}

impl Event {
    /// What a key asks for, if anything.
    pub(super) fn of_key(byte: u8) -> Option<Self> {
        match byte {
            b'8' => Some(Self::Act(Action::Forward)),
            b'4' => Some(Self::Act(Action::Left)),
            b'6' => Some(Self::Act(Action::Right)),
            b'x' => Some(Self::Quit),
            _ => None,
        }
    }
}

pub(super) fn listen_to_terminal() -> io::Result<Receiver<Event>> {
    if cfg!(windows) {
        forward(|| iter::from_fn(|| event::read().ok()).filter_map(console_event))
    } else {
        listen(next_key)
    }
}

/// The keys that `read_key` finds in standard input.
pub(super) fn listen(
    read_key: fn(&mut dyn Iterator<Item = u8>) -> Option<Event>,
) -> io::Result<Receiver<Event>> {
    forward(move || {
        let mut bytes =
            io::stdin().lock().bytes().map_while(|byte| byte.inspect_err(|it| log(it)).ok());
        iter::from_fn(move || read_key(&mut bytes))
    })
}

/// Reads `input` on a thread. From now on, a signal to stop and the end of the input both arrive as
/// [`Event::Quit`].
fn forward<Events: Iterator<Item = Event>>(
    input: impl FnOnce() -> Events + Send + 'static,
) -> io::Result<Receiver<Event>> {
    let (keys, events) = mpsc::sync_channel(KEY_BACKLOG);
    let others = keys.clone();
    os::on_signals(&[Signal::Terminate, Signal::HangUp, Signal::Resize], move |signal| {
        let event = if signal == Signal::Resize { Event::Resized } else { Event::Quit };
        // Sends from a new thread, since the send may block and a repeated signal must be handled.
        let others = others.clone();
        thread::spawn(move || others.send(event));
    })?;
    thread::Builder::new()
        .spawn(move || input().chain([Event::Quit]).try_for_each(|event| keys.send(event)))?;
    Ok(events)
}

/// What an event of a Windows console means, if anything.
fn console_event(event: event::Event) -> Option<Event> {
    if event.is_resize() {
        return Some(Event::Resized);
    }
    let key = event.as_key_press_event()?;
    Some(match key.code {
        KeyCode::Up => Event::Act(Action::Forward),
        KeyCode::Right => Event::Act(Action::Right),
        KeyCode::Left => Event::Act(Action::Left),
        KeyCode::Char('c' | 'd') if key.modifiers == KeyModifiers::CONTROL => Event::Quit,
        code => Event::of_key(u8::try_from(code.as_char()?).ok()?.to_ascii_lowercase())?,
    })
}

/// The next key of a terminal in raw mode that means something, or `None` at the end of the input.
fn next_key(mut bytes: &mut dyn Iterator<Item = u8>) -> Option<Event> {
    let mut previous = None;
    loop {
        let byte = bytes.next()?;
        let key = match (previous.replace(byte), byte) {
            (_, CTRL_C | CTRL_D) => Some(Event::Quit),
            // An escape sequence is read to its end, or the 6 of Page Down's would turn the mouse.
            (Some(ESCAPE), b'[' | b'O') => {
                arrow((&mut bytes).find(|byte| !(b' '..=b'?').contains(byte))?)
            }
            _ => Event::of_key(byte.to_ascii_lowercase()),
        };
        if key.is_some() {
            return key;
        }
    }
}

fn arrow(last_byte: u8) -> Option<Event> {
    match last_byte {
        b'A' => Some(Event::Act(Action::Forward)),
        b'C' => Some(Event::Act(Action::Right)),
        b'D' => Some(Event::Act(Action::Left)),
        _ => None,
    }
}
