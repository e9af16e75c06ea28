//! A grid of any size.

use super::grid::Grid;
use crate::geometry::Size;

/// A [`Grid`] of the smallest storage that fits its size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum AnyGrid {
    UpTo8(Grid<1>),
    UpTo16(Box<Grid<4>>),
    UpTo32(Box<Grid<16>>),
    UpTo64(Box<Grid<64>>),
}

impl AnyGrid {
    /// A grid with every side of every tile closed.
    #[inline]
    pub(crate) fn closed(size: Size) -> Self {
        match size.rows().max(size.columns()) {
            ..=8 => Self::UpTo8(Grid::closed(size)),
            9..=16 => Self::UpTo16(Box::new(Grid::closed(size))),
            17..=32 => Self::UpTo32(Box::new(Grid::closed(size))),
            _ => Self::UpTo64(Box::new(Grid::closed(size))),
        }
    }
}

/// Evaluates `$body` with `$grid` bound to the [`Grid`] inside an [`AnyGrid`], whatever its `W`.
macro_rules! with_grid {
    ($any:expr, |$grid:ident| $body:expr) => {
        match $any {
            $crate::engine::AnyGrid::UpTo8($grid) => $body,
            $crate::engine::AnyGrid::UpTo16($grid) => $body,
            $crate::engine::AnyGrid::UpTo32($grid) => $body,
            $crate::engine::AnyGrid::UpTo64($grid) => $body,
        }
    };
}
pub(crate) use with_grid;
