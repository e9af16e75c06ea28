//! Coordinates, moves and sizes, to and from Python's plain values.

use maze_labyrinth::{Coordinate, Move, Rotation, Size, Slide, Turn};
use pyo3::prelude::*;

use crate::errors::invalid;

pub(super) type RowColumn = (u8, u8);
/// The index, the direction, the degrees and the destination.
pub(super) type MoveTuple = (u8, &'static str, u16, RowColumn);

pub(super) fn row_column(Coordinate { row, column }: Coordinate) -> RowColumn {
    (row, column)
}

pub(super) fn move_tuple(Move { slide, rotation, to }: Move) -> MoveTuple {
    (slide.index, slide.direction.name(), rotation.degrees(), row_column(to))
}

/// Reads `(row, column)`, which must be on a board of `size`.
pub(super) fn coordinate(value: &Bound<'_, PyAny>, size: Size) -> PyResult<Coordinate> {
    let error = |_| invalid(format!("{value:?} is not a tile; give (row, column)"));
    let [row, column] = value.extract().map_err(error)?;
    size.check(Coordinate::new(row, column)).map_err(invalid)
}

/// Reads `7`, `"7x9"` or `(7, 9)`.
pub(super) fn size(value: &Bound<'_, PyAny>) -> PyResult<Size> {
    let pair = value.extract::<[i64; 2]>().map(|[rows, columns]| format!("{rows}x{columns}"));
    pair.unwrap_or_else(|_| value.to_string()).parse().map_err(invalid)
}

/// Reads `None` or a move, which may yet be illegal.
pub(super) fn turn(value: &Bound<'_, PyAny>) -> PyResult<Turn> {
    let read = || {
        let (index, direction, degrees, [row, column]): (u8, String, u16, [u8; 2]) =
            value.extract().ok()?;
        Some(Turn::Move(Move {
            slide: Slide { index, direction: direction.parse().ok()? },
            rotation: Rotation::from_degrees(degrees)?,
            to: Coordinate::new(row, column),
        }))
    };
    if value.is_none() {
        return Ok(Turn::Pass);
    }
    read().ok_or_else(|| {
        invalid(format!(
            "{value:?} is not a turn; give None, or a move like (0, 'LEFT', 90, (1, 3))"
        ))
    })
}
