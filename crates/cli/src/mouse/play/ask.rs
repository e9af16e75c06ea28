//! Asking which maze to play.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{bail, ensure};
use maze_mouse::Maze;

const BUILT_IN: &str = include_str!("../../../../../mazes/garden.txt");

/// No system allows a longer path.
const MAX_NAME_BYTES: u64 = 4096;

/// Asks until a maze loads, and gives it with its name.
pub(super) fn for_maze() -> anyhow::Result<(String, Maze)> {
    loop {
        let name = for_name()?;
        if name.is_empty() {
            return Ok(("built-in".to_owned(), Maze::parse(BUILT_IN)?));
        }
        match Maze::load(&name) {
            Ok(maze) => return Ok((name, maze)),
            Err(error) => writeln!(io::stderr(), "{error}")?,
        }
    }
}

fn for_name() -> anyhow::Result<String> {
    let mut out = io::stdout();
    // A terminal echoes the Enter that ends this line; a pipe does not.
    let end = if io::stdin().is_terminal() && out.is_terminal() { ' ' } else { '\n' };
    write!(out, "Name of the maze file (Enter for the built-in maze):{end}")?;
    out.flush()?;

    let mut line = Vec::new();
    let length = io::stdin().lock().take(MAX_NAME_BYTES).read_until(b'\n', &mut line)?;
    ensure!(length > 0, "the input ended before a maze was chosen; name a file, or press Enter");
    if length as u64 == MAX_NAME_BYTES {
        bail!("that is too long for a file's name; give the name on a line of its own");
    }
    Ok(unquoted(String::from_utf8_lossy(&line).trim()))
}

/// Removes the shell quoting that a terminal adds to the name of a file that is dragged into it.
fn unquoted(name: &str) -> String {
    match maze_arena::os::split(name).as_deref() {
        Ok([word]) if !Path::new(name).exists() && Path::new(word).exists() => word.clone(),
        _ => name.to_owned(),
    }
}
