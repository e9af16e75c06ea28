//! A pool of mazes, and a mouse that draws its episodes from one.

use maze_mouse::{Action, Episode, Kind, Maze, Pose, PreparedMaze, Routes, Start};
use pyo3::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::mazes::footprint;
use super::observation::{self, Observation};
use crate::allocate::check_memory;
use crate::errors::invalid;
use crate::seeds::Seeds;

/// The default limit on an episode's actions, for each cell of its maze.
pub(crate) const ACTIONS_PER_CELL: u32 = 10;

/// The mazes of an environment, ready to be started without a search or an allocation.
pub(super) struct Pool {
    pub(super) mazes: Vec<PoolMaze>,
}

pub(super) struct PoolMaze {
    pub(super) name: String,
    pub(super) prepared: PreparedMaze,
    /// The starts that are not on a goal and can reach one, each with its fewest moves.
    starts: Vec<(Pose, u32)>,
    max_actions: u32,
}

/// What `reset` was told to use instead of a random draw.
#[derive(Clone, Copy, Default)]
pub(super) struct ResetOptions {
    maze: Option<usize>,
    start: Option<(Pose, u32)>,
}

/// One environment's state. The fields that a step uses come first.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Mouse {
    pub(super) episode: Episode,
    /// The actions left in the episode. Zero once it is over.
    actions_left: u32,
    pub(super) maze: usize,
    pub(super) start: Pose,
    pub(super) shortest: u32,
    pub(super) seeds: Seeds,
}

impl Pool {
    /// Prepares `mazes`. Episodes end at the lower of `max_actions` and `max_episode_steps`.
    pub(super) fn new(
        mazes: &[(String, Maze)],
        max_actions: Option<u32>,
        max_episode_steps: Option<u32>,
    ) -> PyResult<Self> {
        check_memory("the mazes", mazes.iter().map(|(_, maze)| footprint(maze)).sum())?;
        let entry = |(name, maze): &(String, Maze)| {
            let routes = Routes::new(maze);
            let playable =
                |&start: &Pose| Some((start, routes.shortest(start).filter(|&it| it > 0)?));
            let starts: Vec<_> = maze.starts().iter().filter_map(playable).collect();
            let max_actions = max_actions.unwrap_or(ACTIONS_PER_CELL * maze.map().area() as u32);
            (!starts.is_empty()).then(|| PoolMaze {
                name: name.clone(),
                prepared: PreparedMaze::new(maze),
                starts,
                max_actions: max_actions.min(max_episode_steps.unwrap_or(u32::MAX)),
            })
        };
        let mazes: Vec<_> = mazes.iter().filter_map(entry).collect();
        if mazes.is_empty() {
            return Err(invalid(
                "no maze has a start that is off the goal and leads to it; give other mazes",
            ));
        }
        Ok(Self { mazes })
    }

    /// The most actions in any episode.
    pub(super) fn max_actions(&self) -> u32 {
        self.mazes.iter().map(|entry| entry.max_actions).max().unwrap_or(0)
    }

    pub(super) fn reset_options(
        &self,
        maze: Option<i64>,
        start: Option<&str>,
    ) -> PyResult<ResetOptions> {
        let last = self.mazes.len() - 1;
        let maze = maze.map(|maze| {
            let index = usize::try_from(maze).ok().filter(|&index| index <= last);
            index.ok_or_else(|| invalid(format!("maze must be from 0 to {last}, not {maze}")))
        });
        let maze = maze.transpose()?.or((last == 0).then_some(0));
        let pose = |name: &str| {
            let maze = maze.ok_or_else(|| invalid("a start needs its maze; give both options"))?;
            let PoolMaze { prepared, starts, .. } = &self.mazes[maze];
            let start = name.parse::<Start>();
            let is_own = start.as_ref().is_ok_and(|&it| prepared.maze().start(it).is_ok());
            if prepared.maze().kind() == Kind::Walls && !is_own {
                return Err(invalid("a wall maze has only one start; leave the option out"));
            }
            let start = start.map_err(invalid)?;
            let pose = prepared.maze().start(start).map_err(invalid)?;
            let error = || invalid(format!("no route leads from {start} to a goal; use another"));
            starts.iter().copied().find(|&(it, _)| it == pose).ok_or_else(error)
        };
        Ok(ResetOptions { maze, start: start.map(pose).transpose()? })
    }
}

impl Mouse {
    /// A mouse that is yet to be [reset](Self::reset).
    pub(super) fn new(pool: &Pool) -> Self {
        let PoolMaze { prepared, starts, .. } = &pool.mazes[0];
        let ((start, shortest), seeds) = (starts[0], Seeds::default());
        Self {
            episode: Episode::new(prepared, start),
            actions_left: 0,
            maze: 0,
            start,
            shortest,
            seeds,
        }
    }

    #[inline(never)]
    pub(super) fn reset(&mut self, pool: &Pool, seed: Option<u64>, options: ResetOptions) {
        let mut random =
            Xoshiro256PlusPlus::seed_from_u64(seed.unwrap_or_else(|| self.seeds.draw()));
        let drawn = random.random_range(0..pool.mazes.len() as u32);
        self.maze = options.maze.unwrap_or(drawn as usize);
        let PoolMaze { prepared, starts, max_actions, .. } = &pool.mazes[self.maze];
        let drawn = starts.choose(&mut random).expect("every maze of a pool has a start");
        (self.start, self.shortest) = options.start.unwrap_or(*drawn);
        self.episode.restart(prepared, self.start);
        self.actions_left = *max_actions;
    }

    #[inline]
    pub(super) fn is_over(&self) -> bool {
        self.actions_left == 0
    }

    /// Takes `action`, and returns the reward, terminated and truncated. The caller must then make
    /// the mouse sense.
    #[inline(always)]
    pub(super) fn step(&mut self, action: Action) -> (f64, bool, bool) {
        let (terminated, truncated) = (self.episode.step_unsensed(action), self.actions_left == 1);
        self.actions_left = if terminated { 0 } else { self.actions_left - 1 };
        (-1.0, terminated, truncated)
    }

    /// Fills `out`, which has the `shape` of the `observation`.
    #[inline(always)]
    pub(super) fn observe(&self, observation: Observation, shape: &[usize], out: &mut [u8]) {
        match observation {
            Observation::Window => {
                self.episode.memory().window(out.try_into().expect("it has a window's shape"));
            }
            Observation::Sensors => {
                out.copy_from_slice(&observation::sensors(self.episode.senses()));
            }
            Observation::Map => observation::map(self.episode.memory(), shape[1], out),
        }
    }
}
