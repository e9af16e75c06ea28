//! The native half of the Gymnasium environments.

use std::iter::zip;
use std::ops::Range;
use std::sync::Arc;

use maze_mouse::{Action, Routes};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::mazes::Mazes;
use super::observation::{Array, Observation, action, array};
use super::pool::{Mouse, Pool, PoolMaze, ResetOptions};
use crate::errors::reset_needed;

/// Fewer steps than this take less time than reacquiring the interpreter lock may.
const MIN_STEPS_TO_DETACH: usize = 256;
/// This many mice step before any is observed, which avoids store-forwarding stalls. The maps of
/// many more would not fit in the L1 cache.
const GROUP: usize = 16;

type Column<'py, T> = Bound<'py, PyArray1<T>>;
type Steps<'py> = (Array<'py>, Column<'py, f64>, Column<'py, bool>, Column<'py, bool>, Info<'py>);
type Info<'py> = Bound<'py, PyDict>;

/// Any number of mice, each in an episode of its own.
#[pyclass(module = "maze_arena._native")]
#[derive(Clone)]
pub(crate) struct MazeEnvs {
    pool: Arc<Pool>,
    mice: Vec<Mouse>,
    is_started: bool,
    observation: Observation,
    /// The number of mice, and then the shape of one observation.
    shape: Vec<usize>,
    /// The bytes in one observation.
    length: usize,
    // The latest results, of which Python gets copies.
    observations: Vec<u8>,
    rewards: Vec<f64>,
    terminated: Vec<bool>,
    truncated: Vec<bool>,
}

#[pymethods]
impl MazeEnvs {
    #[new]
    fn new(
        py: Python<'_>,
        mazes: &Mazes,
        seeds: Vec<u64>,
        observation: &str,
        max_actions: Option<u32>,
        max_episode_steps: Option<u32>,
    ) -> PyResult<Self> {
        let (observation, count): (Observation, _) = (observation.parse()?, seeds.len());
        py.detach(|| {
            let pool = Pool::new(mazes.0.named(), max_actions, max_episode_steps)?;
            let maps = pool.entries().iter().map(|entry| entry.prepared.maze().map());
            let shape = [vec![count], observation.shape(maps)].concat();
            Ok(Self {
                mice: seeds.iter().map(|&seed| Mouse::new(&pool, seed)).collect(),
                pool: Arc::new(pool),
                is_started: false,
                observation,
                observations: vec![0; shape.iter().product()],
                length: shape[1..].iter().product(),
                shape,
                rewards: vec![0.0; count],
                terminated: vec![false; count],
                truncated: vec![false; count],
            })
        })
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    /// The shape of one observation.
    #[getter]
    fn shape(&self) -> &[usize] {
        &self.shape[1..]
    }

    #[getter]
    fn maze_names(&self) -> Vec<&str> {
        self.pool.entries().iter().map(|entry| entry.name.as_str()).collect()
    }

    /// Resets each of the `mice`, given as a number and a seed, and observes them all.
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        mice: Vec<(usize, Option<u64>)>,
        maze: Option<i64>,
        start: Option<&str>,
    ) -> PyResult<Array<'py>> {
        let options = self.pool.reset_options(maze, start)?;
        if !self.is_started && mice.len() < self.mice.len() {
            return Err(reset_needed());
        }
        for (mouse, seed) in mice {
            self.mice[mouse].reset(&self.pool, seed, options);
        }
        self.is_started = true;
        self.observe(0..self.mice.len());
        Ok(array(py, &self.shape, &self.observations))
    }

    /// `Env.step`, for the only mouse.
    #[pyo3(signature = (number, /))]
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        number: i64,
    ) -> PyResult<(Array<'py>, f64, bool, bool, Info<'py>)> {
        let mouse = &mut self.mice[0];
        if mouse.is_over() {
            return Err(reset_needed());
        }
        let (reward, terminated, truncated) = mouse.step(action(number)?);
        self.observe(0..1);
        let observation = array(py, self.shape(), &self.observations);
        Ok((observation, reward, terminated, truncated, PyDict::new(py)))
    }

    /// `VectorEnv.step`. A mouse whose episode is over is reset instead.
    #[pyo3(signature = (numbers, /))]
    fn step_all<'py>(
        &mut self,
        py: Python<'py>,
        numbers: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<Steps<'py>> {
        if !self.is_started {
            return Err(reset_needed());
        }
        let actions = numbers.as_slice()?;
        check_actions(actions)?;
        if actions.len() < MIN_STEPS_TO_DETACH {
            self.advance(actions);
        } else {
            py.detach(|| self.advance(actions));
        }
        Ok((
            array(py, &self.shape, &self.observations),
            PyArray1::from_slice(py, &self.rewards),
            PyArray1::from_slice(py, &self.terminated),
            PyArray1::from_slice(py, &self.truncated),
            PyDict::new(py),
        ))
    }

    /// The map observation of one mouse, with no padding.
    fn map<'py>(&self, py: Python<'py>, mouse: usize) -> PyResult<Array<'py>> {
        let (mouse, entry) = self.started(mouse)?;
        let shape = Observation::Map.shape([entry.prepared.maze().map()]);
        let mut bytes = vec![0; shape.iter().product()];
        mouse.observe(Observation::Map, &shape, &mut bytes);
        Ok(array(py, &shape, &bytes))
    }

    /// The maze, the start, the moves so far and the fewest possible, of one mouse.
    fn progress(&self, mouse: usize) -> PyResult<(&str, Option<String>, u32, Option<u32>)> {
        let (Mouse { episode, start, .. }, PoolMaze { name, prepared, .. }) =
            self.started(mouse)?;
        let start_name = prepared.maze().name_of(*start).map(|name| name.to_string());
        Ok((name, start_name, episode.moves(), Routes::new(prepared.maze()).shortest(*start)))
    }
}

