//! A set of tiles, one bit each.

use std::array;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::geometry::{Coordinate, Direction, Size};

/// A set of tiles on a square of side `8 * sqrt(W)`, row after row from the lowest bit.
///
/// `W` is 1, 4, 16 or 64, so no row straddles two words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Plane<const W: usize>([u64; W]);

impl<const W: usize> Plane<W> {
    pub(crate) const EMPTY: Self = Self([0; W]);
    const SIDE: usize = 8 * W.isqrt();
    const FIRST_ROW: u64 = u64::MAX >> (64 - Self::SIDE);
    /// The first column of each row in a word.
    const FIRST_COLUMN: u64 = u64::MAX / Self::FIRST_ROW;

    #[inline(always)]
    pub(crate) fn from_words(word: impl FnMut(usize) -> u64) -> Self {
        Self(array::from_fn(word))
    }

    /// A plane with `bits` placed in its word for `row`, starting at that row's first column.
    #[inline(always)]
    fn within_row(row: u8, bits: u64) -> Self {
        let first = usize::from(row) * Self::SIDE;
        let mut plane = Self::EMPTY;
        plane.0[first / 64 % W] = bits << (first % 64);
        plane
    }

    #[inline(always)]
    pub(crate) fn tile(place: Coordinate) -> Self {
        Self::within_row(place.row, 1 << place.column)
    }

    #[inline(always)]
    pub(crate) fn row(index: u8) -> Self {
        Self::within_row(index, Self::FIRST_ROW)
    }

    #[inline(always)]
    pub(crate) fn column(index: u8) -> Self {
        Self([Self::FIRST_COLUMN << index; W])
    }

    /// A bit for each column of `row`.
    #[inline(always)]
    pub(crate) fn row_bits(&self, row: u8) -> u64 {
        let first = usize::from(row) * Self::SIDE;
        self.0[first / 64 % W] >> (first % 64) & Self::FIRST_ROW
    }

    /// Every tile of a board of `size`.
    #[inline]
    pub(crate) fn filled(size: Size) -> Self {
        let columns = Self::FIRST_COLUMN * (u64::MAX >> (64 - size.columns()));
        let end = usize::from(size.rows()) * Self::SIDE;
        Self::from_words(|word| {
            columns & !u64::MAX.unbounded_shl(end.saturating_sub(64 * word) as u32)
        })
    }

    /// This set if `condition` holds, else the empty one, without a branch.
    #[inline(always)]
    pub(crate) fn when(self, condition: bool) -> Self {
        self & Self([u64::from(condition).wrapping_neg(); W])
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub(crate) fn contains(&self, place: Coordinate) -> bool {
        let bit = Self::bit(place);
        self.0[bit / 64 % W] >> (bit % 64) & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn insert_if(&mut self, place: Coordinate, condition: bool) {
        let bit = Self::bit(place);
        self.0[bit / 64 % W] |= u64::from(condition) << (bit % 64);
    }

    #[inline(always)]
    fn bit(place: Coordinate) -> usize {
        usize::from(place.row) * Self::SIDE + usize::from(place.column)
    }

    /// Every tile moved one step; those that leave the square are lost.
    #[inline(always)]
    pub(crate) fn shifted(self, direction: Direction) -> Self {
        let wrapped = match direction {
            Direction::Right => Self::column(0),
            Direction::Left => Self::column(Self::SIDE as u8 - 1),
            Direction::Up | Direction::Down => Self::EMPTY,
        };
        self.shifted_wrapping(direction) & !wrapped
    }

    /// These tiles and those one step away, forwards or back, along `direction`. `joined` holds the
    /// tiles that are joined to the one behind them.
    #[inline(always)]
    pub(crate) fn spread(self, direction: Direction, joined: Self) -> Self {
        self | self.shifted_wrapping(direction) & joined
            | (self & joined).shifted_wrapping(direction.opposite())
    }

    /// Like [`Plane::shifted`], but a tile at the end of a row may wrap into the next row.
    #[inline(always)]
    pub(crate) fn shifted_wrapping(self, direction: Direction) -> Self {
        let (words, side) = (self.0, Self::SIDE as u32);
        let word_or_zero = |index: usize| if index < W { words[index] } else { 0 };
        match direction {
            Direction::Right => Self::from_words(|i| words[i] << 1),
            Direction::Left => Self::from_words(|i| words[i] >> 1),
            Direction::Down => Self::from_words(|i| {
                words[i].unbounded_shl(side) | word_or_zero(i.wrapping_sub(1)) >> (64 - side)
            }),
            Direction::Up => Self::from_words(|i| {
                words[i].unbounded_shr(side) | word_or_zero(i + 1) << (64 - side)
            }),
        }
    }

    /// These tiles and the eight around each.
    #[inline(always)]
    pub(crate) fn grown(self) -> Self {
        let wide = self | self.shifted(Direction::Left) | self.shifted(Direction::Right);
        wide | wide.shifted(Direction::Up) | wide.shifted(Direction::Down)
    }

    /// The tiles, by row and then column.
    #[inline(always)]
    pub(crate) fn iter(mut self) -> impl Iterator<Item = Coordinate> {
        let mut index = 0;
        std::iter::from_fn(move || {
            while *self.0.get(index)? == 0 {
                index += 1;
            }
            let word = &mut self.0[index];
            let bit = 64 * index + word.trailing_zeros() as usize;
            *word &= *word - 1;
            Some(Coordinate::new((bit / Self::SIDE) as u8, (bit % Self::SIDE) as u8))
        })
    }
}

macro_rules! bitwise {
    ($operator:ident, $method:ident) => {
        impl<const W: usize> $operator for Plane<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_words(|i| self.0[i].$method(other.0[i]))
            }
        }
    };
}

bitwise!(BitAnd, bitand);
bitwise!(BitOr, bitor);
bitwise!(BitXor, bitxor);

impl<const W: usize> Not for Plane<W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_words(|i| !self.0[i])
    }
}
