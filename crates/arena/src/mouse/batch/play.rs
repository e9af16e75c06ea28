//! Making one run of a batch.

use maze_mouse::{House, Maze, Pose, Routes, Rules};

use super::mazes::{Mazes, fingerprint};
use super::programme::{Programme, Settings, SettingsError, Stored};
use super::record::{RunRecord, RunRow, start_name};
use super::tally::Scoreboard;
use crate::batch::{self, Batch, Entrant, Error, Played, item_seed};
use crate::bot::{Bot, Stop};
use crate::mouse::remote::{self, Report, RunError};

/// One of the bots of a batch. The caller's own is a function that makes one run.
pub type Contender = batch::Contender<House, dyn Fn(&Maze, Pose, Rules) -> Report + Send + Sync>;

/// Every bot from every solvable start of every maze, ready for [`batch::run`].
pub struct Runs {
    programme: Programme,
    contenders: Vec<Contender>,
    mazes: Vec<(String, Maze)>,
    starts: Vec<Start>,
    limits: remote::Settings,
    unsolvable: Vec<(usize, usize)>,
}

struct Start {
    maze: usize,
    /// Among the solvable starts of its maze.
    index: u8,
    pose: Pose,
    shortest: u32,
    /// It depends on the maze's contents and not on its place, so a run repeats from its file alone.
    seed: u64,
}

impl Runs {
    /// Finds the shortest route from every start, and leaves out the starts that have none.
    pub fn new(
        contenders: Vec<Contender>,
        mazes: Mazes,
        settings: Settings,
    ) -> Result<Self, SettingsError> {
        let Mazes { named: mazes, source } = mazes;
        let (mut starts, mut unsolvable, mut checksum) = (Vec::new(), Vec::new(), 0);
        for (maze, (_, layout)) in mazes.iter().enumerate() {
            let (routes, fingerprint) = (Routes::new(layout), fingerprint(layout));
            checksum = item_seed(checksum, fingerprint);
            let solvable =
                layout.starts().iter().filter_map(|&it| Some((it, routes.shortest(it)?)));
            let before = starts.len();
            starts.extend(solvable.zip(0..).map(|((pose, shortest), index)| {
                let seed = item_seed(item_seed(settings.seed, fingerprint), index.into());
                Start { maze, index, pose, shortest, seed }
            }));
            let lost = layout.starts().len() - (starts.len() - before);
            unsolvable.extend((lost > 0).then_some((maze, lost)));
        }
        let programme = Programme::try_from(Stored {
            bots: contenders.iter().map(Entrant::from).collect(),
            source,
            mazes: mazes.len() as u64,
            maze_checksum: format!("{checksum:016x}"),
            starts: starts.len() as u64,
            unsolvable_starts: unsolvable.iter().map(|&(_, lost)| lost as u64).sum(),
            settings,
        })?;
        let limits = remote::Settings {
            rules: settings.rules,
            timeout: batch::timeout(settings.timeout)?,
            max_time: batch::timeout(settings.max_time)?,
            max_lines: settings.max_lines,
            keep_drawings: false,
        };
        Ok(Self { programme, contenders, mazes, starts, limits, unsolvable })
    }

    /// The name of each maze that has unsolvable starts, and how many.
    pub fn unsolvable(&self) -> impl Iterator<Item = (&str, usize)> {
        self.unsolvable.iter().map(|&(maze, starts)| (self.mazes[maze].0.as_str(), starts))
    }

    fn play(&self, index: u64, recorded: bool, stop: &Stop) -> Result<Played<Scoreboard>, Error> {
        let (start, bot) = self.programme.run(index);
        let start = &self.starts[start as usize];
        let (name, maze) = &self.mazes[start.maze];
        let Report { outcome, trace, message } = self.explore(bot, start, recorded, stop)?;
        let row = RunRow {
            index,
            bot: self.programme.roster.label(bot).to_owned(),
            maze: name.clone(),
            maze_index: start.maze as u64,
            start: start_name(maze, start.pose),
            start_index: start.index,
            shortest: Some(start.shortest),
            outcome,
            message,
        };
        let record = || Box::new(RunRecord { row: row.clone(), layout: maze.clone(), trace });
        let record = recorded.then(record);
        Ok((row, record))
    }

    fn explore(
        &self,
        bot: usize,
        start: &Start,
        recorded: bool,
        stop: &Stop,
    ) -> Result<Report, Error> {
        let (maze, rules) = (&self.mazes[start.maze].1, self.limits.rules);
        match &self.contenders[bot] {
            Contender::Bot(Bot::House(house)) => {
                let (outcome, trace) = house.explore(maze, start.pose, rules, start.seed);
                Ok(Report { outcome, trace, message: None })
            }
            Contender::Bot(Bot::Command(command)) => {
                let settings = remote::Settings { keep_drawings: recorded, ..self.limits };
                remote::run(command, maze, start.pose, &settings, stop).map_err(|error| match error
                {
                    RunError::Start(error) => error.into(),
                    RunError::Stopped => Error::Stopped,
                })
            }
            Contender::InProcess { play, .. } => Ok(play(maze, start.pose, rules)),
        }
    }
}

impl Batch for Runs {
    type Tally = Scoreboard;

    fn plan(&self) -> &Programme {
        &self.programme
    }

    fn worker(
        &self,
        recorded: bool,
        stop: &Stop,
    ) -> impl FnMut(u64) -> Result<Played<Scoreboard>, Error> {
        move |index| self.play(index, recorded, stop)
    }
}
