//! Play with keys from standard input, and a frame of plain text after each.

use std::io::{self, BufWriter, Write};

use super::game::Game;
use super::keyboard::{self, Event};

pub(super) fn play(game: &mut Game) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let events = keyboard::listen(|bytes| bytes.filter_map(Event::of_key).next())?;
    let mut keys = events.into_iter().filter(|&event| event != Event::Resized);
    writeln!(out, "Keys: 8 forward, 4 turn left, 6 turn right, x quit.")?;
    write_frame(game, &mut out)?;
    while !game.is_over()
        && let Some(Event::Act(action)) = keys.next()
    {
        game.act(action);
        write_frame(game, &mut out)?;
    }
    game.final_picture().write(&mut out, false)?;
    writeln!(out, "{}", game.summary().join("\n"))?;
    out.flush()
}

fn write_frame(game: &Game, out: &mut impl Write) -> io::Result<()> {
    game.screen().write(out, false)?;
    if let Some(bump_message) = game.bump_message() {
        writeln!(out, "{bump_message}")?;
    }
    writeln!(out, "{}\n", game.counter())?;
    // The reader may be a program that waits for this frame before it sends a key.
    out.flush()
}
