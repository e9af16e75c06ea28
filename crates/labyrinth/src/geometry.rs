//! Sizes, coordinates and directions.

use std::str::FromStr;

use derive_more::Display;
use serde::Serialize;

use crate::unknown_word::UnknownWord;

/// Where a tile is. Row 0 is the top and column 0 the left; the order is by row, then column.
#[derive(Clone, Copy, Debug, Default, Display, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[display("row {row}, column {column}")]
pub struct Coordinate {
    /// Counted from the top.
    #[serde(rename = "row#")]
    pub row: u8,
    /// Counted from the left.
    #[serde(rename = "column#")]
    pub column: u8,
}

impl Coordinate {
    /// The coordinate at `row` and `column`.
    pub const fn new(row: u8, column: u8) -> Self {
        Self { row, column }
    }

    /// The square of the Euclidean distance, which orders distances without rounding.
    #[inline]
    pub fn distance_squared(self, other: Self) -> u32 {
        let rows = i32::from(self.row) - i32::from(other.row);
        let columns = i32::from(self.column) - i32::from(other.column);
        (rows * rows + columns * columns).cast_unsigned()
    }
}

/// A way to slide, and a side of a tile.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash)]
#[display("{}", self.name())]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from column 0.
    Right,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
}

impl Direction {
    /// All four, clockwise from the top; `direction as usize` indexes this.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The direction half a turn away.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// Whether this direction slides a row, rather than a column.
    #[inline]
    pub const fn is_horizontal(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// The name in JSON.
    pub const fn name(self) -> &'static str {
        ["UP", "RIGHT", "DOWN", "LEFT"][self as usize]
    }
}

impl FromStr for Direction {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        let found = Self::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(word));
        found.ok_or_else(|| UnknownWord::new("direction", word, "LEFT, RIGHT, UP or DOWN"))
    }
}

/// The rows and columns of a board, each from 2 to 64. Written `7x9`, rows first.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash)]
#[display("{rows}x{columns}")]
pub struct Size {
    rows: u8,
    columns: u8,
}

/// An invalid board size.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    /// Too few or too many rows or columns.
    #[error("a board is from 2x2 to 64x64, not {0}x{1}")]
    OutOfRange(usize, usize),
    /// Text that is not two numbers.
    #[error("write a size as ROWSxCOLUMNS, such as 7x7")]
    Malformed,
}

/// A coordinate beyond the edge of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is off the {1} board (rows and columns count from 0)")]
pub struct OffBoard(Coordinate, Size);

impl Size {
    /// The most rows or columns.
    pub const MAX_SIDE: usize = 64;

    /// The usual 7x7.
    pub const STANDARD: Self = Self { rows: 7, columns: 7 };

    /// The size with these sides, if a board can have it.
    pub fn new(rows: usize, columns: usize) -> Result<Self, SizeError> {
        match (rows, columns) {
            (2..=Self::MAX_SIDE, 2..=Self::MAX_SIDE) => {
                Ok(Self { rows: rows as u8, columns: columns as u8 })
            }
            _ => Err(SizeError::OutOfRange(rows, columns)),
        }
    }

    /// The number of rows.
    pub const fn rows(self) -> u8 {
        self.rows
    }

    /// The number of columns.
    pub const fn columns(self) -> u8 {
        self.columns
    }

    /// The number of tiles, without the spare.
    pub const fn area(self) -> usize {
        self.rows as usize * self.columns as usize
    }

    /// The number of tiles that never slide.
    pub(crate) const fn fixed_tiles(self) -> usize {
        (self.rows / 2) as usize * (self.columns / 2) as usize
    }

    /// `place`, if it is on a board of this size.
    #[inline]
    pub fn check(self, place: Coordinate) -> Result<Coordinate, OffBoard> {
        let inside = place.row < self.rows && place.column < self.columns;
        if inside { Ok(place) } else { Err(OffBoard(place, self)) }
    }

    /// Every coordinate, by row and then column.
    pub fn coordinates(self) -> impl Iterator<Item = Coordinate> {
        (0..self.rows)
            .flat_map(move |row| (0..self.columns).map(move |column| Coordinate { row, column }))
    }

    /// The position of `place` among [`Size::coordinates`].
    pub const fn index(self, place: Coordinate) -> usize {
        place.row as usize * self.columns as usize + place.column as usize
    }
}

impl FromStr for Size {
    type Err = SizeError;

    /// Reads `7x9`, or `7` for a square.
    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |digits: &str| digits.trim().parse().map_err(|_| SizeError::Malformed);
        Self::new(side(rows)?, side(columns)?)
    }
}
