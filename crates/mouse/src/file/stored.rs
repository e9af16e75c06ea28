//! The serde form of a maze, which records hold.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::geometry::Cell;
use crate::map::{Kind, Square};
use crate::maze::Maze;

/// A character for each cell, in rows from the north: `X` or `.` in a block maze, and in a wall
/// maze a hexadecimal digit that sums its walls (north 1, east 2, south 4, west 8).
#[derive(Serialize, Deserialize)]
struct Stored {
    kind: Kind,
    rows: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    start: Option<Cell>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    goals: Vec<Cell>,
}

const WALL_DIGITS: &[u8] = b"0123456789abcdef";
const BLOCK_DIGITS: &[u8] = b".X";

impl Stored {
    fn of(maze: &Maze) -> Self {
        let (map, kind) = (maze.map(), maze.kind());
        let digit = |cell| match kind {
            Kind::Blocks => BLOCK_DIGITS[usize::from(map.at(cell) == Square::Blocked)],
            Kind::Walls => WALL_DIGITS[usize::from(map.walls(cell))],
        };
        let row = |y| (0..map.width()).map(|x| char::from(digit(Cell::new(x, y)))).collect();
        let rows = (0..map.height()).rev().map(row).collect();
        // A block maze's starts and goals follow from its squares.
        let has_marks = kind == Kind::Walls;
        let start = has_marks.then(|| maze.starts()[0].cell);
        Self { kind, rows, start, goals: map.goals().filter(|_| has_marks).collect() }
    }

    fn size(&self) -> Option<(u8, u8)> {
        let (width, height) = (self.rows.first()?.len(), self.rows.len());
        let fits = self.rows.iter().all(|row| row.len() == width)
            && [width, height].iter().all(|&side| Maze::allows_side(self.kind, side))
            && (self.kind == Kind::Walls || width == height);
        fits.then_some((width as u8, height as u8))
    }

    fn maze(&self) -> Result<Maze, String> {
        let (width, height) = self.size().ok_or("the rows do not have the shape of a maze")?;
        let digits = if self.kind == Kind::Blocks { BLOCK_DIGITS } else { WALL_DIGITS };
        let values: Vec<usize> = (self.rows.iter().rev().flat_map(|row| row.bytes()))
            .map(|found| digits.iter().position(|&digit| digit == found))
            .collect::<Option<_>>()
            .ok_or("a row of the maze holds a stray character")?;
        if self.goals.iter().chain(&self.start).any(|cell| cell.x >= width || cell.y >= height) {
            return Err("the start or a goal is outside the maze".to_owned());
        }
        let value = |cell: Cell| values[cell.number(width)] as u8;
        let start = self.start.unwrap_or_default();
        let maze = match self.kind {
            Kind::Blocks => Maze::of_blocks(width, |cell| value(cell) == 1),
            Kind::Walls => Maze::of_walls((width, height), value, start, &self.goals),
        };
        maze.map_err(|cause| cause.to_string())
    }
}

impl Serialize for Maze {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Maze {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Stored::deserialize(deserializer)?.maze().map_err(de::Error::custom)
    }
}
