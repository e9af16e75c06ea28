//! Maze files. The formats are told apart by content, never by the file's name.

mod blocks;
mod c_array;
mod candidate;
mod error;
mod foreign;
mod format;
mod line;
mod maz;
mod num;
mod stored;
mod text_map;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use error::{LoadError, ParseError};
pub use foreign::BinaryFile;
pub use format::{Format, FormatError};
use line::Line;

use crate::maze::Maze;

/// The size limit for a maze file: far more than the largest maze needs, notes included.
const MAX_FILE_BYTES: usize = 4 << 20;

const NOT_A_MAZE: &str = "not a maze: expected a block maze under a line of '_', a map of walls \
    like 'o---o', lines of 'X Y N E S W', or a .maz file or C array of 256 or 1,024 bytes";

impl Maze {
    /// Reads a maze file, as [`Maze::parse`] does.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let path = path.as_ref();
        let mut bytes = Vec::with_capacity(16 << 10);
        File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|cause| LoadError::Unreadable { path: path.to_owned(), cause })?;
        Self::parse(&bytes).map_err(|cause| LoadError::Invalid { path: path.to_owned(), cause })
    }

    /// Reads up to 4 MiB in any [`Format`]. Show the user the maze's [`warning`](Self::warning).
    pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        let bytes = bytes.as_ref();
        if let Some(file) = BinaryFile::of(bytes) {
            return Err(ParseError::whole_file(file.instead_of("a maze")));
        }
        if bytes.len() > MAX_FILE_BYTES {
            let cause = "over 4 MiB is too large for a maze; choose another file";
            return Err(ParseError::whole_file(cause));
        }
        if let Some(maze) = maz::read(bytes) {
            return maze;
        }
        // Notes above a block maze may hold any bytes, so ignore a UTF-16 byte order mark there.
        let text = if bytes.windows(3).any(|three| three == b"\n__") {
            encoding_rs::UTF_8.decode_with_bom_removal(bytes).0
        } else {
            encoding_rs::UTF_8.decode(bytes).0
        };
        let lines = Line::split(&text)?;
        // The notes may also look like another format, so look for a block maze first.
        (blocks::read(&lines).or_else(|| read_wall_maze(&lines)))
            .or_else(|| blocks::find_damaged(&lines).map(Err))
            .unwrap_or_else(|| Err(ParseError::whole_file(NOT_A_MAZE)))
            .map_err(|error| foreign::describe_text(&lines).map_or(error, ParseError::whole_file))
    }
}

fn read_wall_maze(lines: &[Line]) -> Option<Result<Maze, ParseError>> {
    let mut candidates = text_map::read(lines);
    candidates.extend(num::read(lines));
    candidates.extend(c_array::read(lines));
    candidate::choose(candidates)
}
