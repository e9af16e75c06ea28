//! The native half of the Gymnasium environments.

use std::iter::zip;
use std::sync::Arc;

use maze_mouse::{Action, Maze, Memory};
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1, PyUntypedArrayMethods};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::mazes::{Mazes, footprint};
use super::observation::{Array, Observation, action, array};
use super::pool::{Mouse, Pool, PoolMaze, ResetOptions};
use crate::allocate::{check_memory, empty};
use crate::errors::{invalid, reset_needed};
use crate::seeds::Seeds;
use crate::threads;

/// Below this many steps, keep the interpreter lock: taking it back may cost more.
const MIN_STEPS_TO_DETACH: usize = 256;
/// This many mice step before any is observed, which avoids store-forwarding stalls. The maps of
/// many more would not fit in the L1 cache.
const GROUP: usize = 32;
/// How many mice a thread takes at a time.
const PART: usize = 1024;
/// The fewest mice for each thread. Stepping fewer takes less time than starting a thread.
const MICE_PER_THREAD: usize = 4096;

type Column<'py, T> = Bound<'py, PyArray1<T>>;
/// The observations, the rewards, terminated and truncated.
type Arrays<'py> = (Array<'py>, Column<'py, f64>, Column<'py, bool>, Column<'py, bool>);
type Slices<'a> = (&'a mut [u8], &'a mut [f64], &'a mut [bool], &'a mut [bool]);

/// Any number of mice, each in an episode of its own.
#[pyclass(module = "maze_arena._native")]
#[derive(Clone)]
pub(crate) struct MazeEnvs {
    pool: Arc<Pool>,
    mice: Vec<Mouse>,
    is_started: bool,
    threads: usize,
    observation: Observation,
    /// The number of mice, and then the shape of one observation.
    shape: Vec<usize>,
    /// The shape of a map that fits every maze.
    map_shape: Vec<usize>,
    /// Room for one observation.
    scratch: Vec<u8>,
}

#[pymethods]
impl MazeEnvs {
    #[new]
    fn new(
        py: Python<'_>,
        mazes: &Mazes,
        count: usize,
        observation: &str,
        max_actions: Option<u32>,
        max_episode_steps: Option<u32>,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let observation: Observation = observation.parse()?;
        py.detach(|| {
            let pool = Pool::new(mazes.0.named(), max_actions, max_episode_steps)?;
            let mazes = || pool.mazes.iter().map(|entry| entry.prepared.maze());
            // Allow twice the size if the mazes differ, since a buffer may double as it grows.
            let (least, most) = (mazes().map(footprint).min(), mazes().map(footprint).max());
            let bytes = most.unwrap_or(0) << u8::from(least < most);
            check_memory("the environments", count * bytes)?;
            let shape = observation.shape(mazes().map(Maze::map));
            Ok(Self {
                mice: vec![Mouse::new(&pool); count],
                is_started: false,
                threads: threads::count(count, MICE_PER_THREAD, threads),
                observation,
                scratch: vec![0; shape.iter().product()],
                shape: [vec![count], shape].concat(),
                map_shape: Observation::Map.shape(mazes().map(Maze::map)),
                pool: Arc::new(pool),
            })
        })
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    #[getter]
    fn shape(&self) -> &[usize] {
        &self.shape[1..]
    }

    #[getter]
    fn maze_names(&self) -> Vec<&str> {
        self.pool.mazes.iter().map(|entry| entry.name.as_str()).collect()
    }

    #[getter]
    fn max_actions(&self) -> u32 {
        self.pool.max_actions()
    }

    fn seed(&mut self, mice: Vec<(usize, Seeds)>) {
        mice.into_iter().for_each(|(mouse, seeds)| self.mice[mouse].seeds = seeds);
    }

    /// Resets each of the `mice`, given as a number and the episode's seed, and observes them all.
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
        let observations = empty(py, &self.shape)?;
        observe(
            &self.mice,
            self.observation,
            self.shape(),
            observations.readwrite().as_slice_mut()?,
        );
        Ok(observations)
    }

