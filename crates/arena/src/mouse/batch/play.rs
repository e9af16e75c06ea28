//! Making one run of a batch.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use maze_mouse::contest::{Contest, Route};
use maze_mouse::{House, Kind, Maze, Pose, Reading, Routes};
use serde::{Deserialize, Serialize};

use super::driver::Driver;
use super::mazes::{Mazes, checksum};
use super::plan::RunPlan;
use super::record::{RunRecord, RunRow};
use super::tally::Scoreboard;
use crate::batch::{Batch, Error, InvalidSetting, Options, Plan, Played, item_seed};
use crate::bot::{Bot, Pool, Stop, escape};
use crate::mouse::config::Config;
use crate::mouse::remote::Report;
use crate::parallel::map_in_parallel;

/// Every bot from every solvable start of every maze, ready for [`run`](crate::batch::run).
pub struct Runs {
    plan: RunPlan,
    mazes: BTreeMap<usize, (String, Maze)>,
    starts: BTreeMap<u64, Start>,
    unsolvable: Vec<(usize, usize)>,
    /// The kept processes of each bot.
    pools: Vec<Pool>,
}

/// Some runs of a batch, with only the mazes that they need, for another process to make.
#[derive(Serialize, Deserialize)]
pub struct RunSlice {
    plan: RunPlan,
    mazes: BTreeMap<usize, (String, Maze)>,
    starts: BTreeMap<u64, Start>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Start {
    maze: usize,
    /// Its index among the solvable starts of its maze.
    index: u8,
    pose: Pose,
    shortest: u32,
    checksum: u64,
}

impl Runs {
    /// Finds the shortest route from every start, and leaves out the starts that have none.
    /// `options` decide the seed.
    pub fn new(
        bots: Vec<Bot<House>>,
        mazes: Mazes,
        config: Config,
        options: &Options,
    ) -> Result<Self, InvalidSetting> {
        options.check_whole(config.sprt)?;
        config.validate()?;
        let (seed, contest) =
            (options.choose_seed(options.resumed_settings().as_ref()), config.rules().contest);
        let config = Config { seed, contest, robot: None, ..config };
        let Mazes { named: mazes, source } = mazes.with_marks(&config.marks)?;
        if contest.is_some()
            && let Some((name, _)) = mazes.iter().find(|(_, maze)| maze.kind() == Kind::Blocks)
        {
            let name = escape(name.as_bytes());
            return Err(InvalidSetting::new(format!(
                "{name} is a block maze; a `contest` needs wall mazes"
            )));
        }
        let is_nowhere = |it: &&Reading| {
            !mazes
                .iter()
                .any(|(_, maze)| maze.map().contains(it.cell) && maze.map().contains(it.from))
        };
        if let Some(reading) = config.plant.iter().find(is_nowhere) {
            let cause = format!("`plant` {reading} is outside every maze; cells count from 0,0");
            return Err(InvalidSetting::new(cause));
        }
        let (mut starts, mut unsolvable, mut combined) = (Vec::new(), Vec::new(), 0);
        let solved = map_in_parallel(&mazes, options.threads, |(_, layout)| {
            let routes = Routes::new(layout);
            let solvable =
                layout.starts().iter().filter_map(|&it| Some((it, routes.shortest(it)?)));
            // A contest's run has to leave the start, even if that is a goal.
            let has_run = |it: Contest| Route::fastest(layout, &it.robot).is_some();
            let solvable = solvable.filter(|&(_, moves)| moves > 0 || contest.is_none_or(has_run));
            (checksum(layout), solvable.collect::<Vec<_>>())
        });
        for (maze, (checksum, solvable)) in solved.into_iter().enumerate() {
            combined = item_seed(combined, checksum);
            let lost = mazes[maze].1.starts().len() - solvable.len();
            unsolvable.extend((lost > 0).then_some((maze, lost)));
            let start = |((pose, shortest), index)| Start { maze, index, pose, shortest, checksum };
            starts.extend(solvable.into_iter().zip(0..).map(start));
        }
        if config.sprt {
            // The mazes are shuffled, since they come sorted by kind and a test may stop early.
            starts.sort_by_key(|start| item_seed(config.seed, start.checksum));
        }
        let plan = RunPlan {
            bots,
            source,
            mazes: mazes.len() as u64,
            maze_checksum: format!("{combined:016x}"),
            starts: starts.len() as u64,
            unsolvable_starts: unsolvable.iter().map(|&(_, lost)| lost as u64).sum(),
            config,
            roster: OnceLock::new(),
        };
        plan.validate()?;
        let pools = plan.bots.iter().map(|_| Pool::default()).collect();
        let (mazes, starts) = ((0..).zip(mazes).collect(), (0..).zip(starts).collect());
        Ok(Self { plan, mazes, starts, unsolvable, pools })
    }

