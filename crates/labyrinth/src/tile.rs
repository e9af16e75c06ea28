//! Tiles, their connectors, and turning them.

use std::str::FromStr;

use derive_more::Display;

use crate::gems::Treasure;
use crate::geometry::Direction;
use crate::unknown_word::UnknownWord;

/// The shape of a tile's corridors: one of the eleven ways to leave at least two sides open.
///
/// ```
/// use maze_labyrinth::{Connector, Direction, Rotation};
///
/// let corner: Connector = "└".parse()?;
/// assert!(corner.is_open(Direction::Up));
/// assert_eq!(corner.turned(Rotation::Quarter).symbol(), '┘');
/// # Ok::<(), maze_labyrinth::UnknownWord>(())
/// ```
#[derive(Clone, Copy, derive_more::Debug, Display, PartialEq, Eq, Hash)]
#[debug("{self}")]
#[display("{}", self.symbol())]
pub struct Connector(
    /// Bit `direction as usize` is set when that side is open.
    u8,
);

/// The symbol for each connector's bits. Patterns with fewer than two openings are blank.
const SYMBOLS: [char; 16] =
    [' ', ' ', ' ', '└', ' ', '│', '┌', '├', ' ', '┘', '─', '┴', '┐', '┤', '┬', '┼'];

impl Connector {
    /// All eleven.
    pub const ALL: [Self; 11] = [
        Self(0b0101),
        Self(0b1010),
        Self(0b1100),
        Self(0b0011),
        Self(0b0110),
        Self(0b1001),
        Self(0b1110),
        Self(0b0111),
        Self(0b1011),
        Self(0b1101),
        Self::CROSS,
    ];

    /// `┼`, open on every side.
    pub(crate) const CROSS: Self = Self(0b1111);

    /// The connector with these sides open, of which there must be at least two.
    #[inline]
    pub(crate) fn from_sides(is_open: impl Fn(Direction) -> bool) -> Self {
        let bit = |side: Direction| u8::from(is_open(side)) << side as u8;
        Self(Direction::ALL.into_iter().map(bit).sum())
    }

    /// The connector that `symbol` draws.
    #[inline]
    pub fn from_symbol(symbol: char) -> Option<Self> {
        /// Inverts `SYMBOLS` over the box-drawing characters, with 0 for no connector.
        const BITS: [u8; 64] = {
            let (mut table, mut index) = ([0; 64], 0);
            while index < Connector::ALL.len() {
                let bits = Connector::ALL[index].0;
                table[SYMBOLS[bits as usize] as usize - '─' as usize] = bits;
                index += 1;
            }
            table
        };
        let bits = *BITS.get((symbol as usize).wrapping_sub('─' as usize))?;
        (bits != 0).then_some(Self(bits))
    }

    /// The box-drawing character of this shape.
    #[inline]
    pub fn symbol(self) -> char {
        SYMBOLS[usize::from(self.0)]
    }

    /// Whether a corridor leaves by `side`.
    #[inline]
    pub fn is_open(self, side: Direction) -> bool {
        self.0 >> side as u8 & 1 == 1
    }

    /// The rotations that give different shapes, smallest first.
    #[inline]
    pub(crate) fn rotations(self) -> &'static [Rotation] {
        let repeat = (1..4).find(|&turns| self.turned(Rotation::ALL[turns]) == self);
        &Rotation::ALL[..repeat.unwrap_or(4)]
    }

    /// This shape turned counter-clockwise.
    #[inline]
    pub fn turned(self, rotation: Rotation) -> Self {
        Self((self.0 << 4 | self.0) >> rotation as u8 & 0b1111)
    }

    #[inline]
    pub(crate) fn shape(self) -> Shape {
        match self.0 {
            0b0101 | 0b1010 => Shape::Straight,
            0b0011 | 0b0110 | 0b1100 | 0b1001 => Shape::Corner,
            0b1111 => Shape::Cross,
            _ => Shape::Tee,
        }
    }
}

/// A connector's shape, ignoring its rotation.
#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Straight,
    Corner,
    Tee,
    Cross,
}

impl FromStr for Connector {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        let found = word.parse().ok().and_then(Self::from_symbol);
        found.ok_or_else(|| UnknownWord::new("connector", word, "one of │ ─ ┐ └ ┌ ┘ ┬ ├ ┴ ┤ ┼"))
    }
}

/// How far the spare is turned, counter-clockwise, before it goes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rotation {
    /// 0 degrees.
    None,
    /// 90 degrees.
    Quarter,
    /// 180 degrees.
    Half,
    /// 270 degrees.
    ThreeQuarters,
}

impl Rotation {
    /// All four, smallest first; `rotation as usize` indexes this.
    pub const ALL: [Self; 4] = [Self::None, Self::Quarter, Self::Half, Self::ThreeQuarters];

    /// The rotation by `degrees`, which must be 0, 90, 180 or 270.
    pub fn from_degrees(degrees: u16) -> Option<Self> {
        Self::ALL.into_iter().find(|rotation| rotation.degrees() == degrees)
    }

    /// 0, 90, 180 or 270.
    pub fn degrees(self) -> u16 {
        self as u16 * 90
    }
}

/// A piece of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    /// Its corridors.
    pub connector: Connector,
    /// Its picture.
    pub treasure: Treasure,
}
