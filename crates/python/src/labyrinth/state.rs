//! The public state and turns, as Python sees them.

use maze_labyrinth::{Coordinate, Move, Rotation, Slide, State, Turn};
use pyo3::prelude::*;

use crate::errors::invalid;

/// A row and a column.
pub(super) type RowColumn = (u8, u8);
/// The index, the direction, the degrees and the destination.
pub(super) type MoveTuple = (u8, &'static str, u16, RowColumn);

pub(super) fn row_column(Coordinate { row, column }: Coordinate) -> RowColumn {
    (row, column)
}

pub(super) fn move_tuple(Move { slide, rotation, to }: Move) -> MoveTuple {
    (slide.index, slide.direction.name(), rotation.degrees(), row_column(to))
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

/// The public part of a game, which holds no goal. The player to move is listed first.
#[pyclass(frozen, name = "State", module = "maze_arena")]
pub(crate) struct PyState(pub(super) State);

#[pymethods]
impl PyState {
    #[getter]
    fn connectors(&self) -> Vec<String> {
        let (board, size) = (self.0.board(), self.0.board().size());
        let symbol = |row, column| board.tile(Coordinate::new(row, column)).connector.symbol();
        let line = |row| (0..size.columns()).map(|column| symbol(row, column)).collect();
        (0..size.rows()).map(line).collect()
    }

    #[getter]
    fn spare(&self) -> char {
        self.0.spare().connector.symbol()
    }

    #[getter]
    fn last(&self) -> Option<(u8, &str)> {
        self.0.last().map(|slide| (slide.index, slide.direction.name()))
    }

    #[getter]
    fn positions(&self) -> Vec<RowColumn> {
        self.0.avatars().map(|avatar| row_column(avatar.current)).collect()
    }

    #[getter]
    fn homes(&self) -> Vec<RowColumn> {
        self.0.avatars().map(|avatar| row_column(avatar.home)).collect()
    }

    /// Every legal move: by slide, then rotation, then destination.
    fn moves(&self) -> Vec<MoveTuple> {
        self.0.moves().map(move_tuple).collect()
    }

    /// The state after a move or a pass, with the next player first. Raises ValueError if illegal.
    #[pyo3(signature = (choice, /))]
    fn after(&self, choice: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut state = self.0.clone();
        state.play(turn(choice)?).map_err(invalid)?;
        Ok(Self(state))
    }

    /// The state as the wire protocol sends it.
    fn to_json(&self) -> PyResult<String> {
        serde_json::to_string(&self.0).map_err(invalid)
    }

    /// A state never changes.
    fn __deepcopy__<'py>(this: Bound<'py, Self>, _memo: &Bound<'_, PyAny>) -> Bound<'py, Self> {
        this
    }
}
