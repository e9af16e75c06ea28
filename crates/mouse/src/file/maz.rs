//! The binary `.maz` format: 16 by 16, with the walls of cell (x, y) in byte 16x + y.

use super::error::ParseError;
use crate::geometry::Cell;
use crate::maze::Maze;

const SIDE: u8 = 16;

/// `None` unless there is a set of four walls for each cell, and nothing more.
pub(super) fn read(bytes: &[u8]) -> Option<Result<Maze, ParseError>> {
    if bytes.len() != usize::from(SIDE).pow(2) || bytes.iter().any(|&walls| walls > 0b1111) {
        return None;
    }
    let walls = |cell: Cell| bytes[usize::from(SIDE * cell.x + cell.y)];
    Some(Maze::of_walls((SIDE, SIDE), walls, Cell::default(), &[]).map_err(ParseError::whole_file))
}
