//! The native half of the Gymnasium and PettingZoo environments.

use std::iter::zip;
use std::path::PathBuf;

use maze_arena::bot::{Bot, Pool};
use maze_arena::labyrinth::batch::{Config, GameRecord};
use maze_arena::record::Writer;
use maze_labyrinth::{Deal, Size, Turn};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::actions::ActionSpace;
use super::episode::{Episode, Role, Settings};
use super::game::PyGame;
use super::observation::{self, observations};
use super::opponent::OwnBot;
use super::values;
use crate::allocate::check_memory;
use crate::errors::{from_batch, invalid};
use crate::seeds::Seeds;
use crate::threads;

/// The fewest games for each thread. Stepping fewer takes less time than starting a thread.
const GAMES_PER_THREAD: usize = 256;

type Column<'py, T> = Bound<'py, PyArray1<T>>;
/// The mover's reward, terminated, truncated, the observer's seat, and every seat's reward.
type Outcomes<'py> =
    (Column<'py, f64>, Column<'py, bool>, Column<'py, bool>, Column<'py, i64>, Column<'py, f64>);
/// An environment's seeds, steps and `is_over`, and its episode's seed and actions.
type Saved = (Seeds, u32, bool, u64, Vec<i64>);

/// The Rust side of Python's `_labyrinth_games.Settings`.
#[derive(FromPyObject)]
pub(crate) struct PySettings<'py> {
    size: Bound<'py, PyAny>,
    goals: usize,
    names: Vec<String>,
    /// The opponent for each player, or `None` for an agent.
    roles: Vec<Option<Opponent>>,
    draws_seats: bool,
    treasure_reward: f64,
    max_steps: Option<u32>,
    threads: Option<usize>,
}

#[derive(FromPyObject)]
enum Opponent {
    /// A house name, or `NAME=COMMAND`.
    Text(String),
    Policy(usize),
    Python {
        make: Py<PyAny>,
    },
}

struct Env {
    episode: Episode,
    steps: u32,
    /// Whether [`LabyrinthEnvs::outcomes`] has reported the episode's end.
    is_over: bool,
    seeds: Seeds,
}

/// Any number of games. A step is `play`, then `play_policy` while a policy is due, then `outcomes`.
#[pyclass(module = "maze_arena._native")]
pub(crate) struct LabyrinthEnvs {
    envs: Vec<Env>,
    settings: Settings,
    size: Size,
    max_steps: Option<u32>,
    threads: usize,
    actions: ActionSpace,
    writer: Option<Writer<GameRecord>>,
}

#[pymethods]
impl LabyrinthEnvs {
    #[new]
    fn new(
        count: usize,
        given: PySettings<'_>,
        out: Option<PathBuf>,
        resume: bool,
    ) -> PyResult<Self> {
        let PySettings { goals, draws_seats, treasure_reward, max_steps, .. } = given;
        let size = values::size(&given.size)?;
        let mut own_bots = Vec::new();
        let role = |opponent| {
            own_bots.push(match opponent {
                None => return Ok(Role::Agent),
                Some(Opponent::Policy(number)) => return Ok(Role::Policy(number)),
                Some(Opponent::Python { make }) => OwnBot::Python(make),
                Some(Opponent::Text(text)) => match text.parse().map_err(invalid)? {
                    Bot::House(house) => return Ok(Role::House(house)),
                    mut bot => {
                        if let Bot::Command(command) = &mut bot {
                            Config::default().tell_limits(command);
                        }
                        OwnBot::Command(bot.into(), Pool::default())
                    }
                },
            });
            Ok(Role::Own(own_bots.len() - 1))
        };
        let roles: Vec<_> = given.roles.into_iter().map(role).collect::<PyResult<_>>()?;
        let deal = Deal::new(size, roles.len(), goals).map_err(invalid)?;
        let bytes = size_of::<Env>() + 512 + size.area() + 2 * goals + 128 * roles.len();
        check_memory("the environments", count * bytes)?;
        // Python bots are called on the caller's thread.
        let has_python = own_bots.iter().any(|bot| matches!(bot, OwnBot::Python(_)));
        let threads =
            if has_python { 1 } else { threads::count(count, GAMES_PER_THREAD, given.threads) };
        let players: Vec<_> = zip(given.names, roles).collect();
        let mut settings = Settings {
            deal,
            // Every seat is an agent until the first reset, so no slow house player moves yet.
            players: vec![(String::new(), Role::Agent); players.len()],
            own_bots,
            draws_seats,
            treasure_reward,
            plays_to_the_end: out.is_some(),
        };
        let envs = (0..count).map(|_| Env::new(&settings, 0, Seeds::default()));
        let envs = envs.map(|env| Env { is_over: true, ..env }).collect();
        settings.players = players;
        let writer = out.map(|path| Writer::open(&path, resume)).transpose().map_err(from_batch)?;
        Ok(Self {
            envs,
            settings,
            size,
            max_steps,
            threads,
            actions: ActionSpace::new(size),
            writer,
        })
    }

