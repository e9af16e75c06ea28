//! The corridors of one board.

use rand::Rng;

use super::lanes::{Lanes, Pushes, Sides, Slides, each_lane, each_side, flood};
use super::plane::Plane;
use crate::geometry::{Coordinate, Direction, Size};
use crate::tile::Connector;
use crate::turn::Slide;

/// Everything besides the grid that determines the legal moves of the avatar at `from`.
#[derive(Clone, Copy)]
pub(crate) struct Mover {
    pub(crate) size: Size,
    pub(crate) spare: Connector,
    pub(crate) forbidden: Option<Slide>,
    pub(crate) from: Coordinate,
}

/// Which tiles of a board are open on each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grid<const W: usize> {
    tiles: Plane<W>,
    open: Sides<Plane<W>>,
}

impl<const W: usize> Grid<W> {
    #[inline]
    pub(crate) fn closed(size: Size) -> Self {
        Self { tiles: Plane::filled(size), open: [Plane::EMPTY; 4] }
    }

    /// Gives a connector to a tile that is still closed.
    #[inline]
    pub(crate) fn lay(&mut self, place: Coordinate, connector: Connector) {
        each_side!(|side| self.open[side as usize].insert_if(place, connector.is_open(side)));
    }

    /// Draws every connector uniformly from the eleven shapes.
    ///
    /// Those are exactly the patterns with two or more openings, so each side of every tile gets a
    /// random bit, and the tiles with fewer openings are drawn again.
    pub(crate) fn shuffle(&mut self, rng: &mut impl Rng) {
        let mut undecided = self.tiles;
        while !undecided.is_empty() {
            for side in &mut self.open {
                *side = *side & !undecided | Plane::from_words(|_| rng.next_u64()) & undecided;
            }
            let [a, b, c, d] = self.open;
            undecided = self.tiles & !(a & b | c & d | (a | b) & (c | d));
        }
    }

    #[inline(always)]
    pub(crate) fn connector(&self, place: Coordinate) -> Connector {
        Connector::from_sides(|side: Direction| self.open[side as usize].contains(place))
    }

    #[inline(always)]
    pub(crate) fn open_sides(&self, row: u8) -> Sides<u64> {
        each_side!(|side| self.open[side as usize].row_bits(row))
    }

    /// The tiles joined to `from`, itself included.
    #[inline]
    pub(crate) fn region(&self, from: Coordinate) -> Plane<W> {
        flood(&each_side!(|side| [self.open[side as usize]]), [Plane::tile(from)])[0]
    }

    /// Pushes a line, and puts `inserted` in the gap.
    #[inline]
    pub(crate) fn slide(&mut self, slide: Slide, inserted: Connector) {
        let slid = self.slid(&Slides::new([slide]).on(self.tiles), [inserted]);
        self.open = each_side!(|side| slid[side as usize][0]);
    }

    /// For each slide and the connector that it inserts, where an avatar now at `from` may then
    /// walk: its region, without the tile on which the slide leaves it.
    #[inline(always)]
    pub(crate) fn destinations<const L: usize>(
        &self,
        from: Coordinate,
        slides: &Slides<W, L>,
        inserted: [Connector; L],
    ) -> Lanes<W, L> {
        let pushes = slides.on(self.tiles);
        let moved = pushes.apply(Plane::tile(from));
        let start = each_lane(|lane| moved[lane] | pushes.entry[lane].when(moved[lane].is_empty()));
        let reached = flood(&self.slid(&pushes, inserted), start);
        each_lane(|lane| reached[lane] & !start[lane])
    }

    /// For each slide, inserting `┼`, the tiles from which an avatar would then be joined to `goal`.
    #[inline(always)]
    pub(crate) fn sources<const L: usize>(
        &self,
        goal: Coordinate,
        slides: &Slides<W, L>,
    ) -> Lanes<W, L> {
        let pushes = slides.on(self.tiles);
        let joined = flood(&self.slid(&pushes, [Connector::CROSS; L]), [Plane::tile(goal); L]);
        pushes.origins(&joined, self.tiles)
    }

    /// [`Grid::destinations`] of a single slide.
    #[inline(never)]
    pub(crate) fn walks(&self, from: Coordinate, slide: Slide, inserted: Connector) -> Plane<W> {
        self.destinations(from, &Slides::new([slide]), [inserted])[0]
    }

    /// The tiles that are open on each side, after each slide.
    #[inline(always)]
    fn slid<const L: usize>(
        &self,
        pushes: &Pushes<W, L>,
        inserted: [Connector; L],
    ) -> Sides<Lanes<W, L>> {
        each_side!(|side| {
            let moved = pushes.apply(self.open[side as usize]);
            each_lane(|lane| moved[lane] | pushes.entry[lane].when(inserted[lane].is_open(side)))
        })
    }
}
