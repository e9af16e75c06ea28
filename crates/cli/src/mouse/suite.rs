//! The `--suite` option.

use maze_arena::bot::{Bot, Stop};
use maze_arena::mouse::batch::Config;
use maze_arena::mouse::check::needs_walls;
use maze_mouse::{House, Kind};

use crate::log::log;
use crate::text::printable;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum Suite {
    Blocks,
    Walls,
}

/// The kind of maze that `suite` names. Without one it is blocks, unless there is a contest or one
/// of `bots` needs walls.
pub(super) fn choose(
    suite: Option<Suite>,
    bots: &[Bot<House>],
    config: &Config,
    stop: &Stop,
) -> Kind {
    if let Some(suite) = suite {
        return if suite == Suite::Walls { Kind::Walls } else { Kind::Blocks };
    }
    if config.contest.is_some() {
        return Kind::Walls;
    }
    let Some(bot) = bots.iter().find(|bot| needs_walls(bot, config, stop)) else {
        return Kind::Blocks;
    };
    let name = printable(&bot.to_string());
    log(format_args!("{name} is written for wall mazes, so this is --suite walls."));
    Kind::Walls
}
