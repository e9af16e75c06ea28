//! What can be wrong with a record file.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use maze_mouse::BinaryFile;

use super::header::VERSION;
use crate::bot::{clip, escape};

/// A problem with a record file, and where it is. Its message is safe to print.
#[derive(Debug, thiserror::Error)]
pub struct Error {
    /// The file.
    pub path: PathBuf,
    /// The line, counted from 1, unless the problem is with the whole file.
    pub line: Option<u64>,
    /// What is wrong.
    pub problem: Problem,
}

/// What is wrong with a record file.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Problem {
    #[error("{0}; check the file's name and permissions")]
    Open(io::Error),
    #[error("cannot write: {0}; what was recorded is safe, so make room and add `resume`")]
    Write(io::Error),
    #[error("the file exists; choose another name, or add `resume` to continue it")]
    Exists,
    #[error("another process is writing to it; wait for that one, or choose another name")]
    Locked,
    #[error("the file is empty, or ends within its header; there is nothing in it to read")]
    Empty,
    #[error(
        "not a record file; name one that `out` wrote: UTF-8 with LF or CRLF line ends, one JSON \
         object a line, and \"format\":\"maze-arena\" in the first"
    )]
    NotARecord,
    #[error("{}", .0.instead_of("a record"))]
    Binary(BinaryFile),
    #[error("this is a printed summary, not a record; name the file that `out` wrote")]
    Summary,
    #[error("the record has version {0}, but this release reads {VERSION}; upgrade maze")]
    Version(u64),
    #[error("the header is damaged: {0}; restore the file from a copy")]
    Header(String),
    #[error(
        "index {0} is repeated or beyond the batch; restore the file, or cut it before this line"
    )]
    Misplaced(u64),
    #[error("recorded with other settings: {0}; repeat those, or choose another file")]
    OtherSettings(String),
    #[error("{0}, so its results would mix two bots; choose another file, or add `allow_changed`")]
    ChangedBot(String),
    #[error("a second record starts here; keep records in separate files, and name them all")]
    SecondHeader,
    #[error("the line is longer than {0} MB, which no record's is; restore the file from a copy")]
    LongLine(u64),
    #[error("{0}; restore the file from a copy, or cut it before this line")]
    Damaged(String),
    #[error("does not replay: {0}; restore the file from a copy, or cut it before this line")]
    Replay(String),
}

impl Problem {
    pub(crate) fn in_file(self, path: &Path) -> Error {
        Error { path: path.to_owned(), line: None, problem: self }
    }

    pub(crate) fn at(self, path: &Path, line: u64) -> Error {
        Error { line: Some(line), ..self.in_file(path) }
    }
}

/// The parser's message, which may quote any amount of the file. Its "line 1" would mislead.
pub(super) fn describe(error: &serde_json::Error) -> String {
    let message = error.to_string();
    match message.rsplit_once(" at line 1 column ") {
        Some((cause, column)) => format!("{} at column {column}", clip(cause.as_bytes())),
        None => clip(message.as_bytes()),
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(", line {line}")).unwrap_or_default();
        let message = format!("{}{line}: {}", self.path.display(), self.problem);
        f.write_str(&escape(message.as_bytes()))
    }
}
