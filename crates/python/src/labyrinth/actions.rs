//! Turns as numbers.

use maze_labyrinth::{Coordinate, Move, Rotation, Size, Slide, Turn};
use pyo3::prelude::*;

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

    pub(super) fn number(&self, turn: Turn) -> PyResult<i64> {
        let (insertion, tile) = match turn {
            Turn::Pass => (Some(self.insertions.len()), Some(0)),
            Turn::Move(Move { slide, rotation, to }) => (
                self.insertions.iter().position(|&it| it == (slide, rotation)),
                self.size.check(to).ok().map(|to| self.size.index(to)),
            ),
        };
        let error = || invalid("that move has no action; use a line that slides, and a tile");
        let (insertion, tile) = insertion.zip(tile).ok_or_else(error)?;
        Ok((insertion * self.size.area() + tile) as i64)
    }

    pub(super) fn numbers(&self, turns: &[Turn]) -> PyResult<Vec<i64>> {
        turns.iter().map(|&turn| self.number(turn)).collect()
    }
}
