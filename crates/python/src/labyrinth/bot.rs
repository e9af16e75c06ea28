//! A Python object as a player.

use std::sync::Arc;
use std::time::{Duration, Instant};

use maze_arena::bot::{Clock, clip};
use maze_labyrinth::{Coordinate, Fault, FaultKind, Player, State, Turn};
use pyo3::prelude::*;

use super::state::PyState;
use super::values::{row_column, turn};
use crate::dispatcher::{Dispatcher, Failure};

/// One game's player. Python is called only for the methods that the bot has.
pub(crate) struct PyPlayer {
    name: String,
    dispatcher: Arc<Dispatcher>,
    /// A Python function that returns this game's `setup`, `take_turn` and `win`.
    make: Arc<Py<PyAny>>,
    methods: Option<Arc<Methods>>,
    clock: Clock,
    /// The time that its calls have taken, and how many of them were turns.
    used: Duration,
    turns: u32,
    goal: Coordinate,
}

/// A bot's `setup`, `take_turn` and `win`.
#[derive(FromPyObject)]
pub(super) struct Methods(
    pub(super) Option<Py<PyAny>>,
    pub(super) Py<PyAny>,
    pub(super) Option<Py<PyAny>>,
);

impl PyPlayer {
    pub(crate) fn new(
        name: &str,
        dispatcher: &Arc<Dispatcher>,
        make: &Arc<Py<PyAny>>,
        clock: Clock,
    ) -> Self {
        Self {
            name: name.to_owned(),
            dispatcher: Arc::clone(dispatcher),
            make: Arc::clone(make),
            methods: None,
            clock,
            used: Duration::ZERO,
            turns: 0,
            goal: Coordinate::default(),
        }
    }

    fn methods(&mut self) -> Result<Arc<Methods>, Fault> {
        if let Some(methods) = &self.methods {
            return Ok(Arc::clone(methods));
        }
        let make = Arc::clone(&self.make);
        let methods = self.call_bot(move |py| make.call0(py)?.extract(py))?;
        Ok(Arc::clone(self.methods.insert(Arc::new(methods))))
    }

    fn call_bot<T: Send + 'static>(
        &mut self,
        call: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> Result<T, Fault> {
        let limit = self.clock.limit(self.used, self.turns);
        let timed = self.dispatcher.call(move |py, dispatcher| {
            let began = Instant::now();
            (dispatcher.call_bot(py, limit, || call(py)), began.elapsed())
        });
        self.used += timed.as_ref().map_or(Duration::ZERO, |&(_, time)| time);
        match timed.map(|(answer, _)| answer) {
            Some(Ok(answer)) => Ok(answer),
            Some(Err(Failure::Exception(text))) => Err(Fault::new(FaultKind::Crash, text)),
            Some(Err(Failure::Timeout(text))) => Err(Fault::new(FaultKind::Timeout, text)),
            None => Err(Fault::new(FaultKind::Disconnected, "the match was stopped")),
        }
    }
}

impl Player for PyPlayer {
    fn name(&mut self) -> Result<String, Fault> {
        Ok(self.name.clone())
    }

    fn setup(&mut self, state: Option<&State>, goal: Coordinate) -> Result<(), Fault> {
        self.goal = goal;
        let methods = self.methods()?;
        if methods.0.is_none() {
            return Ok(());
        }
        let arguments = (state.cloned().map(PyState), row_column(goal));
        self.call_bot(move |py| {
            methods.0.as_ref().map(|setup| setup.call1(py, arguments)).transpose()
        })?;
        Ok(())
    }

    fn take_turn(&mut self, state: &State) -> Result<Turn, Fault> {
        let (methods, arguments) =
            (self.methods()?, (PyState(state.clone()), row_column(self.goal)));
        let answer = self.call_bot(move |py| {
            let bad_reply = |error: PyErr| {
                Fault::new(FaultKind::BadReply, clip(error.value(py).to_string().as_bytes()))
            };
            Ok(turn(methods.1.call1(py, arguments)?.bind(py)).map_err(bad_reply))
        });
        self.turns += 1;
        answer?
    }

    fn win(&mut self, won: bool) -> Result<(), Fault> {
        let methods = self.methods()?;
        if methods.2.is_some() {
            self.call_bot(move |py| {
                methods.2.as_ref().map(|win| win.call1(py, (won,))).transpose()
            })?;
        }
        Ok(())
    }
}
