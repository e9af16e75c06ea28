//! Ragged passages that follow no lattice.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::draw::{Draw, Random, eroded, littered};
use crate::grid::{DOWN, Grid, Point, STEPS};

/// Whether a tunnel may meet another corner to corner.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Corners {
    MayTouch,
    KeptApart,
}

/// Long and winding.
pub(super) fn tunnels(side: i32, random: &mut Random) -> Grid {
    let newest = if random.random_bool(0.6) { 1.0 } else { random.random_range(0.6..1.0) };
    burrow(side, newest, Corners::MayTouch, random)
}

/// Short and branching.
pub(super) fn coral(side: i32, random: &mut Random) -> Grid {
    burrow(side, random.perhaps_up_to(0.5), Corners::MayTouch, random)
}

/// With unbroken walls, as a person would draw them.
pub(super) fn tidy_tunnels(side: i32, random: &mut Random) -> Grid {
    burrow(side, random.random_range(0.3..1.4_f64).min(1.0), Corners::KeptApart, random)
}

/// Grows a tree of tunnels square by square, and may then knock a few holes in it.
fn burrow(side: i32, newest: f64, corners: Corners, random: &mut Random) -> Grid {
    let mut grid = Grid::solid(side);
    let root = if random.random_bool(0.6) { grid.centre() } else { random.point(0..side) };
    grid.open([root]);
    let mut tips = vec![root];
    while !tips.is_empty() {
        let tip = random.tip(tips.len(), newest);
        let can_dig = |&step: &Point| {
            let next = tips[tip] + step;
            let far_corners = [next + step + step.turned(), next + step - step.turned()];
            let is_apart = far_corners.into_iter().all(|corner| grid.is_blocked(corner));
            grid.has_block(next)
                && grid.open_sides(next) == 1
                && (is_apart || corners == Corners::MayTouch)
        };
        let ways: Vec<_> = STEPS.into_iter().filter(can_dig).collect();
        if let Some(&step) = ways.choose(random) {
            let next = tips[tip] + step;
            grid.open([next]);
            tips.push(next);
        } else {
            tips.remove(tip);
        }
    }
    eroded(grid, random.perhaps_up_to(0.08), random)
}

/// Noise, smoothed by letting each square follow the majority around it.
pub(super) fn caverns(side: i32, random: &mut Random) -> Grid {
    let mut grid = littered(Grid::empty(side), random.random_range(0.36..0.52), random);
    let has_solid_border = random.random_bool(0.4);
    for _ in 0..random.random_range(1..=4) {
        grid = Grid::new(side, |point| {
            // Otherwise about half of the border counts: the squares that lie on a diagonal.
            let is_rock = |&near: &Point| {
                let is_diagonal = near.x != point.x && near.y != point.y;
                if has_solid_border || is_diagonal {
                    grid.is_blocked(near)
                } else {
                    grid.has_block(near)
                }
            };
            point.surroundings().filter(is_rock).count() >= 5
        });
    }
    grid
}

/// The trail of a random walk, which now and then starts again from a corner.
pub(super) fn drunkard(side: i32, random: &mut Random) -> Grid {
    let (density, straightness) = (random.random_range(0.4..0.6), random.perhaps_up_to(0.85));
    let mut grid = Grid::solid(side);
    let (mut point, mut step) = (grid.centre(), DOWN);
    let mut to_dig = (grid.area() as f64 * (1.0 - density)) as usize;
    while to_dig > 0 {
        to_dig -= usize::from(grid.is_blocked(point));
        grid.open([point]);
        if !random.random_bool(straightness) {
            step = random.pick(&STEPS);
        }
        if random.random_bool(0.004) {
            point = random.pick(&grid.corners());
        } else if grid.contains(point + step) {
            point = point + step;
        }
    }
    grid
}
