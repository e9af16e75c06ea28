//! Trying a command on a few mazes, to tell its author what to fix.

use maze_mouse::{Ending, House, Kind, Maze, Motion, Style, standard_suite};

use super::config::Config;
use super::remote::{RunError, Runner};
use crate::bot::{Bot, BotCommand, KeptPlay, Stop, compare_with_fresh};

/// How many mazes one process is given.
const MAZES: usize = 5;

/// A bot written for mms asks about a side wall within this many actions.
const FIRST_ACTIONS: u32 = 4;

/// Why a bot does not pass. The messages are safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CheckError {
    /// The bot could not be run, so there is no verdict.
    #[error(transparent)]
    Run(#[from] RunError),
    /// It crashed, stalled, sent a forbidden command or went beyond a sandbox's cap.
    #[error("the run in {maze} failed: {message}")]
    Failed {
        /// The maze's name in the standard suite.
        maze: String,
        /// What went wrong.
        message: String,
    },
    /// Its play depends on its earlier runs.
    #[error(
        "in {maze} a kept process and a fresh one differ at motion {motion}; after `nextRun`, \
         forget the last run, and seed any random numbers anew"
    )]
    Remembers {
        /// The maze's name in the standard suite.
        maze: String,
        /// The first motion that differs, counted from 1.
        motion: usize,
    },
}

/// Whether `bot`, in its first few actions in a block maze, uses a command that only wall mazes have.
pub fn needs_walls(bot: &Bot<House>, config: &Config, stop: &Stop) -> bool {
    let Bot::Command(command) = bot else { return false };
    // A board is assumed to need walls: a trial could use up the only run that it will make.
    if command.port().is_some() {
        return true;
    }
    let maze = Style::Rooms.generate(Maze::MAX_BLOCK_SIDE, 0, 0).expect("the side is allowed");
    let config = Config { max_actions: Some(FIRST_ACTIONS), ..config.clone() };
    let report = Runner::new(command, &config, stop).run(&maze, maze.starts()[0]);
    report.is_ok_and(|it| it.outcome.ending == Ending::Forbidden)
}

/// Runs `bot` in a maze of the standard suite of `kind`. If it asks to be kept, it runs in several
/// more, and must move as fresh processes do. Gives whether it asked.
pub fn check(
    bot: &BotCommand,
    kind: Kind,
    config: &Config,
    stop: &Stop,
) -> Result<bool, CheckError> {
    let suite = standard_suite(kind);
    let mazes = suite.iter().step_by(suite.len() / MAZES);
    let comparison = compare_with_fresh(mazes, |(name, maze), pool| {
        let report =
            Runner { pool, ..Runner::new(bot, config, stop) }.run(maze, maze.starts()[0])?;
        let ending = report.outcome.ending;
        if !matches!(ending, Ending::Goal | Ending::Exit | Ending::Limit | Ending::Over) {
            let message = report.message.unwrap_or_default();
            return Err(CheckError::Failed { maze: name.clone(), message });
        }
        Ok(report.trace.motions.iter().collect::<Vec<Motion>>())
    })?;
    match comparison {
        KeptPlay::NotKept => Ok(false),
        KeptPlay::Same => Ok(true),
        KeptPlay::Differs { game: (name, _), fresh, kept } => {
            let same = fresh.iter().zip(&kept).take_while(|(fresh, kept)| fresh == kept).count();
            Err(CheckError::Remembers { maze: name.clone(), motion: same + 1 })
        }
    }
}
