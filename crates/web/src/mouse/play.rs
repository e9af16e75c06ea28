//! A person in a hidden maze.

use maze_arena::mouse::remote::Report;
use maze_mouse::{Action, MappingRun, Maze, Pose, Position, Routes, Rules, Run};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::map_view::MapView;
use super::snapshot::Snapshot;
use crate::error::{ApiError, Result};

pub(crate) struct HumanRun {
    pub(crate) maze_name: String,
    mapping: MappingRun,
    solvable: bool,
}

/// What a player can ask for.
#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Key {
    Quit,
    #[serde(untagged)]
    Act(#[ts(type = "'forward' | 'left' | 'right'")] Action),
}

/// All that the player knows. It is drawn from the seen map, so it cannot hold an unseen square.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PlayerView {
    maze_name: String,
    seen: MapView,
    #[ts(type = "Position")]
    position: Position,
    moves: f64,
    actions: u32,
    bumped: bool,
    over: bool,
    /// Told at the start, so that nobody searches in vain.
    solvable: bool,
}

impl HumanRun {
    pub(crate) fn new(maze_name: String, maze: &Maze, start: Pose) -> Self {
        let mapping = MappingRun::new(maze, start, Rules::UNLIMITED);
        Self { maze_name, mapping, solvable: Routes::new(maze).shortest(start).is_some() }
    }

    /// Acts on a key that was pressed after so many `actions`. One that is late or repeated is
    /// refused.
    pub(crate) fn press(&mut self, actions: u32, key: Key) -> Result<()> {
        if actions != self.run().actions() {
            return Err(ApiError::conflict("the mouse had moved already, perhaps in another tab"));
        }
        match key {
            Key::Quit => self.mapping.quit(),
            Key::Act(action) => _ = self.mapping.perform(action),
        }
        Ok(())
    }

    pub(crate) fn run(&self) -> &Run {
        self.mapping.run()
    }

    fn is_over(&self) -> bool {
        self.run().ending().is_some()
    }

    pub(crate) fn view(&self) -> PlayerView {
        PlayerView {
            maze_name: self.maze_name.clone(),
            seen: MapView::new(self.mapping.seen()),
            position: self.run().position(),
            moves: self.run().moves(),
            actions: self.run().actions(),
            bumped: self.mapping.bumped(),
            over: self.is_over(),
            solvable: self.solvable,
        }
    }

    /// The run with the whole of its maze, once there is nothing left to hide.
    pub(crate) fn reveal(&self) -> Result<Snapshot> {
        if !self.is_over() {
            return Err(ApiError::conflict("the maze is hidden until the game is over"));
        }
        let (outcome, trace) = self.mapping.clone().finish();
        let (maze_name, maze) = (self.maze_name.clone(), self.run().maze().clone());
        Ok(Snapshot::finished("You".to_owned(), maze_name, maze, Report::new(outcome, trace, None)))
    }
}
