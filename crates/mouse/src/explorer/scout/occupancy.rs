//! The probability that each square is open, from its surroundings and the maze's statistics.

use super::arithmetic::exp2;
use super::grid::{Grid, Point};
use super::network::{H1, Inputs, Network, evaluate};
use super::statistics::{GROUPS, PAIRED_GROUPS, SUMMARY, Statistics};
use crate::map::Square;

/// The predictor's inputs: numbers about the maze, numbers about the square, and flags.
pub const INPUTS: usize = MAZE_INPUTS + SQUARE_INPUTS + 2 * WINDOW + 6 * NEAR;
pub const MAZE_INPUTS: usize = 1 + SUMMARY;
pub const SQUARE_INPUTS: usize = GROUPS + 2;
/// The border and the goal count as near within this many squares.
const NEAR: usize = 4;
/// The most squares around a square that the predictor sees.
const WINDOW: usize = 48;
/// The limit on the log odds, to base two, so that no unseen square is ruled out.
pub const MAX_LOG_ODDS: f32 = 9.0;
/// A discovery updates predictions at once within this many cells. The rest wait for a refresh.
const LOCAL_RADIUS: i32 = 2;
/// The interval between full refreshes grows by one discovery for this many unseen squares.
const SQUARES_PER_DISCOVERY: usize = 32;
/// The fewest discoveries from one refresh to the next.
const MIN_REFRESH_INTERVAL: usize = 8;

pub struct Occupancy {
    /// The probability that each square is open, by grid index. It is 0 or 1 once seen.
    pub p_open: Vec<f32>,
    pub statistics: Statistics,
    /// The possible blocks or walls that were unseen at the last refresh.
    pub unseen: Vec<usize>,
    /// The mean `p_open` of the `unseen` squares at the last refresh.
    pub mean_p_open: f32,
    /// The offsets from a square to the possible blocks or walls in its window.
    window: Vec<Point>,
    /// The flag inputs, by grid index: open and blocked bits for each square in the window, then
    /// the [`landmarks`]. Each pair of bits is a [`Square`], so a goal sets both.
    flags: Vec<u128>,
    updates: usize,
    next_refresh: usize,
}

impl Occupancy {
    pub fn new(grid: &Grid) -> Self {
        let indices = 0..grid.squares.len();
        let is_unseen = |&index: &usize| {
            grid.squares[index] == Square::Unknown && grid.can_block(grid.point(index))
        };
        // Square (1, 0) can block in both kinds of maze, so its window fits all such squares.
        let window: Vec<_> = square_around([0, 0], 2 + grid.pitch as i32)
            .filter(|&[east, north]| [east, north] != [0, 0] && grid.can_block([1 + east, north]))
            .collect();
        let mut occupancy = Self {
            p_open: grid.squares.iter().map(|&s| f32::from(s != Square::Blocked)).collect(),
            statistics: Statistics::new(grid),
            unseen: indices.filter(is_unseen).collect(),
            mean_p_open: 0.0,
            window,
            flags: vec![0; grid.squares.len()],
            updates: 0,
            next_refresh: 0,
        };
        for &index in &occupancy.unseen {
            let window = occupancy.window.iter().rev().fold(0, |flags, &step| {
                let offset = grid.offset(oriented(grid, index, step));
                flags << 2 | grid.squares[index.wrapping_add_signed(offset)] as u128
            });
            occupancy.flags[index] = window | u128::from(landmarks(grid, index)) << (2 * WINDOW);
        }
        occupancy
    }

    /// Updates the statistics and flags for a square that has just been added to `grid`.
    pub fn record(&mut self, grid: &Grid, index: usize) {
        let open = grid.squares[index] == Square::Open;
        self.p_open[index] = f32::from(open);
        self.statistics.record(grid, grid.point(index), open);
        for (slot, &step) in self.window.iter().enumerate() {
            // An offset and its mirror image lead to walls that run the same way.
            let other = index.wrapping_add_signed(-grid.offset(step));
            let other = index.wrapping_add_signed(-grid.offset(oriented(grid, other, step)));
            self.flags[other] |= (grid.squares[index] as u128) << (2 * slot);
        }
    }

