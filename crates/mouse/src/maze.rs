//! A maze that is known to be well formed.

use std::sync::Arc;

use crate::geometry::{Cell, Heading, Pose};
use crate::map::{Kind, Map, Square};
use crate::misread::SensorErrors;
use crate::start::{Corner, Start, StartAt, StartError};

/// A block maze or a wall maze, with its starts and goals. Clones share their data.
///
/// It is read by [`Maze::load`] or [`Maze::parse`], and written by [`Maze::to_bytes`] or
/// `Display`. Its serde form is a compact one, for records.
#[derive(Clone, Debug)]
pub struct Maze(Arc<Parts>);

impl PartialEq for Maze {
    fn eq(&self, other: &Self) -> bool {
        self.map() == other.map() && self.starts() == other.starts()
    }
}

impl Eq for Maze {}

#[derive(Clone, Debug)]
struct Parts {
    map: Map,
    unseen: Map,
    starts: Vec<Pose>,
    warning: Option<String>,
    sensor_errors: SensorErrors,
}

/// Why some cells do not make a maze.
#[derive(Debug, thiserror::Error)]
pub enum InvalidMaze {
    /// This centre square of a block maze is blocked.
    #[error("a centre square is blocked; all four must be open")]
    BlockedCentre(Cell),
    /// No corner of a block maze is open, with the two squares next to it.
    #[error("there is nowhere to start; open a corner and the two squares next to it")]
    NoStart,
    /// This side of this cell is on the border, and has no wall.
    #[error("cell ({}, {}) has no {} wall; close the border", .0.x, .0.y, .1)]
    OpenBorder(Cell, Heading),
    /// The cell beyond this wall lacks it.
    #[error(
        "cell ({}, {}) has a {} wall that its neighbour lacks; give it to both or to neither",
        .0.x, .0.y, .1
    )]
    OneSidedWall(Cell, Heading),
}

impl Maze {
    /// The most squares on a side of a block maze.
    pub const MAX_BLOCK_SIDE: u8 = 22;
    /// The most cells on a side of a wall maze.
    pub const MAX_WALL_SIDE: u8 = 64;

    /// Whether a maze of that kind may have `cells` on a side.
    pub(crate) fn allows_side(kind: Kind, cells: usize) -> bool {
        match kind {
            Kind::Blocks => {
                cells.is_multiple_of(2) && (2..=Self::MAX_BLOCK_SIDE.into()).contains(&cells)
            }
            Kind::Walls => (1..=Self::MAX_WALL_SIDE.into()).contains(&cells),
        }
    }

    /// A block maze, whose `side` is even and at most [`Self::MAX_BLOCK_SIDE`].
    pub fn of_blocks(side: u8, is_blocked: impl Fn(Cell) -> bool) -> Result<Self, InvalidMaze> {
        if let Some(cell) = Cell::centre(side, side).find(|&cell| is_blocked(cell)) {
            return Err(InvalidMaze::BlockedCentre(cell));
        }
        let starts: Vec<_> = (Corner::ALL.into_iter())
            .filter(|corner| !corner.with_neighbours(side).into_iter().any(&is_blocked))
            .map(|corner| corner.cell(side, side))
            .flat_map(|cell| Heading::ALL.map(|heading| Pose { cell, heading }))
            .collect();
        if starts.is_empty() {
            return Err(InvalidMaze::NoStart);
        }
        let mut map = Map::filled(Kind::Blocks, side, side, Square::Open);
        for cell in map.cells() {
            map.set(cell, Square::blocked_if(is_blocked(cell)));
        }
        Ok(Self::new(map, starts, &[]))
    }

    /// A wall maze. `walls` sums a cell's walls: north 1, east 2, south 4, west 8. With no `goals`,
    /// the centre is the goal. They and the `start` must be inside the maze.
    pub fn of_walls(
        (width, height): (u8, u8),
        walls: impl Fn(Cell) -> u8,
        start: Cell,
        goals: &[Cell],
    ) -> Result<Self, InvalidMaze> {
        let walls: Vec<u8> = Cell::all(width, height).map(walls).collect();
        let has_wall =
            |cell: Cell, heading: Heading| walls[cell.number(width)] & heading.bit() != 0;
        let mut map = Map::filled(Kind::Walls, width, height, Square::Open);
        for (cell, heading) in map.cells().flat_map(|cell| Heading::ALL.map(|side| (cell, side))) {
            let beyond = cell.towards(heading);
            match (has_wall(cell, heading), map.contains(beyond)) {
                (false, false) => return Err(InvalidMaze::OpenBorder(cell, heading)),
                (true, true) if !has_wall(beyond, heading.back()) => {
                    return Err(InvalidMaze::OneSidedWall(cell, heading));
                }
                (wall, _) => map.set_beside(cell, heading, Square::blocked_if(wall)),
            }
        }
        Ok(Self::new(map, vec![Pose { cell: start, heading: Heading::North }], goals))
    }

