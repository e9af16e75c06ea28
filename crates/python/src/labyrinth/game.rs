//! A whole game, for tree search.

use std::sync::Arc;

use maze_labyrinth::{Answer, Call, Deal, Game, Progress, Round, Setup, Size, Turn};
use numpy::PyArray1;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

use super::actions::ActionSpace;
use super::observation::observations;
use super::redraw::redraw;
use super::state::PyState;
use super::values::{self, RowColumn, row_column};
use crate::errors::invalid;

/// The start as JSON, and the actions since.
type Pickled = (String, Vec<i64>);

/// A game of Labyrinth with its secrets, always at a turn or at its end.
#[pyclass(name = "Game", module = "maze_arena")]
#[derive(Clone)]
pub(crate) struct PyGame {
    shared: Arc<Shared>,
    game: Game,
    turns: Vec<Turn>,
}

/// What all copies of a game have in common.
struct Shared {
    start: Game,
    actions: ActionSpace,
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (*, seed, players = 2, size = None, goals = 0))]
    fn deal(
        seed: u64,
        players: usize,
        size: Option<&Bound<'_, PyAny>>,
        goals: usize,
    ) -> PyResult<Self> {
        let size = size.map_or(Ok(Size::STANDARD), values::size)?;
        let deal = Deal::new(size, players, goals).map_err(invalid)?;
        Ok(Self::new(deal.game_without_gems(seed), &[]))
    }

    /// A game that fits what the player to move in `state` knows. That player has seat 0.
    #[staticmethod]
    #[pyo3(signature = (state, goal, seed = 0, *, goals = 0, treasures = 0))]
    fn from_state(
        state: &PyState,
        goal: &Bound<'_, PyAny>,
        seed: u64,
        goals: usize,
        treasures: u16,
    ) -> PyResult<Self> {
        let PyState(state) = state;
        let size = state.board().size();
        let goal = values::coordinate(goal, size)?;
        let own = state.active().ok_or_else(|| invalid("that state has no player"))?;
        Deal::new(size, state.avatars().count(), goals).map_err(invalid)?;
        let homeward = goals == 0 && goal == own.home;
        let collected = u32::from(treasures).max(homeward.into());
        // A state does not show the rivals' treasures, so assume that they match this player's.
        let rival =
            Progress { collected: collected - u32::from(homeward), ..Progress::towards(goal) };
        let mut players: Vec<_> = state.avatars().map(|&avatar| (avatar, rival)).collect();
        players[0].1 = Progress { collected, homeward, ..rival };
        let (board, spare, last) = (state.board().clone(), state.spare(), state.last());
        let setup =
            Setup { board, spare, last, players, goals: vec![goal; goals], round: Round::FIRST };
        Self::new(Game::new(setup).map_err(invalid)?, &[]).redraw(0, seed)
    }

    /// The seat that is to move, until the game is over.
    #[getter]
    fn to_move(&self) -> Option<usize> {
        self.game.due().map(|(seat, _)| seat)
    }

    #[getter]
    fn winners(&self) -> Vec<usize> {
        self.game.winners().collect()
    }

    /// The seat, position, home, goal and treasures of each player still in the game.
    #[getter]
    fn players(&self) -> Vec<(usize, RowColumn, RowColumn, RowColumn, u32)> {
        let players = self.game.players().map(|(seat, avatar, progress)| {
            let [at, home, goal] = [avatar.current, avatar.home, progress.goal].map(row_column);
            (seat, at, home, goal, progress.collected)
        });
        players.collect()
    }

    #[getter]
    fn state(&self) -> PyState {
        PyState(self.game.clone().with_standard_gems().state().clone())
    }

    fn legal_actions<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        let Some((_, Call::TakeTurn(state))) = self.game.due() else {
            return PyArray1::from_slice(py, &[]);
        };
        PyArray1::from_slice(py, &ActionSpace::legal(state))
    }

    /// Takes the turn of the seat that is to move. Raises ValueError if it is illegal.
    #[pyo3(signature = (action, /))]
    fn play(&mut self, action: i64) -> PyResult<()> {
        if self.to_move().is_none() {
            return Err(invalid("the game is over"));
        }
        let turn = self.shared.actions.turn(action)?;
        self.game.state().check(turn).map_err(invalid)?;
        self.push(turn);
        Ok(())
    }

    /// The environments' observation, for `seat`.
    fn observe<'py>(&self, py: Python<'py>, seat: usize) -> PyResult<Bound<'py, PyDict>> {
        self.check_seat(seat)?;
        let kind = (self.game.state().board().size(), self.game.seats());
        observations(py, kind, None, 1, |_, mut out| out.write_seat(&self.game, seat))
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    /// A copy with all that is hidden from `seat` resampled, consistent with what it has seen.
    fn redraw(&self, seat: usize, seed: u64) -> PyResult<Self> {
        self.check_seat(seat)?;
        if self.to_move().is_none() {
            return Err(invalid("the game is over"));
        }
        let start = redraw(&self.shared.start, &self.turns, seat, seed);
        let error = || PyRuntimeError::new_err("no redraw fits the past turns; try another seed");
        Ok(Self::new(start.ok_or_else(error)?, &self.turns))
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let Self { shared, turns, .. } = &*this.borrow();
        let start = serde_json::to_string(&shared.start.clone().with_standard_gems());
        let arguments = (start.map_err(invalid)?, shared.actions.numbers(turns)?);
        Ok((this.get_type().getattr("_unpickle")?, arguments))
    }

    #[classmethod]
    fn _unpickle(_class: &Bound<'_, PyType>, start: &str, actions: Vec<i64>) -> PyResult<Self> {
        let mut this = Self::new(serde_json::from_str(start).map_err(invalid)?, &[]);
        for action in actions {
            this.push(this.shared.actions.turn(action)?);
        }
        Ok(this)
    }
}

impl PyGame {
    /// The game after `turns`.
    pub(super) fn new(start: Game, turns: &[Turn]) -> Self {
        let (game, actions) = (start.clone(), ActionSpace::new(start.state().board().size()));
        let mut this = Self { shared: Arc::new(Shared { start, actions }), game, turns: vec![] };
        this.skip_to_turn();
        turns.iter().for_each(|&turn| this.push(turn));
        this
    }

    fn push(&mut self, turn: Turn) {
        self.game.answer(&Answer::Turn(turn));
        self.turns.push(turn);
        self.skip_to_turn();
    }

    fn skip_to_turn(&mut self) {
        while let Some((_, Call::Setup { .. } | Call::Win(_))) = self.game.due() {
            self.game.answer(&Answer::Done);
        }
    }

    fn check_seat(&self, seat: usize) -> PyResult<()> {
        let seats = self.game.seats();
        let error = || invalid(format!("a game of {seats} has no seat {seat}; they count from 0"));
        (seat < seats).then_some(()).ok_or_else(error)
    }
}
