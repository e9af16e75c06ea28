//! The numbered lines of a text file.

use std::fmt;

use super::error::ParseError;

const MAX_LINES: usize = 100_000;

/// A line of a file, without the white space at its end.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// The line number, from 1.
    pub(super) number: usize,
    pub(super) text: &'a str,
}

impl<'a> Line<'a> {
    pub(super) fn split(text: &'a str) -> Result<Vec<Self>, ParseError> {
        let end = if text.contains('\n') { '\n' } else { '\r' };
        if text.split_terminator(end).nth(MAX_LINES).is_some() {
            let cause =
                format!("over {MAX_LINES} lines is too many for a maze; choose another file");
            return Err(ParseError::whole_file(cause));
        }
        let lines = text.split(end).zip(1..);
        Ok(lines.map(|(text, number)| Self { number, text: text.trim_end() }).collect())
    }

    pub(super) fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    /// An error located `offset` characters into this line.
    pub(super) fn error(&self, offset: usize, cause: impl fmt::Display) -> ParseError {
        ParseError::at(self.number, offset + 1, cause)
    }
}