    /// The shape of the planes, and the number of actions.
    #[getter]
    fn shapes(&self) -> ([usize; 3], usize) {
        (observation::shape(self.size, self.settings.players.len()), ActionSpace::count(self.size))
    }

    fn seed(&mut self, envs: Vec<(usize, Seeds)>) {
        envs.into_iter().for_each(|(index, seeds)| self.envs[index].seeds = seeds);
    }

    /// Starts an episode in each of the `envs`, given as an index and the episode's seed.
    fn reset(&mut self, py: Python<'_>, envs: Vec<(usize, Option<u64>)>) {
        py.detach(|| {
            for (index, seed) in envs {
                self.envs[index].reset(&self.settings, seed);
            }
        });
    }

    /// Takes an agent's turn in each environment. One whose episode is over is reset instead.
    fn play(&mut self, py: Python<'_>, actions: PyReadonlyArray1<'_, i64>) -> PyResult<()> {
        let turns = self.turns(&actions)?;
        let share = threads::share(self.envs.len(), self.threads);
        let groups = zip(self.envs.chunks_mut(share), turns.chunks(share));
        py.detach(|| {
            threads::for_each(self.threads, groups, |(envs, turns)| {
                zip(envs, turns).for_each(|(env, &turn)| env.step(&self.settings, turn));
            });
        });
        Ok(())
    }

    /// The observations of the environments in which `policy` is to move, if there are any.
    fn observe_policy<'py>(
        &self,
        py: Python<'py>,
        policy: usize,
    ) -> PyResult<Option<Bound<'py, PyDict>>> {
        let due: Vec<_> = self.envs.iter().filter(|env| env.waits_for(policy)).collect();
        (!due.is_empty()).then(|| self.observe_each(py, due.len(), |index| due[index])).transpose()
    }

    /// For each environment where `policy` is to move: its index, the policy's seat, and whether
    /// this is that seat's first turn.
    fn policy_seats(&self, policy: usize) -> Vec<((usize, usize), bool)> {
        let due = self.envs.iter().enumerate().filter(|(_, env)| env.waits_for(policy));
        due.map(|(index, Env { episode, .. })| {
            ((index, episode.observer()), episode.game.round() == 1)
        })
        .collect()
    }

    /// Takes a turn in each environment where `policy` is to move.
    fn play_policy(
        &mut self,
        py: Python<'_>,
        policy: usize,
        actions: PyReadonlyArray1<'_, i64>,
    ) -> PyResult<()> {
        let turns = self.turns(&actions)?;
        let mut due: Vec<_> = self.envs.iter_mut().filter(|it| it.waits_for(policy)).collect();
        let threads = threads::count(due.len(), GAMES_PER_THREAD, Some(self.threads));
        let share = threads::share(due.len(), threads);
        let groups = zip(due.chunks_mut(share), turns.chunks(share));
        py.detach(|| {
            threads::for_each(threads, groups, |(envs, turns)| {
                for (env, &turn) in zip(envs, turns) {
                    env.episode.advance(&self.settings, Some(turn));
                }
            });
        });
        Ok(())
    }

    /// Ends a step, and records the games that it finished.
    fn outcomes<'py>(&mut self, py: Python<'py>) -> PyResult<Outcomes<'py>> {
        self.raise_failure()?;
        let mut columns = (vec![], vec![], vec![], vec![], vec![]);
        for Env { episode, steps, is_over, .. } in &mut self.envs {
            let (terminated, truncated) = (episode.due.is_none(), Some(*steps) == self.max_steps);
            if let Some(writer) = self.writer.as_mut().filter(|_| terminated && !*is_over) {
                writer.append(&episode.record(&self.settings)).map_err(from_batch)?;
            }
            *is_over = terminated || truncated;
            columns.0.push(episode.rewards[episode.mover]);
            columns.1.push(terminated);
            columns.2.push(truncated);
            columns.3.push(episode.observer() as i64);
            columns.4.extend_from_slice(&episode.rewards);
        }
        Ok((
            PyArray1::from_vec(py, columns.0),
            PyArray1::from_vec(py, columns.1),
            PyArray1::from_vec(py, columns.2),
            PyArray1::from_vec(py, columns.3),
            PyArray1::from_vec(py, columns.4),
        ))
    }

    /// What the agent of each environment sees.
    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.observe_each(py, self.envs.len(), |index| &self.envs[index])
    }

    /// What `seat` sees in the first environment.
    fn observe_seat<'py>(&self, py: Python<'py>, seat: usize) -> PyResult<Bound<'py, PyDict>> {
        let game = &self.envs[0].episode.game;
        observations(py, (self.size, game.seats()), None, 1, |_, mut out| {
            out.write_seat(game, seat);
        })
    }

    /// The first environment's round, and the seat and fault of each player ejected from it.
    fn progress(&self) -> (u32, Vec<(usize, String)>) {
        let game = &self.envs[0].episode.game;
        (game.round(), game.ejections().iter().map(|it| (it.seat, it.fault.to_string())).collect())
    }

    /// A copy of the game of one environment.
    fn game(&self, index: usize) -> PyGame {
        let episode = &self.envs[index].episode;
        PyGame::new(episode.start(&self.settings), &episode.turns)
    }

    fn save(&self) -> PyResult<Vec<Saved>> {
        let save = |Env { episode, steps, is_over, seeds }: &Env| {
            Ok((*seeds, *steps, *is_over, episode.seed, self.actions.numbers(&episode.turns)?))
        };
        self.envs.iter().map(save).collect()
    }

    /// Replays what `save` gave.
    fn restore(&mut self, saved: Vec<Saved>) -> PyResult<()> {
        for (env, (seeds, steps, is_over, seed, actions)) in zip(&mut self.envs, saved) {
            let turns: PyResult<Vec<_>> = actions.iter().map(|&it| self.actions.turn(it)).collect();
            *env =
                Env { episode: Episode::new(&self.settings, seed, &turns?), steps, is_over, seeds };
        }
        self.raise_failure()
    }

    /// Stops the processes of command opponents, and closes the record.
    fn close(&mut self) -> PyResult<()> {
        self.envs.iter_mut().for_each(|env| env.episode.drop_own_players());
        for bot in &mut self.settings.own_bots {
            if let OwnBot::Command(_, pool) = bot {
                *pool = Pool::default();
            }
        }
        self.writer.take().map_or(Ok(()), Writer::close).map_err(from_batch)
    }
}

