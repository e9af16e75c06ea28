//! The bots, mazes and checked settings of a batch of runs.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use maze_mouse::{House, SensorErrors};
use serde::{Deserialize, Serialize};

use super::mazes::{Source, checksum};
use super::record::{RunRecord, RunRow};
use crate::batch::{InvalidSetting, MAX_BOTS, MAX_ITEMS, Plan, Roster, check_range, path_argument};
use crate::bot::{Bot, Fingerprint};
use crate::mouse::config::Config;

/// A batch's bots, mazes and settings. Runs go maze by maze, then start by start, then bot by bot.
#[derive(Clone, Serialize, Deserialize)]
pub struct RunPlan {
    pub(super) bots: Vec<Bot<House>>,
    pub(super) source: Source,
    pub(super) mazes: u64,
    /// Changes with the contents or the order of the mazes.
    pub(super) maze_checksum: String,
    /// The number of solvable starts.
    pub(super) starts: u64,
    pub(super) unsolvable_starts: u64,
    #[serde(flatten)]
    pub(super) config: Config,
    #[serde(skip)]
    pub(super) roster: OnceLock<Roster>,
}

impl RunPlan {
    /// The settings of its runs.
    pub fn config(&self) -> &Config {
        &self.config
    }

    pub(super) fn roster(&self) -> &Roster {
        self.roster.get_or_init(|| Roster::new(&self.bots))
    }

    /// The number of the start that run `index` is from, and of the bot that makes it.
    pub(super) fn run(&self, index: u64) -> (u64, usize) {
        (index / self.stride(), (index % self.stride()) as usize)
    }

    /// Which readings are wrong for any bot from the start of `record`.
    pub fn sensor_errors(&self, RunRecord { row, layout, .. }: &RunRecord) -> SensorErrors {
        self.config.sensor_errors(self.config.run_seed(checksum(layout), row.start_index))
    }

    /// The shell command that makes the run of `row` again, with no other bot or maze file.
    pub(super) fn repeat(&self, row: &RunRow) -> Option<String> {
        let (_, bot) = self.run(row.index);
        // A sequential test shuffles the mazes. Those of a suite all have the same number of starts.
        let start = row
            .maze_index
            .saturating_mul(self.starts / self.mazes.max(1))
            .saturating_add(row.start_index.into());
        let path = path_argument(&row.maze);
        let (mazes, only): (&[&str], _) = match self.source {
            Source::BlockSuite => (&["--suite", "blocks"], start),
            Source::WallSuite => (&["--suite", "walls"], start),
            Source::Files => (&[&path], row.start_index.into()),
            Source::FormerWallSuite | Source::Memory => return None,
        };
        self.config.repeat(mazes, &self.bots[bot], only)
    }
}

impl Plan for RunPlan {
    fn fingerprints(&self) -> BTreeMap<String, Fingerprint> {
        self.roster().fingerprints(&self.bots)
    }

    fn items(&self) -> u64 {
        self.starts * self.stride()
    }

    fn stride(&self) -> u64 {
        self.bots.len() as u64
    }

    fn validate(&self) -> Result<(), InvalidSetting> {
        check_range("the number of bots", self.bots.len(), 1..=MAX_BOTS)?;
        check_range("the number of starts", self.starts, 0..=MAX_ITEMS / self.stride())?;
        if self.config.sprt {
            check_range("with `sprt`, the number of bots", self.bots.len(), 2..=2)?;
        }
        self.config.validate()
    }
}
