//! A maze that the user edits, and runs bots in.

use std::collections::{BTreeSet, VecDeque};
use std::mem;

use maze_arena::mouse::Marks;
use maze_mouse::{
    Cell, Format, Heading, Kind, Maze, Pose, Position, Reading, Routes, SensorErrors, Square,
    StartAt,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::drafts::{Draft, Drafts, Version};
use super::map_view::{MapView, route};
use crate::error::{ApiError, Result};

const MAX_UNDO: usize = 1000;

pub(crate) struct Workbench {
    /// The workbench's number. It also names the draft's file, so it survives a restart.
    id: usize,
    pub(crate) draft: Draft,
    /// The chance of a wrong reading in the run that the maze came from.
    misread: f64,
    /// The seed of the sensor errors. It is fixed, so that a rerun meets the same errors.
    seed: u64,
    /// The version before each stroke, the latest last.
    earlier: VecDeque<Version>,
    /// Whether the stroke under way has changed anything.
    has_stroke_changed: bool,
    /// Why the draft's file could not be written.
    write_error: Option<String>,
}

/// A change to the maze. x and y are in half-cells from the south-west.
#[derive(Deserialize, TS)]
#[serde(tag = "change", rename_all = "lowercase")]
pub(crate) enum Edit {
    /// Adds or removes a wall, or a block.
    Obstacle {
        x: u8,
        y: u8,
        present: bool,
        /// Whether it goes on with the drag of the edit before, and is undone with that.
        continues: bool,
    },
    Goal {
        x: u8,
        y: u8,
        present: bool,
        continues: bool,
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
    /// Goes back to the maze as it was opened or last saved whole.
    Discard,
    /// The page has saved a file.
    Saved {
        /// The options that restore what the file lacks. Empty if it holds all of the maze.
        lacks: String,
    },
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
    /// Whether the maze differs from the one that was opened or last saved whole.
    is_edited: bool,
    /// If it was then saved only in part, the options that restore the rest.
    saved_without: Option<String>,
    /// Why the edits would not outlast the server.
    write_error: Option<String>,
    /// Each format that can hold the maze, and the options that restore what its file lacks.
    formats: Vec<(&'static str, Vec<String>)>,
}

impl Workbench {
    pub(crate) fn new(id: usize, name: String, maze: Maze, start: Pose) -> Self {
        let SensorErrors { chance, seed, planted } = maze.sensor_errors().clone();
        let now = Version { maze, start, planted };
        let fresh = Self::of_draft(id, Draft { name, saved: now.clone(), now, partly_saved: None });
        if chance == 0.0 { fresh } else { Self { misread: chance, seed, ..fresh } }
    }

    pub(crate) fn of_draft(id: usize, draft: Draft) -> Self {
        let (earlier, has_stroke_changed, write_error) = Default::default();
        let (misread, seed) = (0.0, id as u64);
        Self { id, draft, misread, seed, earlier, has_stroke_changed, write_error }
    }

    /// The maze for a run in which each reading is wrong with this `chance`.
    pub(crate) fn maze(&self, chance: f64) -> Maze {
        let Version { maze, planted, .. } = self.draft.now.clone();
        maze.with_sensor_errors(SensorErrors { chance, seed: self.seed, planted })
    }

    /// Loads any edits that another of the user's servers has made to the same draft.
    pub(crate) fn refresh(&mut self, drafts: &Drafts) {
        let is_newer = |draft: &Draft| self.write_error.is_none() && *draft != self.draft;
        if let Some(draft) = drafts.read(self.id).filter(is_newer) {
            self.earlier.push_back(mem::replace(&mut self.draft, draft).now);
        }
    }

    /// Makes `edit`, unless the result would not be a maze, and updates the draft's file.
    pub(crate) fn edit(&mut self, edit: Edit, drafts: &Drafts) -> Result<()> {
        let cell = |x, y| Cell::new(x / 2, y / 2);
        let mut next = self.draft.now.clone();
        self.has_stroke_changed &= matches!(
            edit,
            Edit::Obstacle { continues: true, .. } | Edit::Goal { continues: true, .. }
        );
        match edit {
            Edit::Obstacle { x, y, present, .. } => {
                next.set_obstacles(|at| (at == (x, y)).then_some(present))?;
            }
            Edit::Goal { x, y, present, .. } => next.set_goal(cell(x, y), present)?,
            Edit::Start { x, y } => next.set_start(cell(x, y))?,
            Edit::Misread { x, y } => next.toggle_planted((x, y)),
            Edit::Clear => {
                next.planted.clear();
                next.set_obstacles(|_| Some(false))?;
            }
            Edit::Undo => next = self.earlier.pop_back().unwrap_or(next),
            Edit::Discard => next = self.draft.saved.clone(),
            Edit::Saved { ref lacks } if lacks.is_empty() => self.draft.saved = next.clone(),
            Edit::Saved { ref lacks } => {
                self.draft.partly_saved = Some((next.clone(), lacks.clone()));
            }
        }
        let before = mem::replace(&mut self.draft.now, next);
        let is_change = before != self.draft.now && !matches!(edit, Edit::Undo);
        if is_change && !mem::replace(&mut self.has_stroke_changed, true) {
            self.earlier.push_back(before);
            self.earlier.drain(..self.earlier.len().saturating_sub(MAX_UNDO));
        }
        self.write_error = drafts.write(self.id, &self.draft).err();
        Ok(())
    }

    pub(crate) fn view(&self) -> WorkbenchView {
        let now @ Version { maze, start, .. } = &self.draft.now;
        let routes = Routes::new(maze);
        let with_options = |format: Format| Some((format.name(), now.options(format)?));
        WorkbenchView {
            planted: now.planted().map(|reading| reading.place(maze.map())).collect(),
            misread: self.misread,
            name: self.draft.name.clone(),
            maze: MapView::new(maze.map()),
            start: (*start).into(),
            shortest: routes.shortest(*start),
            route: route(&routes, *start),
            can_undo: !self.earlier.is_empty(),
            is_edited: self.draft.is_edited(),
            saved_without: self.draft.saved_without().cloned(),
            write_error: self.write_error.clone().filter(|_| self.draft.is_unsaved()),
            formats: Format::ALL.into_iter().filter_map(with_options).collect(),
        }
    }
}

impl Version {
    /// The planted readings inside the maze. A batch's may have been meant for a larger one.
    fn planted(&self) -> impl Iterator<Item = &Reading> {
        self.planted.iter().filter(|reading| self.maze.map().contains(reading.cell))
    }

    /// The `maze mouse run` options that restore what `format` omits, if it can hold the maze.
    fn options(&self, format: Format) -> Option<Vec<String>> {
        let read = Maze::parse(self.maze.to_bytes(format).ok()?).ok();
        let is_kept = read.is_some_and(|read| read == self.maze && read.starts()[0] == self.start);
        let marks = (!is_kept).then(|| Marks::flags(&self.maze, self.start));
        let plants: BTreeSet<_> = self.planted().map(|it| format!("--plant {it}")).collect();
        Some(marks.into_iter().chain(plants).collect())
    }

    fn toggle_planted(&mut self, place: (u8, u8)) {
        let (map, planted) = (self.maze.map(), &mut self.planted);
        let is_there = |reading: &Reading| reading.place(map) == place;
        if planted.extract_if(is_there).count() == 0 {
            let sides = |cell| Heading::ALL.map(|side| Reading::first(cell, side));
            planted.extend(map.cells().flat_map(sides).filter(is_there));
        }
    }

    /// Edits the obstacles. `change` gives the new state at a half-cell x and y, or `None`.
    fn set_obstacles(&mut self, change: impl Fn((u8, u8)) -> Option<bool>) -> Result<()> {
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
        self.maze = maze.map_err(ApiError::invalid)?;
        if !self.maze.starts().contains(&self.start) {
            self.start = self.maze.starts()[0];
        }
        Ok(())
    }

    fn set_goal(&mut self, cell: Cell, present: bool) -> Result<()> {
        let others = self.maze.map().goals().filter(|&goal| goal != cell);
        let goals: Vec<_> = others.chain(present.then_some(cell)).collect();
        if goals.is_empty() {
            return Err(ApiError::invalid("a maze needs a goal; add another first"));
        }
        self.maze = self.maze.clone().with_goals(&goals).map_err(ApiError::invalid)?;
        Ok(())
    }

    fn set_start(&mut self, cell: Cell) -> Result<()> {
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
            "a block maze starts in a corner; that corner and both its neighbours must be open";
        self.start = *start.ok_or_else(|| ApiError::invalid(advice))?;
        self.maze = maze;
        Ok(())
    }
}