    /// The runs with these `indices`.
    pub fn slice(&self, indices: Range<u64>) -> RunSlice {
        let stride = self.plan.stride();
        let starts = self.starts.range(indices.start / stride..indices.end.div_ceil(stride));
        let mut slice =
            RunSlice { plan: self.plan.clone(), mazes: BTreeMap::new(), starts: BTreeMap::new() };
        for (&number, &start) in starts {
            slice.mazes.entry(start.maze).or_insert_with(|| self.mazes[&start.maze].clone());
            slice.starts.insert(number, start);
        }
        slice
    }

    /// A batch that can make only the runs of `slice`. Its `bots` are given again, since a function
    /// cannot be sent.
    pub fn from_slice(bots: Vec<Bot<House>>, RunSlice { plan, mazes, starts }: RunSlice) -> Self {
        let pools = bots.iter().map(|_| Pool::default()).collect();
        Self { plan: RunPlan { bots, ..plan }, mazes, starts, unsolvable: Vec::new(), pools }
    }

    /// Each maze with its name, and with the start and goals that it is run with.
    pub fn mazes(&self) -> impl Iterator<Item = &(String, Maze)> {
        self.mazes.values()
    }

    /// The name of each maze that has unsolvable starts, and how many.
    pub fn unsolvable(&self) -> impl Iterator<Item = (&str, usize)> {
        self.unsolvable.iter().map(|&(maze, starts)| (self.mazes[&maze].0.as_str(), starts))
    }

    fn play(&self, index: u64, recorded: bool, stop: &Stop) -> Result<Played<Scoreboard>, Error> {
        let (start, bot) = self.plan.run(index);
        let start = &self.starts[&start];
        let (name, maze) = &self.mazes[&start.maze];
        let (config, pool) = (&self.plan.config, Some(&self.pools[bot]));
        let driver =
            Driver { bot: &self.plan.bots[bot], config, pool, is_recorded: recorded, stop };
        let Report { outcome, trace, message, stderr, replies } =
            driver.run(maze, start.pose, start.checksum, start.index)?.naming_misreads();
        let is_unmet = |plant: &Reading| trace.misreads.iter().all(|it| it.reading != *plant);
        let row = RunRow {
            index,
            bot: self.plan.roster().label(bot).to_owned(),
            maze: name.clone(),
            maze_index: start.maze as u64,
            start_index: start.index,
            unmet_plants: config.plant.iter().copied().filter(is_unmet).collect(),
            message,
            ..RunRow::new(maze, start.checksum, Some(start.shortest), outcome, &trace)
        };
        let record = || {
            Box::new(RunRecord { row: row.clone(), layout: maze.clone(), trace, stderr, replies })
        };
        let record = recorded.then(record);
        Ok((row, record))
    }
}

impl Batch for Runs {
    type Tally = Scoreboard;

    fn plan(&self) -> &RunPlan {
        &self.plan
    }

    fn worker(
        &self,
        recorded: bool,
        stop: &Stop,
    ) -> impl FnMut(u64) -> Result<Played<Scoreboard>, Error> {
        move |index| self.play(index, recorded, stop)
    }
}
