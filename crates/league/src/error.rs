//! Why a league could not do as it was asked.

use std::io;
use std::path::{Path, PathBuf};

use maze_arena::bot::SandboxError;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A league's error. Only [`Invalid`](Self::Invalid) may be shown to an entrant, since the others
/// may name the organiser's files.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The request cannot work as it stands. The message says what to fix.
    #[error("{0}")]
    Invalid(String),
    /// This machine cannot isolate a bot.
    #[error(transparent)]
    Sandbox(#[from] SandboxError),
    /// A file or folder could not be read or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file or folder.
        path: PathBuf,
        /// The system's error.
        cause: io::Error,
    },
    /// The database could not be read or written.
    #[error("the league's database: {0}")]
    Database(String),
    /// A record of the final could not be read.
    #[error(transparent)]
    Record(#[from] maze_arena::record::Error),
    /// Games could not be played.
    #[error(transparent)]
    Batch(#[from] maze_arena::batch::Error),
}

impl Error {
    pub(crate) fn invalid(message: impl ToString) -> Self {
        Self::Invalid(message.to_string())
    }

    /// Says that new tokens could not be handed on, and so were not stored.
    pub(crate) fn undelivered(cause: io::Error) -> Self {
        Self::Invalid(format!("no link could be written, so nothing was changed: {cause}"))
    }

    /// Converts an I/O error at `path` into [`Self::File`], for `map_err`.
    pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        |cause| Self::File { path: path.to_owned(), cause }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::Database(error.to_string())
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Database(error.to_string())
    }
}
