//! Choosing among the parts of a file that look like a wall maze.

use super::error::ParseError;
use crate::maze::Maze;

/// A part of a file that looks like a maze, and the result of parsing it.
pub(super) struct Candidate {
    /// The line on which the candidate begins, from 1.
    pub(super) line: usize,
    /// The number of lines, or of numbers in an array.
    pub(super) size: usize,
    /// The length of its lines, if it is a text map.
    pub(super) columns: Option<usize>,
    pub(super) maze: Result<Maze, ParseError>,
}

/// The one maze among `candidates`; `None` if there are none.
///
/// A candidate with an error is ignored as a note, unless it is larger than the valid one or
/// exactly as wide. Then it may be the real maze or a piece of it, and its error is returned.
pub(super) fn choose(mut candidates: Vec<Candidate>) -> Option<Result<Maze, ParseError>> {
    candidates.sort_by_key(|it| it.line);
    let (sound, faulty): (Vec<_>, Vec<_>) = candidates.into_iter().partition(|it| it.maze.is_ok());
    let Some(first) = sound.first() else {
        return faulty.into_iter().rev().max_by_key(|it| it.size).map(|largest| largest.maze);
    };
    if let Some(other) = sound.iter().find(|it| it.maze != first.maze) {
        let cause = format!("a second maze, after the one on line {}; keep only one", first.line);
        return Some(Err(ParseError::at(other.line, 1, cause)));
    }
    let is_rival = |it: &&Candidate| {
        it.size > first.size || it.columns.is_some() && it.columns == first.columns
    };
    Some(faulty.iter().find(is_rival).unwrap_or(first).maze.clone())
}
