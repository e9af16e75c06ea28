//! Sensors that are sometimes wrong: what a reading is, and which readings are wrong.

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::geometry::{Cell, Heading, Position};
use crate::map::{Kind, Map};

/// One wall, or one square of a block maze, as seen during one stay in a cell.
///
/// `3,4:n` is the north side of cell 3,4 during the first stay there, and `3,4:n:2` during the
/// second. `3,4:n:2:3,1` is that wall as seen from further off, during the second stay in 3,1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Reading {
    /// The cell on the mouse's side of the wall or the square.
    pub cell: Cell,
    /// Which side of that cell is read.
    pub side: Heading,
    /// How many times the mouse has entered `from`. Being put on the start counts.
    pub visit: u32,
    /// The cell that the mouse is in.
    pub from: Cell,
}

impl Reading {
    /// The reading of a `side` of `cell` during the first stay there.
    pub fn first(cell: Cell, side: Heading) -> Self {
        Self { cell, side, visit: 1, from: cell }
    }

    /// The middle of the wall or the square, in half-cells from the south-west. A square of the
    /// border is put on the edge of the maze.
    pub fn place(self, map: &Map) -> (u8, u8) {
        let is_block = map.kind() == Kind::Blocks && map.contains(self.cell.towards(self.side));
        let (east, north) = self.side.delta();
        let along = |cell: u8, step: i8| {
            (2 * cell + 1).wrapping_add_signed(if is_block { 2 * step } else { step })
        };
        (along(self.cell.x, east), along(self.cell.y, north))
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { cell, side, visit, from } = self;
        write!(out, "{cell}:{}", side.letter())?;
        match (visit, from == cell) {
            (1, true) => Ok(()),
            (_, true) => write!(out, ":{visit}"),
            (_, false) => write!(out, ":{visit}:{from}"),
        }
    }
}

/// Text that names no [`Reading`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadingError {
    /// The text is not in the form of a reading.
    #[error(
        "write a reading as a cell and a side (n, e, s or w), like 3,4:n, or 3,4:n:2 for the second visit"
    )]
    Syntax,
    /// No maze is large enough to have this cell.
    #[error("the cell {0} is outside every maze; cells count from 0,0")]
    Outside(Cell),
}

impl FromStr for Reading {
    type Err = ReadingError;

    fn from_str(text: &str) -> Result<Self, ReadingError> {
        let read_cell = |text: &str| text.parse::<Cell>().ok();
        let read = || {
            let mut parts = text.splitn(4, ':');
            let cell = read_cell(parts.next()?)?;
            let letter = parts.next()?.to_ascii_lowercase().parse::<char>().ok()?;
            let side = Heading::ALL.into_iter().find(|side| side.letter() == letter)?;
            let visit = parts.next().map_or(Some(1), |it| it.parse().ok().filter(|&it| it > 0))?;
            Some(Self { cell, side, visit, from: parts.next().map_or(Some(cell), read_cell)? })
        };
        let reading = read().ok_or(ReadingError::Syntax)?;
        let is_outside = |it: &Cell| it.x.max(it.y) >= crate::Maze::MAX_WALL_SIDE;
        let outside = [reading.cell, reading.from].into_iter().find(is_outside);
        outside.map_or(Ok(reading), |cell| Err(ReadingError::Outside(cell)))
    }
}

impl TryFrom<String> for Reading {
    type Error = ReadingError;

    fn try_from(text: String) -> Result<Self, ReadingError> {
        text.parse()
    }
}

impl From<Reading> for String {
    fn from(reading: Reading) -> Self {
        reading.to_string()
    }
}

/// A wrong reading that a mouse was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Misread {
    /// Which reading it was.
    pub reading: Reading,
    /// True if it showed a wall that is not there, and false if it missed one.
    pub phantom: bool,
    /// How many motions came before it.
    pub after: u32,
}

impl fmt::Display for Misread {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { reading: Reading { cell, side, .. }, after, .. } = self;
        let what = if self.phantom { "a phantom wall" } else { "a missed wall" };
        write!(out, "{what} {side} of {cell} after action {after}")
    }
}

/// Which readings are wrong: see [`Maze::with_sensor_errors`](crate::Maze::with_sensor_errors).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SensorErrors {
    /// The chance that a reading is wrong.
    pub chance: f64,
    /// The seed that selects which readings are wrong by chance.
    pub seed: u64,
    /// Readings that are wrong whatever the chance.
    pub planted: HashSet<Reading>,
}

impl SensorErrors {
    /// Makes exactly these `readings` wrong.
    pub fn only(readings: impl IntoIterator<Item = Reading>) -> Self {
        Self { planted: readings.into_iter().collect(), ..Self::default() }
    }

    /// Whether every reading is right.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.chance == 0.0 && self.planted.is_empty()
    }

    /// Each reading seeds its own random number, so the order of the queries makes no difference.
    pub(crate) fn is_wrong(&self, reading: Reading) -> bool {
        let Reading { cell, side, visit, from } = reading;
        let fields = [cell.x, cell.y, from.x, from.y, side as u8];
        let key = fields.into_iter().fold(u64::from(visit), |key, it| key << 6 | u64::from(it));
        Xoshiro256PlusPlus::seed_from_u64(self.seed ^ key).random::<f64>() < self.chance
            || self.planted.contains(&reading)
    }
}

/// The cell that a mouse is in, and how often it has entered each.
#[derive(Clone, Debug)]
pub(crate) struct Visits {
    cell: Cell,
    width: u8,
    /// How often each cell has been entered, by cell number.
    counts: Vec<u32>,
}

impl Visits {
    pub(crate) fn new(map: &Map, start: Cell) -> Self {
        let mut counts = vec![0; map.area()];
        counts[start.number(map.width())] = 1;
        Self { cell: start, width: map.width(), counts }
    }

    /// Moves the mouse to `cell`, unless it is there already.
    pub(crate) fn enter(&mut self, cell: Cell) {
        if std::mem::replace(&mut self.cell, cell) != cell {
            self.counts[cell.number(self.width)] += 1;
        }
    }

    /// The reading of what lies just ahead of `position`. A post or the middle of a cell has none.
    pub(crate) fn reading(&self, position: Position) -> Option<Reading> {
        let (edge, from) = (position.advanced(1), self.cell);
        let beyond = edge.cell();
        let (cell, side) = match (edge.x % 2, edge.y % 2) {
            (0, 1) if from.x < beyond.x => (beyond.towards(Heading::West), Heading::East),
            (0, 1) => (beyond, Heading::West),
            (1, 0) if from.y < beyond.y => (beyond.towards(Heading::South), Heading::North),
            (1, 0) => (beyond, Heading::South),
            _ => return None,
        };
        Some(Reading { cell, side, visit: self.counts[from.number(self.width)], from })
    }
}
