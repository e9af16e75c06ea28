//! How often squares of each sort have been open in this run.
//!
//! These means tell the networks what kind of maze this is. A lattice shows in the means by parity,
//! a long wall in the mean of its row, and rooms or tunnels in the means by neighbour.

use super::arithmetic::log2;
use super::grid::{Grid, Point};
use crate::map::Square;

/// The groups that each square belongs to: see `Statistics::groups`.
pub const GROUPS: usize = 10;
/// The first groups form this many pairs, whose members swap when east and north are swapped.
pub const PAIRED_GROUPS: usize = 3;
/// The numbers in [`Statistics::summary`].
pub const SUMMARY: usize = 2 + 2 * RELATIONS + CORNERS;

/// Steps, in cells, to the neighbours whose influence is counted. Each is taken in four rotations.
const NEIGHBOURS: [Point; 4] = [[1, 0], [1, 1], [2, 0], [2, 2]];
/// The number of related squares: one for each neighbour, and one for mirror images.
const RELATIONS: usize = NEIGHBOURS.len() + 1;
/// The patterns of the other squares of a 2x2 block: 0 to 2 blocked sides, by the diagonal's state.
const CORNERS: usize = 3 * 2;
/// Pseudo-observations, half of them open, that shrink the mean of a few squares towards zero.
const PRIOR_COUNT: f32 = 2.0;

#[derive(Clone, Copy, Default)]
struct Mean {
    count: f32,
    sum: f32,
    /// From -1, surely blocked, to 1, surely open.
    value: f32,
}

impl Mean {
    fn add(&mut self, open: bool) {
        self.count += 1.0;
        self.sum += if open { 1.0 } else { -1.0 };
        self.value = self.sum / (self.count + PRIOR_COUNT);
    }
}

pub struct Statistics {
    all: Mean,
    by_group: [Vec<Mean>; GROUPS],
    /// By relation, and by whether the related square is open.
    by_relative: [[Mean; 2]; RELATIONS],
    by_corner: [Mean; CORNERS],
}

impl Statistics {
    pub fn new(grid: &Grid) -> Self {
        Self {
            all: Mean::default(),
            by_group: std::array::from_fn(|_| vec![Mean::default(); grid.squares.len()]),
            by_relative: Default::default(),
            by_corner: Default::default(),
        }
    }

    /// Counts the square at `point`, which has just been seen.
    pub fn record(&mut self, grid: &Grid, point: Point, open: bool) {
        self.all.add(open);
        for (means, group) in self.by_group.iter_mut().zip(Self::groups(grid, point)) {
            means[group as usize].add(open);
        }
        let is_open = |point| match grid.inside(point) {
            Square::Unknown | Square::Goal => None,
            seen => Some(usize::from(seen == Square::Open)),
        };
        let ([x, y], pitch) = (point, grid.pitch as i32);
        let near = |[east, north]: Point| is_open([x + east * pitch, y + north * pitch]);
        for (means, step) in self.by_relative.iter_mut().zip(NEIGHBOURS) {
            rotations(step).into_iter().filter_map(near).for_each(|other| means[other].add(open));
        }
        let [top, right, ..] = grid.to_border(point);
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

    /// How much has been seen, and each mean that is about the whole maze.
    pub fn summary(&self) -> [f32; SUMMARY] {
        let mut summary = [log2(1.0 + self.all.count) / 4.0 - 1.0; SUMMARY];
        let means = self.by_relative.as_flattened().iter().chain(&self.by_corner);
        for (value, mean) in summary[1..].iter_mut().zip(means.chain([&self.all])) {
            *value = mean.value;
        }
        summary
    }

    /// The mean of each group that `point` belongs to.
    pub fn group_means(&self, grid: &Grid, point: Point) -> [f32; GROUPS] {
        let groups = Self::groups(grid, point);
        std::array::from_fn(|sort| self.by_group[sort][groups[sort] as usize].value)
    }

    /// Which group of each sort `point` is in.
    fn groups(grid: &Grid, point: Point) -> [i32; GROUPS] {
        let [top, right, y, x] = grid.to_border(point);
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
            from_side + from_end * grid.size[0],
        ]
    }
}

fn rotations([east, north]: Point) -> [Point; 4] {
    [[east, north], [north, -east], [-east, -north], [-north, east]]
}
