//! Mazes made from [`trees`], by adding loops and fitting them to an even side.

use rand::RngExt;

use super::canvas::{Canvas, Point, STEPS};
use super::sampling::{Generator, Random, Sample, add_blocks, add_holes};
use super::trees;

/// The trees that have no long straight lines of their own.
const WINDING: [Generator; 4] = [trees::depth_first, trees::prim, trees::growing, trees::kruskal];

/// A tree with few loops or none.
pub(super) fn plain(tree: Generator, side: i32, random: &mut Random) -> Canvas {
    fitted(tree, side, random.zero_or_up_to(0.2), random)
}

pub(super) fn depth_first(side: i32, random: &mut Random) -> Canvas {
    plain(trees::depth_first, side, random)
}

pub(super) fn braided(side: i32, random: &mut Random) -> Canvas {
    fitted(random.pick(&WINDING), side, random.random_range(0.3..1.0), random)
}

/// Holes in the walls, and sometimes rubble in the passages.
pub(super) fn worn(side: i32, random: &mut Random) -> Canvas {
    let canvas = fitted(random.pick(&WINDING), side, 0.1, random);
    let canvas = add_holes(canvas, random.random_range(0.03..0.25), random);
    add_blocks(canvas, random.zero_or_up_to(0.05), random)
}

/// Passages or walls that are more than one square thick.
pub(super) fn wide(side: i32, random: &mut Random) -> Canvas {
    let (passage, wall) = random.pick(&[(2, 1), (2, 1), (3, 1), (2, 2), (1, 2)]);
    let period = passage + wall;
    let cells = ((side + wall + random.random_range(0..period)) / period).max(2);
    let thin = looped(random.pick(&WINDING), 2 * cells - 1, random.zero_or_up_to(0.3), random);
    let shrink = |n: i32| (2 * (n / period) + i32::from(n % period >= passage)).min(thin.side - 1);
    Canvas::new(side, |point| thin.is_blocked(point.map(shrink)))
}

/// A tree in which each cell, or each dead end, has a chance of `loops` to lose another wall.
fn looped(tree: Generator, side: i32, loops: f64, random: &mut Random) -> Canvas {
    let mut canvas = tree(side, random);
    let only_dead_ends = random.random();
    let tries = if only_dead_ends { 8 } else { 1 };
    for cell in trees::cells(&canvas) {
        if (!only_dead_ends || canvas.open_sides(cell) == 1) && random.random_bool(loops) {
            let mut sides = (0..tries).map(|_| cell + random.pick(&STEPS));
            let wall = sides.find(|&wall| canvas.has_block(wall));
            canvas.open(wall);
        }
    }
    canvas
}

/// The ways in which people fit a tree of odd side into a maze of even side.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    SolidMargin,
    OpenMargin,
    DoubledEdge,
    DoubledMiddle,
    DoubledAnywhere,
    Cropped,
}

fn fitted(tree: Generator, side: i32, loops: f64, random: &mut Random) -> Canvas {
    let fit = random.pick(&[
        Fit::SolidMargin,
        Fit::SolidMargin,
        Fit::OpenMargin,
        Fit::DoubledEdge,
        Fit::DoubledMiddle,
        Fit::DoubledMiddle,
        Fit::DoubledAnywhere,
        Fit::Cropped,
    ]);
    let odd = looped(tree, if fit == Fit::Cropped { side + 1 } else { side - 1 }, loops, random);
    match fit {
        Fit::SolidMargin | Fit::Cropped => Canvas::new(side, |point| odd.is_blocked(point)),
        Fit::OpenMargin => Canvas::new(side, |point| odd.has_block(point)),
        Fit::DoubledEdge => doubled(&odd, Point::both(side - 2), false),
        Fit::DoubledMiddle => doubled(&odd, Point::both(side / 2 - 1), random.random()),
        Fit::DoubledAnywhere => doubled(&odd, random.point(0..side - 1), random.random()),
    }
}

/// Draws the row and the column of `seam` twice. With `stays_narrow`, passages along them do not
/// become two squares wide.
fn doubled(odd: &Canvas, seam: Point, stays_narrow: bool) -> Canvas {
    Canvas::new(odd.side + 1, |Point { x, y }| {
        let source = Point::new(x - i32::from(x > seam.x), y - i32::from(y > seam.y));
        let widens_column = x == seam.x + 1 && seam.x % 2 == 0 && source.y % 2 == 1;
        let widens_row = y == seam.y + 1 && seam.y % 2 == 0 && source.x % 2 == 1;
        odd.is_blocked(source) || stays_narrow && (widens_column || widens_row)
    })
}
