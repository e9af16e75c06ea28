//! What a player can do on its turn, and the rules that a turn can break.

use derive_more::Display;

use crate::geometry::{Coordinate, Direction, OffBoard, Size};
use crate::tile::Rotation;

/// A push of one row (left or right) or one column (up or down) by one tile.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash)]
#[display("{} {index} {direction}", if direction.is_horizontal() { "row" } else { "column" })]
pub struct Slide {
    /// Which row or column. Only the even ones slide.
    pub index: u8,
    /// The way its tiles move.
    pub direction: Direction,
}

impl Slide {
    /// The slides of a board of `size`: each row from the top, left and then right; then each
    /// column from the left, up and then down.
    pub fn all(size: Size) -> impl Iterator<Item = Self> {
        let lines = |count: u8, directions: [Direction; 2]| {
            let even = (0..count).step_by(2);
            even.flat_map(move |index| directions.map(|direction| Self { index, direction }))
        };
        lines(size.rows(), [Direction::Left, Direction::Right])
            .chain(lines(size.columns(), [Direction::Up, Direction::Down]))
    }

    /// The slide that undoes this one.
    #[inline]
    pub fn reversed(self) -> Self {
        Self { direction: self.direction.opposite(), ..self }
    }

    /// Refuses a row or column that is fixed, or missing from a board of `size`.
    #[inline]
    pub fn check(self, size: Size) -> Result<(), IllegalTurn> {
        let lines = if self.direction.is_horizontal() { size.rows() } else { size.columns() };
        if self.index >= lines {
            Err(IllegalTurn::NoSuchLine(self, size))
        } else if !self.index.is_multiple_of(2) {
            Err(IllegalTurn::FixedLine(self))
        } else {
            Ok(())
        }
    }

    /// Where the spare goes in.
    #[inline]
    pub fn entry(self, size: Size) -> Coordinate {
        let (last_row, last_column) = (size.rows() - 1, size.columns() - 1);
        let rows = [last_row, self.index, 0, self.index];
        let columns = [self.index, 0, self.index, last_column];
        Coordinate::new(rows[self.direction as usize], columns[self.direction as usize])
    }

    /// Where a tile drops out.
    #[inline]
    pub fn exit(self, size: Size) -> Coordinate {
        self.reversed().entry(size)
    }

    /// Where an avatar that stood at `place` stands afterwards: it rides with its tile, or is
    /// pushed off and lands on the inserted one.
    #[inline]
    pub fn carry(self, place: Coordinate, size: Size) -> Coordinate {
        let line = if self.direction.is_horizontal() { place.row } else { place.column };
        if line != self.index {
            return place;
        }
        if place == self.exit(size) {
            return self.entry(size);
        }
        let (down, right) = [(-1, 0), (0, 1), (1, 0), (0, -1)][self.direction as usize];
        Coordinate::new(
            place.row.wrapping_add_signed(down),
            place.column.wrapping_add_signed(right),
        )
    }
}

/// A slide, the spare's insertion, and a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The row or column to push.
    pub slide: Slide,
    /// How the spare is turned before it goes in.
    pub rotation: Rotation,
    /// Where the avatar then walks.
    pub to: Coordinate,
}

/// A player's choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// Do nothing.
    Pass,
    /// Slide, insert and walk.
    Move(Move),
}

impl Turn {
    /// Whether this is a move that ends on `tile`.
    pub fn ends_on(self, tile: Coordinate) -> bool {
        matches!(self, Self::Move(action) if action.to == tile)
    }
}

/// The rule that a turn breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalTurn {
    /// The row or column is beyond the board.
    #[error("cannot slide {0}: the {1} board has no such line")]
    NoSuchLine(Slide, Size),
    /// The row or column has an odd index.
    #[error("cannot slide {0}: only rows and columns with an even index slide")]
    FixedLine(Slide),
    /// The slide reverses the last one.
    #[error("cannot slide {0}: that would undo the last slide")]
    Undo(Slide),
    /// The destination is beyond the board.
    #[error("the destination {0}")]
    OffBoard(OffBoard),
    /// The destination is the tile on which the slide leaves the avatar.
    #[error("a move must leave {0}, where the avatar stands after the slide")]
    StandsStill(Coordinate),
    /// No corridor leads to the destination.
    #[error("no path leads from {from}, where the avatar stands after the slide, to {to}")]
    Unreachable {
        /// Where the slide leaves the avatar.
        from: Coordinate,
        /// The destination.
        to: Coordinate,
    },
    /// The board has no avatar on it.
    #[error("there is no player to move")]
    NoPlayer,
}
