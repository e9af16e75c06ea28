//! One run of any kind of bot.

use std::sync::Arc;

use maze_mouse::{House, Maze, Pose};

use crate::batch::Error;
use crate::bot::{Bot, HouseBot, Pool, StartError, Stop};
use crate::mouse::config::Config;
use crate::mouse::remote::{Report, RunError, Runner};

impl HouseBot for House {
    /// Makes one run.
    type Function = Arc<dyn Fn(&Maze, Pose, &Config) -> Report + Send + Sync>;

    fn is_fixed(self) -> bool {
        matches!(
            self,
            Self::Random | Self::LeftWall | Self::RightWall | Self::DepthFirst | Self::FloodFill
        )
    }
}

/// As a [`Runner`], but for a house explorer or a function too.
pub(crate) struct Driver<'a> {
    pub(crate) bot: &'a Bot<House>,
    pub(crate) config: &'a Config,
    pub(crate) pool: Option<&'a Pool>,
    pub(crate) is_recorded: bool,
    pub(crate) stop: &'a Stop,
}

impl Driver<'_> {
    /// Runs from `start`, which has this `index` among the solvable starts of `maze`.
    pub(crate) fn run(
        &self,
        maze: &Maze,
        start: Pose,
        checksum: u64,
        index: u8,
    ) -> Result<Report, Error> {
        let Self { bot, config, pool, is_recorded, stop } = *self;
        let seed = config.run_seed(checksum, index);
        let errors = config.sensor_errors(seed);
        let misread = (!errors.is_empty()).then(|| maze.clone().with_sensor_errors(errors));
        let maze = misread.as_ref().unwrap_or(maze);
        match bot {
            Bot::House(house) => {
                let (outcome, trace) = house.explore(maze, start, config.rules(), seed);
                Ok(Report::new(outcome, trace, None))
            }
            Bot::Command(bot) => {
                let runner = Runner { bot, config, pool, is_recorded, stop };
                runner.run(maze, start).map_err(|error| match error {
                    RunError::Start(error) => error.into(),
                    RunError::Stopped => Error::Stopped,
                })
            }
            Bot::InProcess { name, play, .. } => {
                let play = play.as_ref().ok_or_else(|| StartError::only_recorded(name))?;
                Ok(play(maze, start, config))
            }
        }
    }
}
