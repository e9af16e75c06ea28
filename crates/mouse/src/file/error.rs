//! Why a file is not a maze.

use std::path::PathBuf;
use std::{fmt, io};

/// What is wrong with the contents of a maze file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ParseError {
    /// The line and column, from 1, unless the fault is with the file as a whole.
    pub location: Option<(usize, usize)>,
    /// What is wrong, and what to do about it.
    pub cause: String,
}

impl ParseError {
    pub(super) fn at(line: usize, column: usize, cause: impl fmt::Display) -> Self {
        Self { location: Some((line, column)), cause: cause.to_string() }
    }

    pub(super) fn whole_file(cause: impl fmt::Display) -> Self {
        Self { location: None, cause: cause.to_string() }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some((line, column)) = self.location {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.cause)
    }
}

/// Why a maze file could not be loaded.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// The file could not be read.
    #[error("{}: {cause}; give the name of a maze file", printable(.path))]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// The I/O error.
        cause: io::Error,
    },
    /// The file does not hold a maze.
    #[error("{}: {cause}", printable(.path))]
    Invalid {
        /// The file.
        path: PathBuf,
        /// The fault.
        cause: ParseError,
    },
}

fn printable(path: &std::path::Path) -> String {
    path.to_string_lossy().replace(char::is_control, "?")
}

/// Describes a character for an error message.
pub(super) fn describe(character: char) -> String {
    match character {
        '\t' => "a tab".to_owned(),
        ' ' => "a space".to_owned(),
        char::REPLACEMENT_CHARACTER => "a byte that is not text".to_owned(),
        _ if character.is_ascii_graphic() => format!("'{character}'"),
        _ => format!("the character U+{:04X}", u32::from(character)),
    }
}