    /// `Env.step`, for the only mouse.
    #[pyo3(signature = (number, /))]
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        number: i64,
    ) -> PyResult<(Array<'py>, f64, bool, bool, Bound<'py, PyDict>)> {
        let mouse = &mut self.mice[0];
        if mouse.is_over() {
            return Err(reset_needed());
        }
        let (reward, terminated, truncated) = mouse.step(action(number)?);
        mouse.episode.sense();
        mouse.observe(self.observation, &self.shape[1..], &mut self.scratch);
        let info = PyDict::new(py);
        if mouse.is_over() {
            info.set_item(intern!(py, "moves"), mouse.episode.moves())?;
            info.set_item(intern!(py, "shortest"), mouse.shortest)?;
        }
        Ok((array(py, self.shape(), &self.scratch), reward, terminated, truncated, info))
    }

    /// `VectorEnv.step`, into `out` or new arrays. A mouse whose episode is over is reset instead.
    #[pyo3(signature = (numbers, out, /))]
    fn step_all<'py>(
        &mut self,
        py: Python<'py>,
        numbers: PyReadonlyArray1<'py, i64>,
        out: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<(Arrays<'py>, Bound<'py, PyDict>)> {
        if !self.is_started {
            return Err(reset_needed());
        }
        let actions = numbers.as_slice()?;
        check_actions(actions)?;
        let (shape, count) = (self.shape.as_slice(), [self.mice.len()]);
        let unfit = || {
            invalid(format!(
                "out must be four separate, contiguous and writable arrays: uint8 of shape \
                 {shape:?}, and float64, bool and bool of shape {count:?}"
            ))
        };
        let arrays: Arrays<'py> = match out {
            Some(out) => out.extract().map_err(|_| unfit())?,
            None => {
                let flags = || PyArray1::zeros(py, count, false);
                (empty(py, shape)?, PyArray1::zeros(py, count, false), flags(), flags())
            }
        };
        let (a, b, c, d) = &arrays;
        let fits = a.shape() == shape && [b.shape(), c.shape(), d.shape()] == [count; 3];
        let borrowed = (a.try_readwrite(), b.try_readwrite(), c.try_readwrite(), d.try_readwrite());
        let (Ok(mut a), Ok(mut b), Ok(mut c), Ok(mut d)) = borrowed else { return Err(unfit()) };
        let fits = fits && a.is_c_contiguous();
        let slices = (a.as_slice_mut(), b.as_slice_mut(), c.as_slice_mut(), d.as_slice_mut());
        let (true, (Ok(a), Ok(b), Ok(c), Ok(d))) = (fits, slices) else { return Err(unfit()) };
        if actions.len() < MIN_STEPS_TO_DETACH {
            self.advance(actions, (a, b, c, d));
        } else {
            py.detach(|| self.advance(actions, (a, b, c, d)));
        }
        let info = self.info(py, c, d)?;
        Ok((arrays, info))
    }

    /// The map observation of one mouse, padded to fit every maze or not at all.
    fn map<'py>(&self, py: Python<'py>, mouse: usize, is_padded: bool) -> PyResult<Array<'py>> {
        let (mouse, entry) = self.started(mouse)?;
        let own_shape = Observation::Map.shape([entry.prepared.maze().map()]);
        let shape = if is_padded { &self.map_shape } else { &own_shape };
        let mut bytes = vec![0; shape.iter().product()];
        mouse.observe(Observation::Map, shape, &mut bytes);
        Ok(array(py, shape, &bytes))
    }

    /// The maze, the start, the moves so far and the fewest possible, of one mouse.
    fn progress(&self, mouse: usize) -> PyResult<(&str, Option<String>, u32, u32)> {
        let (Mouse { episode, start, shortest, .. }, PoolMaze { name, prepared, .. }) =
            self.started(mouse)?;
        let start_name = prepared.maze().name_of(*start).map(|name| name.to_string());
        Ok((name, start_name, episode.moves(), *shortest))
    }
}

impl MazeEnvs {
    fn started(&self, mouse: usize) -> PyResult<(&Mouse, &PoolMaze)> {
        let mouse = self.is_started.then(|| &self.mice[mouse]).ok_or_else(reset_needed)?;
        Ok((mouse, &self.pool.mazes[mouse.maze]))
    }