    fn new(mut map: Map, starts: Vec<Pose>, goals: &[Cell]) -> Self {
        let mut unseen = Map::filled(map.kind(), map.width(), map.height(), Square::Unknown);
        let centre = Cell::centre(map.width(), map.height()).filter(|_| goals.is_empty());
        for goal in centre.chain(goals.iter().copied()) {
            map.add_goal(goal);
            unseen.add_goal(goal);
        }
        let sensor_errors = SensorErrors::default();
        Self(Arc::new(Parts { map, unseen, starts, sensor_errors, warning: None }))
    }

    pub(crate) fn with_warning(mut self, warning: Option<String>) -> Self {
        Arc::make_mut(&mut self.0).warning = warning;
        self
    }

    /// A warning for the user about how the maze's file was interpreted, if there is one.
    pub fn warning(&self) -> Option<String> {
        self.0.warning.clone()
    }

    /// This maze with `start` as its only start. A wall maze may start in any cell, facing north.
    pub fn with_start(mut self, start: StartAt) -> Result<Self, StartError> {
        let pose = match (start, self.kind()) {
            (StartAt::Corner(start), _) => self.start(start)?,
            (StartAt::Cell(_), Kind::Blocks) => return Err(StartError::CellOfBlocks),
            (StartAt::Cell(cell), Kind::Walls) => {
                Pose { cell: self.check(cell)?, heading: Heading::North }
            }
        };
        Arc::make_mut(&mut self.0).starts = vec![pose];
        Ok(self)
    }

    /// This wall maze with `goals` in place of its own. With none, any maze stays as it is.
    pub fn with_goals(self, goals: &[Cell]) -> Result<Self, StartError> {
        if goals.is_empty() {
            return Ok(self);
        }
        if self.kind() == Kind::Blocks {
            return Err(StartError::GoalOfBlocks);
        }
        goals.iter().try_for_each(|&goal| self.check(goal).map(drop))?;
        let (map, start) = (self.map(), self.starts()[0].cell);
        let maze = Self::of_walls((map.width(), map.height()), |it| map.walls(it), start, goals);
        Ok(maze.expect("the walls are those of a maze").with_warning(self.warning()))
    }

    /// This maze with sensor `errors` in every [`Run`](crate::Run). The errors are not written to
    /// files or records, and are ignored when mazes are compared.
    pub fn with_sensor_errors(mut self, errors: SensorErrors) -> Self {
        if *self.sensor_errors() != errors {
            Arc::make_mut(&mut self.0).sensor_errors = errors;
        }
        self
    }

    /// Which readings are wrong in this maze. By default none is.
    #[inline]
    pub fn sensor_errors(&self) -> &SensorErrors {
        &self.0.sensor_errors
    }

    fn check(&self, cell: Cell) -> Result<Cell, StartError> {
        let (width, height) = (self.map().width(), self.map().height());
        self.map().contains(cell).then_some(cell).ok_or(StartError::Outside { cell, width, height })
    }

    /// Blocks or walls.
    pub fn kind(&self) -> Kind {
        self.map().kind()
    }

    /// The whole maze, with nothing unknown.
    #[inline]
    pub fn map(&self) -> &Map {
        &self.0.map
    }

    /// What is known before the mouse senses anything: the border and the goals.
    #[inline]
    pub fn unseen(&self) -> &Map {
        &self.0.unseen
    }

    /// Every start, and there is at least one: up to sixteen on a block maze, by corner clockwise
    /// from the south-west and then by heading clockwise from north, and one on a wall maze.
    pub fn starts(&self) -> &[Pose] {
        &self.0.starts
    }

    /// The pose of the start called `start`.
    pub fn start(&self, start: Start) -> Result<Pose, StartError> {
        let pose = start.pose(self.map().width(), self.map().height());
        if self.starts().contains(&pose) {
            return Ok(pose);
        }
        let names = self.starts().iter().filter_map(|&pose| self.name_of(pose));
        let advice = match self.kind() {
            Kind::Blocks => {
                let names: Vec<_> = names.map(|name| name.to_string()).collect();
                format!("choose one of {}", names.join(", "))
            }
            Kind::Walls => {
                "a wall maze has only one, so leave the start out, or move it to a cell X,Y"
                    .to_owned()
            }
        };
        Err(StartError::NotInMaze { start, advice })
    }

    /// The name of the `start` pose. `None` only for a wall maze whose `S` is not in a corner.
    pub fn name_of(&self, start: Pose) -> Option<Start> {
        Start::of(start, self.map().width(), self.map().height())
    }
}