    /// Updates the predictions after a discovery at `index`.
    pub fn update(&mut self, grid: &Grid, predictor: &Network, index: usize) {
        let shared = predictor.accumulate([0.0; H1], &self.maze_inputs());
        let predict = |occupancy: &mut Self, index: usize| {
            let log_odds = evaluate(predictor, &shared, &occupancy.square_inputs(grid, index));
            occupancy.p_open[index] = probability(log_odds);
        };
        self.updates += 1;
        if self.updates >= self.next_refresh {
            self.unseen.retain(|&index| grid.squares[index] == Square::Unknown);
            (0..self.unseen.len()).for_each(|i| predict(self, self.unseen[i]));
            let sum: f32 = self.unseen.iter().map(|&index| self.p_open[index]).sum();
            self.mean_p_open = sum / self.unseen.len().max(1) as f32;
            // Refresh more often early on, when discoveries say the most about the kind of maze.
            self.next_refresh = self.updates
                + self
                    .updates
                    .min(self.unseen.len() / SQUARES_PER_DISCOVERY)
                    .max(MIN_REFRESH_INTERVAL);
        } else {
            square_around(grid.point(index), LOCAL_RADIUS * grid.pitch as i32)
                .filter(|&point| grid.can_block(point))
                .map(|point| grid.index_at(point))
                .filter(|&index| grid.squares[index] == Square::Unknown)
                .for_each(|index| predict(self, index));
        }
    }

    pub fn maze_inputs(&self) -> Inputs<MAZE_INPUTS> {
        Inputs::new(0, &[&[1.0], &self.statistics.summary()])
    }

    #[inline]
    pub fn square_inputs(&self, grid: &Grid, index: usize) -> Inputs<SQUARE_INPUTS> {
        let mut group_means = self.statistics.group_means(grid, grid.point(index));
        for pair in group_means[..2 * PAIRED_GROUPS].as_chunks_mut().0 {
            *pair = oriented(grid, index, *pair);
        }
        let bearing = to_goal(grid, index).map(|squares| squares / (squares.abs() + NEAR as f32));
        Inputs { flags: self.flags[index], ..Inputs::new(MAZE_INPUTS, &[&group_means, &bearing]) }
    }
}

/// Exchanges east and north for a wall that runs east, so that all walls can share their weights.
fn oriented<T>(grid: &Grid, index: usize, [east, north]: [T; 2]) -> [T; 2] {
    if grid.pitch == 2 && grid.point(index)[1] % 2 != 0 { [north, east] } else { [east, north] }
}

fn to_goal(grid: &Grid, index: usize) -> [f32; 2] {
    let point = grid.point(index);
    oriented(grid, index, [0, 1].map(|axis| grid.goal_centre[axis] - point[axis] as f32))
}

/// One-hot flags for six distances under [`NEAR`]: to the goal on each axis, and to each border.
fn landmarks(grid: &Grid, index: usize) -> u32 {
    let [north, east, south, west] = grid.to_border(grid.point(index));
    let borders = [[north, east], [south, west]].map(|pair| oriented(grid, index, pair));
    let goal = to_goal(grid, index).map(|squares| squares.abs() as i32);
    let goal = if goal[0].max(goal[1]) < NEAR as i32 { goal } else { [NEAR as i32; 2] };
    let distances = borders.into_iter().chain([goal]).flatten().rev();
    distances.fold(0, |flags, squares| {
        flags << NEAR | if squares < NEAR as i32 { 1 << squares } else { 0 }
    })
}

/// The probability for an output of the predictor.
pub fn probability(log_odds: f32) -> f32 {
    1.0 / (1.0 + exp2(-log_odds.clamp(-MAX_LOG_ODDS, MAX_LOG_ODDS)))
}

fn square_around([x, y]: Point, radius: i32) -> impl Iterator<Item = Point> {
    (y - radius..y + radius + 1)
        .flat_map(move |y| (x - radius..x + radius + 1).map(move |x| [x, y]))
}
