//! Who beat whom, and the points that ratings count for it.

use std::cmp::Ordering;

/// The points for a win: the least number that any 16 winners or fewer can share exactly.
pub const WIN: u64 = 720_720;

/// Where a bot finished among the others in a game, or from one start of a maze.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placing {
    /// A lower place beats a higher one.
    pub(crate) place: f64,
    /// The points that the bot takes from a rival in the same place.
    pub(crate) points_if_level: u64,
}

impl Placing {
    /// The points that this bot takes from `rival`.
    #[inline]
    pub fn takes_from(self, rival: Self) -> u64 {
        match self.place.total_cmp(&rival.place) {
            Ordering::Less => WIN,
            Ordering::Equal => self.points_if_level,
            Ordering::Greater => 0,
        }
    }
}
