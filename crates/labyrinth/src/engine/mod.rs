//! The corridors of a board as bit planes: a slide is a masked shift, and reachability a flood
//! over all tiles at once.
//!
//! Everything is written once, generic over `W`, the number of words in a plane, and `L`, the
//! number of lanes: independent positions that the compiler packs into vector registers.

mod any_grid;
mod grid;
mod lanes;
mod mask;
mod movegen;
mod nearest;
mod plane;
mod tally;

pub(crate) use any_grid::{AnyGrid, with_grid};
pub(crate) use grid::Mover;
pub(crate) use lanes::line;
pub(crate) use mask::write_mask;
pub(crate) use movegen::{Insertion, Layout, MoveGenerator};
pub(crate) use nearest::{Preference, Query, best_move};
pub(crate) use plane::Plane;
pub(crate) use tally::Tally;
