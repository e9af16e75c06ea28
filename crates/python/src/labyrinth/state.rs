//! The public state, as Python sees it.

use std::hash::{DefaultHasher, Hash, Hasher};

use maze_labyrinth::{Size, State};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyString, PyType};

use super::actions::ActionSpace;
use super::observation::observations;
use super::values::{MoveTuple, RowColumn, coordinate, row_column, turn};
use crate::errors::invalid;

/// The public part of a game, which holds no goal. The player to move is listed first.
#[pyclass(frozen, name = "State", module = "maze_arena")]
pub(crate) struct PyState(pub(super) State);

#[pymethods]
impl PyState {
    /// Reads the wire protocol's state, as text or as `json.loads` gives it.
    #[classmethod]
    fn from_json(_class: &Bound<'_, PyType>, json: &Bound<'_, PyAny>) -> PyResult<Self> {
        let state = if let Ok(bytes) = json.cast::<PyBytes>() {
            serde_json::from_slice(bytes.as_bytes())
        } else if let Ok(text) = json.cast::<PyString>() {
            serde_json::from_str(text.to_str()?)
        } else {
            let text = json.py().import("json")?.call_method1("dumps", (json,))?;
            serde_json::from_str(text.extract()?)
        };
        state.map(Self).map_err(invalid)
    }

    /// The state as the wire protocol sends it.
    fn to_json(&self) -> PyResult<String> {
        serde_json::to_string(&self.0).map_err(invalid)
    }

    #[getter]
    fn connectors(&self) -> Vec<String> {
        self.0.board().rows().collect()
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

    /// Every legal move, or those that end on `to`: by slide, then rotation, then destination.
    #[pyo3(signature = (to = None))]
    fn moves<'py>(
        &self,
        py: Python<'py>,
        to: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Bound<'py, PyList>> {
        let to = to.map(|to| coordinate(to, self.size())).transpose()?;
        let (size, mut actions) = (self.size(), ActionSpace::legal(&self.0));
        actions.pop(); // The pass.
        if let Some(to) = to {
            let (area, tile) = (size.area() as u32, size.index(to) as u32);
            actions.retain(|&action| action as u32 % area == tile);
        }
        match ActionSpace::shared_moves(py, size)? {
            Some(moves) => PyList::new(py, actions.iter().map(|&action| &moves[action as usize])),
            None => PyList::new(py, ActionSpace::new(size).moves(actions)?),
        }
    }

    /// The state after a move or a pass, with the next player first. Raises ValueError if illegal.
    #[pyo3(signature = (choice, /))]
    fn after(&self, choice: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut state = self.0.clone();
        state.play(turn(choice)?).map_err(invalid)?;
        Ok(Self(state))
    }

    /// The environments' observation, for the player to move.
    #[pyo3(signature = (goal, treasures = 0, homes = None))]
    fn observe<'py>(
        &self,
        goal: &Bound<'py, PyAny>,
        treasures: u16,
        homes: Option<Vec<RowColumn>>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (py, goal) = (goal.py(), coordinate(goal, self.size())?);
        let (now, homes) = (self.homes(), homes.unwrap_or_else(|| self.homes()));
        // Ejected players keep their planes, which are empty.
        let mut rest = homes.iter().enumerate();
        let order = now.iter().map(|home| Some(rest.find(|&(_, it)| it == home)?.0));
        let error = || invalid("homes must be those of this player's first state");
        let order: Vec<_> = order.collect::<Option<_>>().ok_or_else(error)?;
        observations(py, (self.size(), homes.len()), None, 1, |_, mut out| {
            let avatars = order.iter().copied().zip(self.0.avatars());
            out.write(&self.0, avatars, Some(goal), treasures.into());
            out.write_mask(Some(&self.0));
        })
    }

    /// The move of one of the environments' actions, or None for the pass.
    fn decode_action(&self, action: i64) -> PyResult<Option<MoveTuple>> {
        ActionSpace::new(self.size()).decode(action)
    }

    /// The reverse of `decode_action`.
    #[pyo3(signature = (choice, /))]
    fn encode_action(&self, choice: &Bound<'_, PyAny>) -> PyResult<i64> {
        ActionSpace::new(self.size()).number(turn(choice)?)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.position() == other.position()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.position().hash(&mut hasher);
        hasher.finish()
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((this.get_type().getattr("from_json")?, (this.get().to_json()?,)))
    }

    /// Returns the same object, since a state is immutable.
    fn __deepcopy__<'py>(this: Bound<'py, Self>, _memo: &Bound<'_, PyAny>) -> Bound<'py, Self> {
        this
    }
}

impl PyState {
    fn size(&self) -> Size {
        self.0.board().size()
    }

    /// The key for equality and hashing. It omits gems and colours, to detect transpositions.
    fn position(&self) -> impl Eq + Hash {
        let rows = (0..self.size().rows()).flat_map(|row| self.0.board().open_sides(row));
        (rows.collect::<Vec<_>>(), self.spare(), self.0.last(), self.positions(), self.homes())
    }
}
