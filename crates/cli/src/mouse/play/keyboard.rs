//! Events of a terminal in raw mode: keys, signals and changes of size.
//!
//! crossterm's own reader spins for ever once the terminal's window has been closed.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use maze_mouse::Action;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH};
use signal_hook::iterator::Signals;

use super::game::Key;

const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
const ESCAPE: u8 = 0x1b;

pub(super) enum Event {
    Pressed(Key),
    Resized,
}

/// From now on, a signal to stop and the loss of the terminal both arrive as [`Key::Quit`].
pub(super) fn listen() -> io::Result<Receiver<Event>> {
    let (keys, events) = mpsc::channel();
    let others = keys.clone();
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH])?;
    thread::Builder::new().spawn(move || {
        let event = |signal| match signal {
            SIGWINCH => Event::Resized,
            _ => Event::Pressed(Key::Quit),
        };
        signals.forever().try_for_each(|signal| others.send(event(signal)))
    })?;
    thread::Builder::new().spawn(move || {
        let mut bytes = io::stdin().lock().bytes().map_while(Result::ok);
        let pressed = std::iter::from_fn(|| next_key(&mut bytes));
        pressed.chain([Key::Quit]).try_for_each(|key| keys.send(Event::Pressed(key)))
    })?;
    Ok(events)
}

/// The next key that means something, or `None` at the end of the input.
fn next_key(bytes: &mut impl Iterator<Item = u8>) -> Option<Key> {
    let mut previous = None;
    loop {
        let byte = bytes.next()?;
        let key = match (previous.replace(byte), byte) {
            (_, CTRL_C | CTRL_D) => Some(Key::Quit),
            // A sequence is read to its end, or the 6 in that of Page Down would be a turn.
            (Some(ESCAPE), b'[' | b'O') => arrow(bytes.find(|byte| !(b' '..=b'?').contains(byte))?),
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
