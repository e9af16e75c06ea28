//! The binary `.maz` format: a byte for each cell, column by column from the south-west.

use super::error::ParseError;
use crate::geometry::Cell;
use crate::map::Map;
use crate::maze::Maze;

/// The cells on a side of a classic maze, and of a half-size one.
pub(super) const SIDES: [u8; 2] = [16, 32];

/// The byte of a cell with four walls.
pub(super) const ALL_WALLS: u8 = 0b1111;

/// Reads a `.maz` file. `None` unless it has exactly one byte for each cell, each at most 15.
pub(super) fn read(bytes: &[u8]) -> Option<Result<Maze, ParseError>> {
    let side = SIDES.into_iter().find(|&side| usize::from(side).pow(2) == bytes.len())?;
    let walls = |Cell { x, y }| bytes[Cell::new(y, x).number(side)];
    bytes.iter().all(|&walls| walls <= ALL_WALLS).then(|| {
        Maze::of_walls((side, side), walls, Cell::default(), &[]).map_err(ParseError::whole_file)
    })
}

pub(super) fn write(map: &Map) -> Vec<u8> {
    map.cells().map(|Cell { x, y }| map.walls(Cell::new(y, x))).collect()
}
