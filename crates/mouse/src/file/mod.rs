//! Maze files. The formats are told apart by content, never by the file's name.

mod blocks;
mod error;
mod maz;
mod num;
mod stored;
mod text_map;

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use error::{LoadError, ParseError};

use crate::map::Kind;
use crate::maze::Maze;

/// Far more than the largest maze needs, notes included.
const MAX_FILE_BYTES: u64 = 4 << 20;
const MAX_LINES: usize = 100_000;

impl Maze {
    /// Reads a maze file of up to 4 MiB, as [`Maze::parse`] does.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let path = path.as_ref();
        let mut bytes = Vec::with_capacity(16 << 10);
        File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|cause| LoadError::Unreadable { path: path.to_owned(), cause })?;
        let maze = if bytes.len() as u64 > MAX_FILE_BYTES {
            Err(ParseError::whole_file("over 4 MiB is too large for a maze; choose another file"))
        } else {
            Self::parse(&bytes)
        };
        maze.map_err(|cause| LoadError::Invalid { path: path.to_owned(), cause })
    }

    /// Reads a block maze, or a wall maze as a text map, a `.num` list or a binary `.maz`.
    pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        let bytes = bytes.as_ref();
        if let Some(maze) = maz::read(bytes) {
            return maze;
        }
        // The notes above a block maze may hold any bytes, even those of a UTF-16 mark.
        let text = if bytes.windows(3).any(|three| three == b"\n__") {
            encoding_rs::UTF_8.decode_with_bom_removal(bytes).0
        } else {
            encoding_rs::UTF_8.decode(bytes).0
        };
        let lines = Line::split(&text)?;
        // Likewise they may look like another format, so a plain block maze has the first say.
        let other = || text_map::read(&lines).or_else(|| num::read(&lines));
        let maze = if blocks::is_plainly_one(&lines) { None } else { other() };
        maze.or_else(|| blocks::read(&lines)).unwrap_or_else(|| Err(not_a_maze(&lines)))
    }
}

fn not_a_maze(lines: &[Line]) -> ParseError {
    if let Some(top) = blocks::indented_top(lines) {
        return top.error(0, "the maze is indented; start each of its lines at the left margin");
    }
    if lines.first().is_some_and(|line| line.text.starts_with("{\"")) {
        return ParseError::whole_file(
            "this is JSON, not a maze; open a record with `maze report` or `maze web`",
        );
    }
    let fault = if lines.iter().all(Line::is_blank) { "the file is empty" } else { "not a maze" };
    ParseError::whole_file(format!(
        "{fault}: expected a block maze under a line of '_', a map of walls like 'o---o', \
         lines of 'X Y N E S W', or a 256-byte .maz file"
    ))
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.kind() {
            Kind::Blocks => blocks::write(self, f),
            Kind::Walls => text_map::write(self, f),
        }
    }
}

/// A line of a file, without the white space at its end.
#[derive(Clone, Copy)]
struct Line<'a> {
    /// From 1.
    number: usize,
    text: &'a str,
}

impl<'a> Line<'a> {
    fn split(text: &'a str) -> Result<Vec<Self>, ParseError> {
        let end = if text.contains('\n') { '\n' } else { '\r' };
        if text.split_terminator(end).nth(MAX_LINES).is_some() {
            let cause =
                format!("over {MAX_LINES} lines is too many for a maze; choose another file");
            return Err(ParseError::whole_file(cause));
        }
        let lines = text.split(end).zip(1..);
        Ok(lines.map(|(text, number)| Self { number, text: text.trim_end() }).collect())
    }

    fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    /// A fault after `offset` characters of this line.
    fn error(&self, offset: usize, cause: impl fmt::Display) -> ParseError {
        ParseError::at(self.number, offset + 1, cause)
    }
}
