//! The native half of the PettingZoo environment.

use std::sync::Mutex;

use maze_labyrinth::{
    Answer, Call, Deal, Game, House, HouseStrategy, Player, Size, StrategyPlayer, Turn,
};
use numpy::{IntoPyArray, PyArray1, PyArray3};
use pyo3::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::encoding::{self, ActionSpace};
use super::state::{MoveTuple, PyState, RowColumn, move_tuple, row_column, turn};
use crate::errors::invalid;

/// One game, in which house players move until it is an agent's turn.
#[pyclass(module = "maze_arena._native")]
pub(crate) struct LabyrinthGame {
    game: Game,
    /// By seat, with `None` for an agent. The lock is never taken: it only makes this `Sync`.
    house: Mutex<Vec<Option<StrategyPlayer<HouseStrategy>>>>,
    actions: ActionSpace,
}

#[pymethods]
impl LabyrinthGame {
    /// `seats` has a house player's name, or None for an agent.
    #[new]
    fn new(
        py: Python<'_>,
        size: &str,
        seats: Vec<Option<String>>,
        goals: usize,
        seed: u64,
    ) -> PyResult<Self> {
        let size: Size = size.parse().map_err(invalid)?;
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let game = Deal::new(size, seats.len(), goals).map_err(invalid)?.game(random.next_u64());
        let mut player = |name: &str| {
            let house: House = name.parse().map_err(invalid)?;
            Ok(StrategyPlayer::new(house.name(), house.strategy(random.next_u64())))
        };
        let house = seats.iter().map(|name| name.as_deref().map(&mut player).transpose());
        let house = Mutex::new(house.collect::<PyResult<_>>()?);
        let mut env = Self { game, house, actions: ActionSpace::new(size) };
        py.detach(|| env.play_house_turns());
        Ok(env)
    }

    #[getter]
    fn shape(&self) -> (usize, usize, usize) {
        encoding::shape(&self.game)
    }

    #[getter]
    fn action_count(&self) -> usize {
        self.actions.pass() + 1
    }

    /// The seat that is to move, until the game is over.
    #[getter]
    fn due(&self) -> Option<usize> {
        self.game.due().map(|(seat, _)| seat)
    }

    #[getter]
    fn winners(&self) -> Vec<usize> {
        self.game.winners().collect()
    }

    /// The seat of each ejected player, and why.
    #[getter]
    fn ejections(&self) -> Vec<(usize, String)> {
        self.game.ejections().iter().map(|it| (it.seat, it.fault.to_string())).collect()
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
        PyState(self.game.state().clone())
    }

    /// Takes the turn of the agent that is due.
    fn play(&mut self, py: Python<'_>, number: i64) -> PyResult<()> {
        let turn = self.turn(number)?;
        self.game.answer(&Answer::Turn(turn));
        py.detach(|| self.play_house_turns());
        Ok(())
    }

    /// The planes and the action mask of `seat`.
    fn observe<'py>(
        &self,
        py: Python<'py>,
        seat: usize,
    ) -> (Bound<'py, PyArray3<i8>>, Bound<'py, PyArray1<i8>>) {
        let mask = self.actions.mask((self.due() == Some(seat)).then(|| self.game.state()));
        (encoding::planes(&self.game, seat).into_pyarray(py), mask.into_pyarray(py))
    }

    fn decode(&self, number: i64) -> PyResult<Option<MoveTuple>> {
        Ok(match self.turn(number)? {
            Turn::Move(choice) => Some(move_tuple(choice)),
            Turn::Pass => None,
        })
    }

    fn encode(&self, choice: &Bound<'_, PyAny>) -> PyResult<usize> {
        self.actions.number(turn(choice)?).ok_or_else(|| {
            invalid(format!("{choice:?} has no action: use a line that slides, and a tile"))
        })
    }
}

impl LabyrinthGame {
    fn turn(&self, number: i64) -> PyResult<Turn> {
        let turn = usize::try_from(number).ok().and_then(|number| self.actions.turn(number));
        let last = self.actions.pass();
        turn.ok_or_else(|| invalid(format!("{number} is not an action; use 0 to {last}")))
    }

    fn play_house_turns(&mut self) {
        let house = self.house.get_mut().expect("it is never locked");
        let ask = |seat: usize, call: Call| match (&mut house[seat], call) {
            (Some(player), _) => Some(player.call(call)),
            (None, Call::TakeTurn(_)) => None,
            (None, _) => Some(Answer::Done),
        };
        maze_labyrinth::referee::play_until(&mut self.game, ask, |_, _| ());
    }
}
