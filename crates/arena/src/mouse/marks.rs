//! A start and goals that are given apart from a maze's file.

use std::str::FromStr;

use maze_mouse::{Cell, Kind, Maze, Pose, StartAt, StartError};
use serde::{Deserialize, Serialize};

use crate::batch::InvalidSetting;
use crate::bot::escape;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, clap::Args)]
#[serde(default)]
#[allow(missing_docs, reason = "clap would show it as the command's summary")]
pub struct Marks {
    /// Start only here: a block maze's corner and heading, like nw:e, or a wall maze's cell, like 0,0
    #[arg(long, value_parser = checked::<StartAt>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    /// A goal of a wall maze in place of its own, from 0,0 at the bottom left; repeat for more
    #[arg(long, value_name = "X,Y", value_parser = checked::<Cell>)]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub goal: Vec<String>,
}

/// Checks that `text` parses as a `T`, and keeps the text for headers and repeat commands.
fn checked<T: FromStr>(text: &str) -> Result<String, T::Err> {
    text.parse::<T>().map(|_| text.to_owned())
}

impl Marks {
    /// The options that give `start` and the goals of `maze` to a file that lacks them.
    pub fn flags(maze: &Maze, start: Pose) -> String {
        if let (Kind::Blocks, Some(corner)) = (maze.kind(), maze.name_of(start)) {
            return format!("--start {corner}");
        }
        let goals: String = maze.map().goals().map(|goal| format!(" --goal {goal}")).collect();
        format!("--start {}{goals}", start.cell)
    }

    /// `maze` with this start and these goals. An error calls it `name`.
    pub fn apply(&self, name: &str, maze: Maze) -> Result<Maze, InvalidSetting> {
        let invalid = |setting, cause: StartError| {
            InvalidSetting::new(format_args!(
                "`{setting}` for {}: {cause}",
                escape(name.as_bytes())
            ))
        };
        let goals: Result<Vec<Cell>, _> = self.goal.iter().map(|text| text.parse()).collect();
        let maze = goals.and_then(|it| maze.with_goals(&it)).map_err(|it| invalid("goal", it))?;
        let Some(start) = &self.start else { return Ok(maze) };
        start.parse().and_then(|start| maze.with_start(start)).map_err(|it| invalid("start", it))
    }
}
