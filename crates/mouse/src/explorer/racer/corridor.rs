//! The part of a large maze in which most plans are made.
//!
//! A new cell changes the map only beside the mouse, so the next plan is usually the last one with
//! a change nearby. Planning the whole maze at every cell takes time in the square of its area.

use crate::geometry::{Cell, Heading};
use crate::map::{Map, Square};

/// A maze of up to this many cells, as in any real contest, is always planned whole.
const SMALL_AREA: usize = 32 * 32;
/// How many plans are made in the corridor between two of the whole maze.
const PLANS: u8 = 10;
/// How many cells the corridor extends on each side of the mouse.
const REACH: u8 = 4;

/// The cells along the paths of the last plan, and those near the mouse.
#[derive(Default)]
pub(super) struct Corridor {
    pub(super) paths: Vec<Cell>,
    plans_left: u8,
}

impl Corridor {
    /// Notes that the whole of `map` has just been planned.
    pub(super) fn renew(&mut self, map: &Map) {
        self.plans_left = if map.area() > SMALL_AREA { PLANS } else { 0 };
    }

    /// `map` with walls everywhere outside the corridor. `None` if the whole maze is due a plan.
    pub(super) fn narrow(&mut self, map: &Map, here: Cell) -> Option<Map> {
        self.plans_left = self.plans_left.checked_sub(1)?;
        let mut narrow = Map::filled(map.kind(), map.width(), map.height(), Square::Blocked);
        map.goals().for_each(|goal| narrow.add_goal(goal));
        let around = |at: u8, side: u8| at.saturating_sub(REACH)..side.min(at + REACH + 1);
        let near = around(here.y, map.height())
            .flat_map(|y| around(here.x, map.width()).map(move |x| Cell::new(x, y)));
        for cell in near.chain(self.paths.iter().copied()) {
            for way in Heading::ALL {
                narrow.set_beside(cell, way, map.beside(cell, way));
            }
        }
        Some(narrow)
    }

    /// Whether the next plan will be made in the corridor, and so needs its `paths`.
    pub(super) fn is_in_use(&self) -> bool {
        self.plans_left > 0
    }
}