impl MazeEnvs {
    fn started(&self, mouse: usize) -> PyResult<(&Mouse, &PoolMaze)> {
        let mouse = self.is_started.then(|| &self.mice[mouse]).ok_or_else(reset_needed)?;
        Ok((mouse, &self.pool.entries()[mouse.maze]))
    }

    fn advance(&mut self, actions: &[i64]) {
        for first in (0..actions.len()).step_by(GROUP) {
            let group = first..actions.len().min(first + GROUP);
            let flags =
                zip(&mut self.terminated[group.clone()], &mut self.truncated[group.clone()]);
            let results = zip(&mut self.rewards[group.clone()], flags);
            for ((mouse, &action), (reward, (terminated, truncated))) in
                zip(&mut self.mice[group.clone()], &actions[group.clone()]).zip(results)
            {
                (*reward, *terminated, *truncated) = if mouse.is_over() {
                    mouse.reset(&self.pool, None, ResetOptions::default());
                    (0.0, false, false)
                } else {
                    mouse.step(Action::ALL[action as usize])
                };
            }
            self.observe(group);
        }
    }

    #[inline(always)]
    fn observe(&mut self, group: Range<usize>) {
        let (observation, shape, length) = (self.observation, &self.shape[1..], self.length);
        let mut rest = &mut self.observations[group.start * length..];
        for mouse in &self.mice[group] {
            let out = rest.split_off_mut(..length).expect("there is an observation for each mouse");
            mouse.observe(observation, shape, out);
        }
    }
}

/// Checks every number before any mouse moves.
fn check_actions(numbers: &[i64]) -> PyResult<()> {
    // Only 0, 1 and 2 fit in two bits along with their successors, and this loop vectorises.
    let bits = numbers.iter().fold(0, |bits, &number| bits | number | number.wrapping_add(1));
    if bits >> 2 == 0 { Ok(()) } else { numbers.iter().try_for_each(|&it| action(it).map(drop)) }
}