    /// The moves and the shortest route of each episode that has just ended, with Gymnasium's masks.
    fn info<'py>(
        &self,
        py: Python<'py>,
        terminated: &[bool],
        truncated: &[bool],
    ) -> PyResult<Bound<'py, PyDict>> {
        let (info, flags) = (PyDict::new(py), zip(terminated, truncated).map(|(a, b)| a | b));
        // Unlike `any`, this loop vectorises.
        if !flags.clone().fold(false, |any, is_over| any | is_over) {
            return Ok(info);
        }
        let is_over: Vec<bool> = flags.collect();
        let (mut moves, mut shortest) = (vec![0_i64; is_over.len()], vec![0_i64; is_over.len()]);
        for (index, mouse) in self.mice.iter().enumerate().filter(|&(index, _)| is_over[index]) {
            (moves[index], shortest[index]) = (mouse.episode.moves().into(), mouse.shortest.into());
        }
        info.set_item(intern!(py, "moves"), PyArray1::from_vec(py, moves))?;
        info.set_item(intern!(py, "_moves"), PyArray1::from_slice(py, &is_over))?;
        info.set_item(intern!(py, "shortest"), PyArray1::from_vec(py, shortest))?;
        info.set_item(intern!(py, "_shortest"), PyArray1::from_vec(py, is_over))?;
        Ok(info)
    }

    fn advance(&mut self, actions: &[i64], out: Slices<'_>) {
        let (pool, observation, shape) = (&*self.pool, self.observation, &self.shape[1..]);
        let length = self.scratch.len();
        let (observations, rewards, terminated, truncated) = out;
        let inputs = zip(self.mice.chunks_mut(PART), actions.chunks(PART));
        let flags = zip(terminated.chunks_mut(PART), truncated.chunks_mut(PART));
        let outputs =
            zip(zip(observations.chunks_mut(PART * length), rewards.chunks_mut(PART)), flags);
        threads::for_each(self.threads, zip(inputs, outputs), |((mice, actions), outputs)| {
            let ((observations, rewards), (terminated, truncated)) = outputs;
            for first in (0..actions.len()).step_by(GROUP) {
                let group = first..actions.len().min(first + GROUP);
                let mice = &mut mice[group.clone()];
                let flags = zip(&mut terminated[group.clone()], &mut truncated[group.clone()]);
                let results = zip(&mut rewards[group.clone()], flags);
                for ((mouse, &action), (reward, (terminated, truncated))) in
                    zip(&mut *mice, &actions[group]).zip(results)
                {
                    (*reward, *terminated, *truncated) = if mouse.is_over() {
                        mouse.reset(pool, None, ResetOptions::default());
                        (0.0, false, false)
                    } else {
                        mouse.step(Action::ALL[action as usize])
                    };
                }
                mice.iter_mut().for_each(|mouse| mouse.episode.sense());
                observe(mice, observation, shape, &mut observations[first * length..]);
            }
        });
    }
}

/// Writes each mouse's `observation`, which has that `shape`, from the start of `out`.
#[inline(always)]
fn observe(mice: &[Mouse], observation: Observation, shape: &[usize], out: &mut [u8]) {
    if observation == Observation::Window {
        let memories = mice.iter().map(|mouse| mouse.episode.memory());
        return Memory::windows(memories, out.as_chunks_mut().0);
    }
    for (mouse, out) in zip(mice, out.chunks_exact_mut(shape.iter().product())) {
        mouse.observe(observation, shape, out);
    }
}

/// Checks every number before any mouse moves.
fn check_actions(numbers: &[i64]) -> PyResult<()> {
    // `n | (n + 1)` fits in two bits only for 0, 1 and 2, and this loop vectorises.
    let bits = numbers.iter().fold(0, |bits, &number| bits | number | number.wrapping_add(1));
    if bits >> 2 == 0 { Ok(()) } else { numbers.iter().try_for_each(|&it| action(it).map(drop)) }
}
