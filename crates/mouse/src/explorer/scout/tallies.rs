//! What this maze has been like so far: how often squares of each sort turned out open.
//!
//! These counts are how the scout learns during a run. A lattice shows in the tallies by parity, a
//! long wall in that of its row, and rooms or tunnels in those by neighbour.

use super::arithmetic::log2;
use super::chart::Chart;
use crate::Square;

/// The groups that each square belongs to: see [`Tallies::groups`].
pub(crate) const GROUPS: usize = 10;
/// The first groups come in this many pairs, which change places if east and north do.
pub(crate) const PAIRED_GROUPS: usize = 3;
/// The numbers in [`Tallies::character`].
pub(crate) const TRAITS: usize = 2 + 2 * RELATIONS + CORNERS;

/// Steps, in cells, to the neighbours whose influence is counted. Each is taken in four rotations.
const NEIGHBOURS: [[i32; 2]; 4] = [[1, 0], [1, 1], [2, 0], [2, 2]];
/// The neighbours, and the mirror images.
const RELATIONS: usize = NEIGHBOURS.len() + 1;
/// The ways to fill the rest of a two by two: 0 to 2 blocked sides, and the opposite corner.
const CORNERS: usize = 3 * 2;
/// Imagined observations, half of them open, that keep a short tally from looking certain.
const DOUBT: f32 = 2.0;

#[derive(Clone, Copy, Default)]
struct Tally {
    count: f32,
    balance: f32,
    /// From -1, surely blocked, to 1, surely open.
    lean: f32,
}

impl Tally {
    fn add(&mut self, open: bool) {
        self.count += 1.0;
        self.balance += if open { 1.0 } else { -1.0 };
        self.lean = self.balance / (self.count + DOUBT);
    }
}

pub(crate) struct Tallies {
    all: Tally,
    by_group: [Vec<Tally>; GROUPS],
    /// By relation, and by whether the related square is open.
    by_relative: [[Tally; 2]; RELATIONS],
    by_corner: [Tally; CORNERS],
}

impl Tallies {
    pub(crate) fn new(chart: &Chart) -> Self {
        Self {
            all: Tally::default(),
            by_group: std::array::from_fn(|_| vec![Tally::default(); chart.squares.len()]),
            by_relative: Default::default(),
            by_corner: Default::default(),
        }
    }

    /// Counts the gate at `place`, which has just been seen.
    pub(crate) fn record(&mut self, chart: &Chart, place: [i32; 2], open: bool) {
        self.all.add(open);
        for (tallies, group) in self.by_group.iter_mut().zip(Self::groups(chart, place)) {
            tallies[group as usize].add(open);
        }
        let is_open = |place| match chart.inside(place) {
            Square::Unknown | Square::Goal => None,
            seen => Some(usize::from(seen == Square::Open)),
        };
        let ([x, y], pitch) = (place, chart.pitch as i32);
        let near = |[east, north]: [i32; 2]| is_open([x + east * pitch, y + north * pitch]);
        for (tallies, step) in self.by_relative.iter_mut().zip(NEIGHBOURS) {
            rotations(step).into_iter().filter_map(near).for_each(|other| tallies[other].add(open));
        }
        let [top, right, ..] = chart.room(place);
        let images = [[right, y], [x, top], [right, top]];
        for other in images.into_iter().filter_map(is_open) {
            self.by_relative[NEIGHBOURS.len()][other].add(open);
        }
        for [east, north] in rotations([1, 1]) {
            if let [Some(a), Some(b), Some(far)] = [[east, 0], [0, north], [east, north]].map(near)
            {
                self.by_corner[2 * (a + b) + far].add(open);
            }
        }
    }

    /// How much has been seen, and the lean of each tally that is about the whole maze.
    pub(crate) fn character(&self) -> [f32; TRAITS] {
        let mut traits = [log2(1.0 + self.all.count) / 4.0 - 1.0; TRAITS];
        let tallies = self.by_relative.as_flattened().iter().chain(&self.by_corner);
        for (value, tally) in traits[1..].iter_mut().zip(tallies.chain([&self.all])) {
            *value = tally.lean;
        }
        traits
    }

    /// The lean of each group that `place` belongs to.
    pub(crate) fn leans(&self, chart: &Chart, place: [i32; 2]) -> [f32; GROUPS] {
        let groups = Self::groups(chart, place);
        std::array::from_fn(|sort| self.by_group[sort][groups[sort] as usize].lean)
    }

    /// Which group of each sort `place` is in.
    fn groups(chart: &Chart, place: [i32; 2]) -> [i32; GROUPS] {
        let [top, right, y, x] = chart.room(place);
        // A maze with an even side and an odd lattice often changes its parity half way across.
        let (column_parity, row_parity) =
            ((x & 1) + 2 * i32::from(x > right), (y & 1) + 2 * i32::from(y > top));
        let (from_side, from_end) = (x.min(right), y.min(top));
        [
            x,
            y,
            2 * x + (y & 1),
            2 * y + (x & 1),
            column_parity,
            row_parity,
            4 * column_parity + row_parity,
            2 * (x & 1) + (y & 1),
            from_side.min(from_end),
            from_side + from_end * chart.size[0],
        ]
    }
}

fn rotations([east, north]: [i32; 2]) -> [[i32; 2]; 4] {
    [[east, north], [north, -east], [-east, -north], [-north, east]]
}
