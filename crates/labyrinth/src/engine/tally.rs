//! A small count for every tile at once.

use super::plane::Plane;
use crate::geometry::Coordinate;
use crate::turn::Slide;

/// For each tile, how many column slides and how many row slides include it, up to seven of each.
///
/// A count is a binary number with one plane for each bit.
#[derive(Clone, Copy)]
pub(crate) struct Tally<const W: usize>([[Plane<W>; 3]; 2]);

impl<const W: usize> Tally<W> {
    pub(crate) const EMPTY: Self = Self([[Plane::EMPTY; 3]; 2]);

    /// The tiles with a count above zero.
    #[inline(always)]
    pub(crate) fn any(&self) -> Plane<W> {
        self.0.as_flattened().iter().fold(Plane::EMPTY, |any, &bit| any | bit)
    }

    /// The counts of column slides and of row slides.
    #[inline(always)]
    pub(crate) fn counts(&self, tile: Coordinate) -> [usize; 2] {
        let bit = |plane: &Plane<W>| usize::from(plane.contains(tile));
        let count =
            |[ones, twos, fours]: &[Plane<W>; 3]| bit(ones) + 2 * bit(twos) + 4 * bit(fours);
        [count(&self.0[0]), count(&self.0[1])]
    }

    #[inline(always)]
    pub(crate) fn total(&self, tile: Coordinate) -> usize {
        self.counts(tile).into_iter().sum()
    }
}

impl<const W: usize> FromIterator<(Slide, Plane<W>)> for Tally<W> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = (Slide, Plane<W>)>>(slides: I) -> Self {
        let plus = |[ones, twos, fours]: [Plane<W>; 3], tiles: Plane<W>| {
            let tiles = tiles & !(ones & twos & fours);
            [ones ^ tiles, twos ^ (ones & tiles), fours | (twos & ones & tiles)]
        };
        let Self([mut columns, mut rows]) = Self::EMPTY;
        for (slide, tiles) in slides {
            if slide.direction.is_horizontal() {
                rows = plus(rows, tiles);
            } else {
                columns = plus(columns, tiles);
            }
        }
        Self([columns, rows])
    }
}