impl LabyrinthEnvs {
    /// Raises the first failure of an opponent, and forgets the others.
    fn raise_failure(&mut self) -> PyResult<()> {
        let failures = self.envs.iter_mut().filter_map(|env| env.episode.failure.take());
        failures.reduce(|first, _| first).map_or(Ok(()), Err)
    }

    /// Checks every action before any is taken.
    fn turns(&self, actions: &PyReadonlyArray1<'_, i64>) -> PyResult<Vec<Turn>> {
        actions.as_slice()?.iter().map(|&action| self.actions.turn(action)).collect()
    }

    fn observe_each<'a, 'py>(
        &self,
        py: Python<'py>,
        count: usize,
        env: impl Fn(usize) -> &'a Env + Sync,
    ) -> PyResult<Bound<'py, PyDict>> {
        let kind = (self.size, self.settings.players.len());
        let threads = threads::count(count, GAMES_PER_THREAD, Some(self.threads));
        observations(py, kind, Some(count), threads, |index, mut out| {
            let episode = &env(index).episode;
            out.write_seat(&episode.game, episode.observer());
            // Allow the pass: the action is ignored, but an empty mask breaks a softmax.
            out.allow_pass();
        })
    }
}

impl Env {
    fn new(settings: &Settings, seed: u64, seeds: Seeds) -> Self {
        Self { episode: Episode::new(settings, seed, &[]), steps: 0, is_over: false, seeds }
    }

    fn reset(&mut self, settings: &Settings, seed: Option<u64>) {
        let seed = seed.unwrap_or_else(|| self.seeds.draw());
        *self = Self::new(settings, seed, self.seeds);
    }

    fn step(&mut self, settings: &Settings, turn: Turn) {
        if self.is_over {
            return self.reset(settings, None);
        }
        self.steps += 1;
        self.episode.rewards.fill(0.0);
        self.episode.advance(settings, Some(turn));
    }

    fn waits_for(&self, policy: usize) -> bool {
        self.episode.due.is_some_and(|(_, role)| role == Role::Policy(policy))
    }
}
