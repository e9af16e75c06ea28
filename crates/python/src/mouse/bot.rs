//! A Python object as an explorer.

use std::sync::Arc;
use std::time::{Duration, Instant};

use maze_arena::bot::Clock;
use maze_arena::mouse::batch::Config;
use maze_arena::mouse::remote::Report;
use maze_mouse::{Action, Ending, Explorer, Kind, Maze, Pose, TracedRun, View};
use pyo3::prelude::*;

use super::observation::{self, Array, Observation, action, array};
use crate::dispatcher::{Dispatcher, Failure};

/// What a mouse knows before one action: no more than an outside bot could work out.
///
/// On a block maze it is not told its corner or its heading. Its map is turned so that it began in
/// the bottom left, and it has a pose on that map only if its first action is a turn.
#[pyclass(frozen, name = "View", module = "maze_arena")]
pub(crate) struct PyView(pub(super) View);

#[pymethods]
impl PyView {
    #[getter]
    fn wall_ahead(&self) -> bool {
        self.0.senses().wall_ahead
    }

    #[getter]
    fn wall_left(&self) -> Option<bool> {
        self.0.senses().wall_left
    }

    #[getter]
    fn wall_right(&self) -> Option<bool> {
        self.0.senses().wall_right
    }

    #[getter]
    fn bumped(&self) -> bool {
        self.0.bumped()
    }

    #[getter]
    fn kind(&self) -> &str {
        if self.0.map().kind() == Kind::Blocks { "blocks" } else { "walls" }
    }

    #[getter]
    fn size(&self) -> (u8, u8) {
        (self.0.map().width(), self.0.map().height())
    }

    #[getter]
    fn goals(&self) -> Vec<(u8, u8)> {
        self.0.map().goals().map(|goal| (goal.x, goal.y)).collect()
    }

    #[getter]
    fn pose(&self) -> Option<(u8, u8, u8)> {
        self.0.pose().map(|Pose { cell, heading }| (cell.x, cell.y, heading as u8))
    }

    #[getter]
    fn contest(&self) -> Option<String> {
        self.0.contest().map(ToString::to_string)
    }

    #[getter]
    fn runs(&self) -> u32 {
        self.0.progress().unwrap_or_default().runs
    }

    #[getter]
    fn is_running(&self) -> bool {
        self.0.progress().unwrap_or_default().is_running
    }

    #[getter]
    fn maze_time(&self) -> f64 {
        self.0.progress().unwrap_or_default().maze_time
    }

    /// The environment's observation of that name, or None if it needs a pose and there is none.
    #[pyo3(signature = (name = "window"))]
    fn observe<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Option<Array<'py>>> {
        let observation: Observation = name.parse()?;
        let shape = observation.shape([self.0.map()]);
        Ok(match observation {
            Observation::Sensors => Some(array(py, &shape, &observation::sensors(self.0.senses()))),
            Observation::Window => self.0.window().map(|window| array(py, &shape, &window)),
            Observation::Map => self.0.memory().map(|memory| {
                let mut bytes = vec![0; shape.iter().product()];
                observation::map(&memory, shape[1], &mut bytes);
                array(py, &shape, &bytes)
            }),
        })
    }
}

struct PyExplorer<'a, 'py> {
    dispatcher: &'a Dispatcher,
    /// Makes the function that chooses this run's actions.
    make: &'a Bound<'py, PyAny>,
    act: Option<Bound<'py, PyAny>>,
    clock: Clock,
    began: Instant,
    actions: u32,
    run_deadline: Instant,
    failure: Option<Failure>,
}

impl Explorer for PyExplorer<'_, '_> {
    fn act(&mut self, view: &View) -> Option<Action> {
        if Instant::now() > self.run_deadline {
            self.failure = Some(Failure::Timeout("the run took longer than `max_time`".to_owned()));
            return None;
        }
        let limit = self.clock.limit(self.began.elapsed(), self.actions);
        self.actions += 1;
        let answer = self.dispatcher.call_bot(self.make.py(), limit, || {
            let act = match &self.act {
                Some(act) => act,
                None => self.act.insert(self.make.call0()?),
            };
            let number: Option<i64> = act.call1((PyView(view.clone()),))?.extract()?;
            number.map(action).transpose()
        });
        answer.map_err(|failure| self.failure = Some(failure)).ok()?
    }
}

/// Makes one run, as one task, with the function that `make` returns.
pub(crate) fn explore(
    dispatcher: &Arc<Dispatcher>,
    make: &Arc<Py<PyAny>>,
    maze: &Maze,
    start: Pose,
    config: &Config,
) -> Report {
    let (make, shared_maze) = (Arc::clone(make), maze.clone());
    let (rules, clock, max_time) = (config.rules(), config.clock(), config.max_time);
    let report = dispatcher.call(move |py, dispatcher| {
        let mut explorer = PyExplorer {
            dispatcher,
            make: make.bind(py),
            act: None,
            clock,
            began: Instant::now(),
            actions: 0,
            run_deadline: Instant::now() + Duration::from(max_time),
            failure: None,
        };
        let (mut outcome, trace) = maze_mouse::explore(&shared_maze, start, rules, &mut explorer);
        let message;
        (outcome.ending, message) = match explorer.failure {
            Some(Failure::Exception(text)) => (Ending::Crash, Some(text)),
            Some(Failure::Timeout(text)) => (Ending::Timeout, Some(text)),
            None => (outcome.ending, None),
        };
        Report::new(outcome, trace, message)
    });
    // There is no report if the batch is stopping, and it then discards this placeholder.
    report.unwrap_or_else(|| {
        let (outcome, trace) = TracedRun::new(maze, start, rules).finish(Ending::Exit);
        Report::new(outcome, trace, None)
    })
}
