//! The view of a Python bot that runs as a command.

use maze_mouse::{Cell, OutsideView, Senses};
use pyo3::prelude::*;

use super::bot::PyView;
use super::observation::action;
use crate::errors::invalid;

/// One run's view. A list of `walls` has the reading ahead, and in a wall maze then left and right.
#[pyclass(name = "OutsideView", module = "maze_arena._native")]
pub(crate) struct PyOutsideView(OutsideView);

#[pymethods]
impl PyOutsideView {
    /// A block maze has no `start`. Outside a contest, `contest` is empty.
    #[new]
    fn new(
        size: (u8, u8),
        start: Option<(u8, u8)>,
        goals: Vec<(u8, u8)>,
        contest: &str,
        walls: Vec<bool>,
    ) -> PyResult<Self> {
        let cell = |(x, y)| Cell::new(x, y);
        let goals: Vec<_> = goals.into_iter().map(cell).collect();
        let contest =
            (!contest.is_empty()).then(|| contest.parse()).transpose().map_err(invalid)?;
        let view = match start {
            Some(start) => {
                OutsideView::of_walls(size, cell(start), &goals, contest, senses(&walls))
            }
            None => OutsideView::of_blocks(size.0, senses(&walls)),
        };
        view.map(Self).ok_or_else(|| invalid("no maze has that size, start and goals"))
    }

    #[getter]
    fn view(&self) -> PyView {
        PyView(self.0.view().clone())
    }

    fn update(&mut self, number: i64, bumped: bool, walls: Vec<bool>) -> PyResult<()> {
        self.0.update(action(number)?, bumped, senses(&walls));
        Ok(())
    }
}

fn senses(walls: &[bool]) -> Senses {
    let [ahead, wall_left, wall_right] = [0, 1, 2].map(|index| walls.get(index).copied());
    Senses { wall_ahead: ahead == Some(true), wall_left, wall_right }
}
