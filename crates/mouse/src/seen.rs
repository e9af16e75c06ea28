//! The map that a mouse makes of its readings.

use crate::map::{Map, Square};

/// Each square as it was last read. The border, the goals and whatever the mouse has hit are
/// certain, and no reading changes them.
#[derive(Clone, Debug)]
pub(crate) struct Seen {
    pub(crate) map: Map,
    /// How many unknown squares have turned out to be blocked.
    pub(crate) walls_found: u32,
    /// How many times a known square has changed.
    pub(crate) revisions: u32,
    /// The squares that the mouse has hit, by index.
    hit: Vec<usize>,
}

impl Seen {
    pub(crate) fn new(unseen: &Map) -> Self {
        Self { map: unseen.clone(), walls_found: 0, revisions: 0, hit: Vec::new() }
    }

    /// Records a reading of the square at `index`.
    #[inline]
    pub(crate) fn mark(&mut self, index: usize, blocked: bool) {
        if self.fill(index, blocked) == Square::blocked_if(!blocked) {
            self.revise(index, blocked);
        }
    }

    /// As [`mark`](Self::mark), but leaves a known square as it is. Returns what the square was.
    #[inline]
    pub(crate) fn fill(&mut self, index: usize, blocked: bool) -> Square {
        let square = &mut self.map.squares_mut()[index];
        let (before, is_new) = (*square, *square == Square::Unknown);
        *square = if is_new { Square::blocked_if(blocked) } else { before };
        self.walls_found += u32::from(is_new & blocked);
        before
    }

    /// Records that the mouse has hit the square at `index`.
    pub(crate) fn hit(&mut self, index: usize) {
        self.mark(index, true);
        if !self.hit.contains(&index) {
            self.hit.push(index);
        }
    }

    #[cold]
    fn revise(&mut self, index: usize, blocked: bool) {
        if self.map.is_inside(index) && !self.hit.contains(&index) {
            self.map.squares_mut()[index] = Square::blocked_if(blocked);
            self.revisions += 1;
        }
    }
}
