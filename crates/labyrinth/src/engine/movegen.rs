//! Move generation: all legal moves of a position, as sets of destinations.

use std::array;

use multiversion::multiversion;

use super::grid::Grid;
use super::lanes::{Lanes, Slides, each_lane, line, union};
use super::plane::Plane;
use crate::geometry::{Coordinate, Size};
use crate::tile::{Connector, Rotation};
use crate::turn::{Move, Slide};

/// The positions that a wide flood counts as, for each word of a plane.
const WORK_PER_WORD: usize = 2;

/// A wide flood takes about as long again for every so many tiles that it reaches.
const TILES_PER_FLOOD: usize = 24;

/// The tiles of a game, without its avatars or gems.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Layout<const W: usize> {
    size: Size,
    grid: Grid<W>,
    spare: Connector,
    last: Option<Slide>,
}

impl<const W: usize> Layout<W> {
    pub(crate) fn new(
        size: Size,
        connector: impl Fn(Coordinate) -> Connector,
        spare: Connector,
        last: Option<Slide>,
    ) -> Self {
        let mut grid = Grid::closed(size);
        size.coordinates().for_each(|place| grid.lay(place, connector(place)));
        Self { size, grid, spare, last }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// The tiles joined to `from`, itself included.
    pub(crate) fn region(&self, from: Coordinate) -> Plane<W> {
        self.grid.region(from)
    }

    /// Turns the spare and pushes it in.
    pub(crate) fn insert(&mut self, slide: Slide, rotation: Rotation) {
        let dropped = self.grid.connector(slide.exit(self.size));
        self.grid.slide(slide, self.spare.turned(rotation));
        (self.spare, self.last) = (dropped, Some(slide));
    }
}

/// The first half of a move, and where the second may end.
#[derive(Clone, Copy)]
pub(crate) struct Insertion<const W: usize> {
    pub(crate) slide: Slide,
    pub(crate) rotation: Rotation,
    pub(crate) destinations: Plane<W>,
}

impl<const W: usize> Insertion<W> {
    pub(crate) fn walking_to(&self, to: Coordinate) -> Move {
        Move { slide: self.slide, rotation: self.rotation, to }
    }

    /// Every tile that one of `insertions` leads to.
    pub(crate) fn reach(insertions: &[Self]) -> Plane<W> {
        insertions.iter().fold(Plane::EMPTY, |reach, each| reach | each.destinations)
    }
}

/// Generates moves for one size of board, and counts its work.
pub(crate) struct MoveGenerator<const W: usize> {
    slides: Vec<Slide>,
    /// The slides as lanes, if the board fits one word. A small board's repeat to fill them.
    masks: Option<Box<Slides<W, 16>>>,
    work: u64,
}

impl<const W: usize> MoveGenerator<W> {
    pub(crate) fn new(size: Size) -> Self {
        let slides: Vec<Slide> = Slide::all(size).collect();
        let lanes = array::from_fn(|lane| slides[lane % slides.len()]);
        let masks = if const { W == 1 } { Some(Box::new(Slides::new(lanes))) } else { None };
        Self { slides, masks, work: 0 }
    }

    /// The positions tried so far. One on a wide board counts as several, as it takes longer.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    /// The legal insertions of an avatar at `from`, by slide and then rotation.
    ///
    /// Left out are a rotation that offers the same destinations as the one before and, on a
    /// board over 16x16, all but the first of the slides that do not touch the avatar's region.
    pub(crate) fn insertions(&mut self, layout: &Layout<W>, from: Coordinate) -> Vec<Insertion<W>> {
        let Some(walks) = self.all_at_once(layout, from) else {
            return self.slide_by_slide(layout, from);
        };
        let mut found = Vec::with_capacity(32);
        for (lane, &slide) in self.slides.iter().enumerate() {
            if layout.last != Some(slide.reversed()) {
                list(&mut found, slide, walks.iter().map(|lanes| lanes[lane]));
            }
        }
        found
    }

    /// Every tile on which an avatar at `from` can end its move.
    pub(crate) fn reach(&mut self, layout: &Layout<W>, from: Coordinate) -> Plane<W> {
        let Some([a, b, c, d]) = &self.all_at_once(layout, from) else {
            return Insertion::reach(&self.slide_by_slide(layout, from));
        };
        let forbidden = layout.last.map(Slide::reversed);
        let legal = |lane| self.slides.get(lane).is_some_and(|&slide| Some(slide) != forbidden);
        union::<W, 16>(&each_lane(|lane| (a[lane] | b[lane] | c[lane] | d[lane]).when(legal(lane))))
    }

    /// The destinations by rotation and then slide, legal or not, if the board fits one word.
    #[inline(always)]
    fn all_at_once(&mut self, layout: &Layout<W>, from: Coordinate) -> Option<[Lanes<W, 16>; 4]> {
        // A constant condition, so that no vector code is compiled for the wide boards.
        if const { W > 1 } {
            return None;
        }
        self.work += 16 * layout.spare.rotations().len() as u64;
        Some(walks_by_rotation(self.masks.as_ref()?, layout, from))
    }

    fn slide_by_slide(&mut self, layout: &Layout<W>, from: Coordinate) -> Vec<Insertion<W>> {
        let Layout { size, grid, spare, last } = layout;
        let surroundings = grid.region(from).grown();
        let cost = (WORK_PER_WORD * W * (1 + surroundings.len() / TILES_PER_FLOOD)) as u64;
        let mut found = Vec::new();
        let mut tried_distant = false;
        for &slide in self.slides.iter().filter(|slide| *last != Some(slide.reversed())) {
            let distant = (line(slide) & surroundings).is_empty();
            if W > 4 && distant && std::mem::replace(&mut tried_distant, true) {
                continue;
            }
            let mut walks = |inserted| {
                self.work += cost;
                grid.walks(from, slide, inserted)
            };
            let bound = walks(Connector::CROSS);
            if bound.contains(slide.entry(*size)) || from == slide.exit(*size) {
                let shapes = spare.rotations().iter().map(|&rotation| spare.turned(rotation));
                list(&mut found, slide, shapes.map(walks));
            } else {
                // The avatar cannot reach the inserted tile, so its shape makes no difference.
                list(&mut found, slide, [bound].into_iter());
            }
        }
        found
    }
}

/// Adds the insertions of `slide` that have distinct destinations, given their `walks` by rotation.
#[inline(always)]
fn list<const W: usize>(
    found: &mut Vec<Insertion<W>>,
    slide: Slide,
    walks: impl Iterator<Item = Plane<W>>,
) {
    let mut previous = Plane::EMPTY;
    for (rotation, destinations) in Rotation::ALL.into_iter().zip(walks) {
        if destinations != previous && !destinations.is_empty() {
            found.push(Insertion { slide, rotation, destinations });
            previous = destinations;
        }
    }
}

/// A rotation that repeats a shape is left empty.
#[multiversion(targets(
    "x86_64+avx512vl+avx512bw+avx512dq+avx512vbmi2+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt"
))]
fn walks_by_rotation<const W: usize>(
    masks: &Slides<W, 16>,
    layout: &Layout<W>,
    from: Coordinate,
) -> [Lanes<W, 16>; 4] {
    let mut all = [[Plane::EMPTY; 16]; 4];
    for (walks, &rotation) in all.iter_mut().zip(layout.spare.rotations()) {
        *walks = layout.grid.destinations(from, masks, [layout.spare.turned(rotation); 16]);
    }
    all
}
