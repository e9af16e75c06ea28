//! Turns as numbers.

use maze_labyrinth::{Coordinate, Move, Rotation, Size, Slide, State, Turn};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use super::values::{MoveTuple, move_tuple};
use crate::errors::invalid;

/// Numbers moves by slide, then rotation, then destination. The last number is the pass.
pub(super) struct ActionSpace {
    size: Size,
    insertions: Vec<(Slide, Rotation)>,
}

impl ActionSpace {
    pub(super) fn new(size: Size) -> Self {
        let insertions = Slide::all(size).flat_map(|slide| Rotation::ALL.map(|it| (slide, it)));
        Self { size, insertions: insertions.collect() }
    }

    /// The number of actions on a board of `size`.
    pub(super) fn count(size: Size) -> usize {
        Slide::all(size).count() * Rotation::ALL.len() * size.area() + 1
    }

    /// The legal actions in `state`, in order. The last is the pass.
    pub(super) fn legal(state: &State) -> Vec<i64> {
        let mut mask = vec![true; Self::count(state.board().size())];
        state.write_move_mask(mask.split_last_mut().expect("there is a pass").1);
        let (mut actions, mut count) = (vec![0; mask.len()], 0);
        // Collect the legal actions without a branch, which would often be mispredicted.
        for (action, is_legal) in (0..).zip(mask) {
            actions[count] = action;
            count += usize::from(is_legal);
        }
        actions.truncate(count);
        actions
    }

    pub(super) fn turn(&self, number: i64) -> PyResult<Turn> {
        let (area, columns) = (self.size.area() as u32, u32::from(self.size.columns()));
        let pass = self.insertions.len() as u32 * area;
        let Some(index) = u32::try_from(number).ok().filter(|&index| index <= pass) else {
            return Err(invalid(format!("{number} is not an action; use 0 to {pass}")));
        };
        let (insertion, tile) = (self.insertions.get((index / area) as usize), index % area);
        let to = Coordinate::new((tile / columns) as u8, (tile % columns) as u8);
        Ok(insertion
            .map_or(Turn::Pass, |&(slide, rotation)| Turn::Move(Move { slide, rotation, to })))
    }

    /// The move of an action, or `None` for the pass.
    pub(super) fn decode(&self, number: i64) -> PyResult<Option<MoveTuple>> {
        Ok(match self.turn(number)? {
            Turn::Move(choice) => Some(move_tuple(choice)),
            Turn::Pass => None,
        })
    }

    pub(super) fn moves(
        &self,
        numbers: impl IntoIterator<Item = i64>,
    ) -> PyResult<Vec<Option<MoveTuple>>> {
        numbers.into_iter().map(|number| self.decode(number)).collect()
    }

    /// A cached Python tuple for each action's move, or `None` for a large board. Making a tuple
    /// takes far longer than finding a move.
    pub(super) fn shared_moves(
        py: Python<'_>,
        size: Size,
    ) -> PyResult<Option<&'static Vec<Py<PyAny>>>> {
        const SIDES: usize = 16;
        static BY_SIZE: [[PyOnceLock<Vec<Py<PyAny>>>; SIDES]; SIDES] =
            [const { [const { PyOnceLock::new() }; SIDES] }; SIDES];

        let make = || {
            let moves = Self::new(size).moves(0..Self::count(size) as i64)?;
            moves.into_iter().map(|it| it.into_py_any(py)).collect()
        };
        let by_columns = BY_SIZE.get(usize::from(size.rows()));
        let moves = by_columns.and_then(|it| it.get(usize::from(size.columns())));
        moves.map(|moves| moves.get_or_try_init(py, make)).transpose()
    }

    pub(super) fn number(&self, turn: Turn) -> PyResult<i64> {
        let (insertion, tile) = match turn {
            Turn::Pass => (Some(self.insertions.len()), Some(0)),
            Turn::Move(Move { slide, rotation, to }) => (
                self.insertions.iter().position(|&it| it == (slide, rotation)),
                self.size.check(to).ok().map(|to| self.size.index(to)),
            ),
        };
        let error = || invalid("that move has no action; use an even line and a tile on the board");
        let (insertion, tile) = insertion.zip(tile).ok_or_else(error)?;
        Ok((insertion * self.size.area() + tile) as i64)
    }

    pub(super) fn numbers(&self, turns: &[Turn]) -> PyResult<Vec<i64>> {
        turns.iter().map(|&turn| self.number(turn)).collect()
    }
}
