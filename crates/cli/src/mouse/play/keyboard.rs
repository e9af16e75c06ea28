//! Events of a terminal in raw mode: keys, signals and changes of size.
//!
//! crossterm's own reader spins for ever once the terminal's window has been closed.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use maze_arena::os::{self, Signal};
use maze_mouse::Action;

use super::game::Key;
use crate::log::log;

/// How far reading may run ahead of the game.
const KEY_BACKLOG: usize = 256;

const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
const ESCAPE: u8 = 0x1b;

pub(super) enum Event {
    Pressed(Key),
    Resized,
}

/// The keys that `read_key` finds in standard input. From now on, a signal to stop and the end of
/// the input both arrive as [`Key::Quit`].
pub(super) fn listen(
    read_key: fn(&mut dyn Iterator<Item = u8>) -> Option<Key>,
) -> io::Result<Receiver<Event>> {
    let (keys, events) = mpsc::sync_channel(KEY_BACKLOG);
    let others = keys.clone();
    os::on_signals(&[Signal::Terminate, Signal::HangUp, Signal::Resize], move |signal| {
        let event =
            if signal == Signal::Resize { Event::Resized } else { Event::Pressed(Key::Quit) };
        // The send may block, and a repeated signal must still be handled.
        let others = others.clone();
        thread::spawn(move || others.send(event));
    })?;
    thread::Builder::new().spawn(move || {
        let mut bytes =
            io::stdin().lock().bytes().map_while(|byte| byte.inspect_err(|it| log(it)).ok());
        let pressed = std::iter::from_fn(|| read_key(&mut bytes));
        pressed.chain([Key::Quit]).try_for_each(|key| keys.send(Event::Pressed(key)))
    })?;
    Ok(events)
}

/// The next key of a terminal in raw mode that means something, or `None` at the end of the input.
pub(super) fn next_key(mut bytes: &mut dyn Iterator<Item = u8>) -> Option<Key> {
    let mut previous = None;
    loop {
        let byte = bytes.next()?;
        let key = match (previous.replace(byte), byte) {
            (_, CTRL_C | CTRL_D) => Some(Key::Quit),
            // A sequence is read to its end, or the 6 in that of Page Down would be a turn.
            (Some(ESCAPE), b'[' | b'O') => {
                arrow((&mut bytes).find(|byte| !(b' '..=b'?').contains(byte))?)
            }
            _ => Key::of(byte.to_ascii_lowercase()),
        };
        if key.is_some() {
            return key;
        }
    }
}

fn arrow(last_byte: u8) -> Option<Key> {
    match last_byte {
        b'A' => Some(Key::Act(Action::Forward)),
        b'C' => Some(Key::Act(Action::Right)),
        b'D' => Some(Key::Act(Action::Left)),
        _ => None,
    }
}
