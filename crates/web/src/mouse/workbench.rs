//! A maze that the user edits, and runs bots in.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::mem;

use maze_mouse::{
    Cell, Format, Heading, Kind, Maze, Pose, Position, Reading, Routes, SensorErrors, Square,
    StartAt,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::map_view::{MapView, route};
use crate::error::{ApiError, Result};

const MAX_UNDO: usize = 1000;

pub(crate) struct Workbench {
    pub(crate) name: String,
    pub(crate) maze: Maze,
    pub(crate) start: Pose,
    /// The maze and the start before each edit, the latest last.
    earlier: VecDeque<(Maze, Pose)>,
}

/// A change to the maze. x and y are in half-cells from the south-west.
#[derive(Clone, Copy, Deserialize, TS)]
#[serde(tag = "change", rename_all = "lowercase")]
pub(crate) enum Edit {
    /// Adds or removes a wall, or a block.
    Obstacle {
        x: u8,
        y: u8,
        present: bool,
    },
    Goal {
        x: u8,
        y: u8,
        present: bool,
    },
    /// In a block maze, choosing the same corner again turns the mouse.
    Start {
        x: u8,
        y: u8,
    },
    /// Makes a wall or a square read wrong in the first stay on each side of it, or right again.
    Misread {
        x: u8,
        y: u8,
    },
    /// Removes every obstacle inside the border, and every planted reading.
    Clear,
    Undo,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct WorkbenchView {
    name: String,
    maze: MapView,
    #[ts(type = "Position")]
    start: Position,
    shortest: Option<u32>,
    #[ts(type = "Position[]")]
    route: Vec<Position>,
    /// The x and y of each wall or square that has a planted reading.
    planted: BTreeSet<(u8, u8)>,
    /// The chance of a wrong reading in the run that the maze came from.
    misread: f64,
    can_undo: bool,
    /// Each format that can hold the maze, and whether it keeps the start and the goals too.
    formats: Vec<(&'static str, bool)>,
}

impl Workbench {
    pub(crate) fn new(name: String, maze: Maze, start: Pose) -> Self {
        // The seed stays, so that a bot which is run again meets the same errors.
        let mut errors = maze.sensor_errors().clone();
        if errors.chance == 0.0 {
            errors.seed = rand::random();
        }
        Self { name, maze: maze.with_sensor_errors(errors), start, earlier: VecDeque::new() }
    }

    /// How many edits can be undone.
    pub(crate) fn edits(&self) -> usize {
        self.earlier.len()
    }

    /// Makes `edit`, unless the result would not be a maze.
    pub(crate) fn edit(&mut self, edit: Edit) -> Result<()> {
        let cell = |x, y| Cell::new(x / 2, y / 2);
        let mut errors = self.maze.sensor_errors().clone();
        let (maze, start) = match edit {
            Edit::Obstacle { x, y, present } => {
                self.with_obstacles(|at| (at == (x, y)).then_some(present))?
            }
            Edit::Goal { x, y, present } => (self.with_goal(cell(x, y), present)?, self.start),
            Edit::Start { x, y } => self.with_start(cell(x, y))?,
            Edit::Misread { x, y } => {
                self.toggle_planted(&mut errors.planted, (x, y));
                (self.maze.clone(), self.start)
            }
            Edit::Clear => {
                errors.planted.clear();
                self.with_obstacles(|_| Some(false))?
            }
            Edit::Undo => {
                if let Some(earlier) = self.earlier.pop_back() {
                    (self.maze, self.start) = earlier;
                }
                return Ok(());
            }
        };
        if (&maze, start, &errors) != (&self.maze, self.start, self.maze.sensor_errors()) {
            self.earlier.push_back((
                mem::replace(&mut self.maze, maze.with_sensor_errors(errors)),
                mem::replace(&mut self.start, start),
            ));
            self.earlier.drain(..self.earlier.len().saturating_sub(MAX_UNDO));
        }
        Ok(())
    }

    fn toggle_planted(&self, planted: &mut HashSet<Reading>, place: (u8, u8)) {
        let map = self.maze.map();
        let is_there = |reading: &Reading| reading.place(map) == place;
        if planted.extract_if(is_there).count() == 0 {
            let sides = |cell| Heading::ALL.map(|side| Reading::first(cell, side));
            planted.extend(map.cells().flat_map(sides).filter(is_there));
        }
    }

    /// `change` says whether an obstacle stands at an x and y inside the border, if that changes.
    fn with_obstacles(&self, change: impl Fn((u8, u8)) -> Option<bool>) -> Result<(Maze, Pose)> {
        let map = self.maze.map();
        let between = |one: Cell, other: Cell| (one.x + other.x + 1, one.y + other.y + 1);
        let has_block =
            |cell| change(between(cell, cell)).unwrap_or(map.at(cell) == Square::Blocked);
        let has_wall = |cell: Cell, side| {
            let beyond = cell.towards(side);
            !map.contains(beyond)
                || change(between(cell, beyond))
                    .unwrap_or(map.beside(cell, side) == Square::Blocked)
        };
        let walls = |cell| {
            Heading::ALL.map(|side| u8::from(has_wall(cell, side)) << side as u8).iter().sum()
        };
        let goals: Vec<_> = map.goals().collect();
        let maze = match map.kind() {
            Kind::Blocks => Maze::of_blocks(map.width(), has_block),
            Kind::Walls => {
                Maze::of_walls((map.width(), map.height()), walls, self.start.cell, &goals)
            }
        };
        let maze = maze.map_err(ApiError::invalid)?;
        let start = if maze.starts().contains(&self.start) { self.start } else { maze.starts()[0] };
        Ok((maze, start))
    }

    fn with_goal(&self, cell: Cell, present: bool) -> Result<Maze> {
        let others = self.maze.map().goals().filter(|&goal| goal != cell);
        let goals: Vec<_> = others.chain(present.then_some(cell)).collect();
        if goals.is_empty() {
            return Err(ApiError::invalid("a maze needs a goal; add another first"));
        }
        self.maze.clone().with_goals(&goals).map_err(ApiError::invalid)
    }

    fn with_start(&self, cell: Cell) -> Result<(Maze, Pose)> {
        let mut maze = self.maze.clone();
        if maze.kind() == Kind::Walls {
            maze = maze.with_start(StartAt::Cell(cell)).map_err(ApiError::invalid)?;
        }
        let turned =
            Pose { cell, heading: self.start.heading.turned(u8::from(cell == self.start.cell)) };
        let start = maze
            .starts()
            .iter()
            .filter(|start| start.cell == cell)
            .max_by_key(|&&start| start == turned);
        let advice =
            "a block maze starts in a corner that is open, like the two squares next to it";
        let start = *start.ok_or_else(|| ApiError::invalid(advice))?;
        Ok((maze, start))
    }

    pub(crate) fn view(&self) -> WorkbenchView {
        let routes = Routes::new(&self.maze);
        let holds = |format: Format| {
            let read = Maze::parse(self.maze.to_bytes(format).ok()?);
            Some((format.name(), read.is_ok_and(|read| read == self.maze)))
        };
        let SensorErrors { chance, planted, .. } = self.maze.sensor_errors();
        // A batch's readings may be meant for a larger maze.
        let planted = planted.iter().filter(|reading| self.maze.map().contains(reading.cell));
        WorkbenchView {
            planted: planted.map(|reading| reading.place(self.maze.map())).collect(),
            misread: *chance,
            name: self.name.clone(),
            maze: MapView::new(self.maze.map()),
            start: self.start.into(),
            shortest: routes.shortest(self.start),
            route: route(&routes, self.start),
            can_undo: !self.earlier.is_empty(),
            formats: Format::ALL.into_iter().filter_map(holds).collect(),
        }
    }
}
