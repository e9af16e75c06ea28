//! The classic perfect mazes, on canvases of odd side. A *cell* is a square whose coordinates are both
//! even, and the square between two cells is a wall or a passage.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::buildings::Partition;
use super::canvas::{Canvas, DOWN, ORIGIN, Point, RIGHT, STEPS, line};
use super::sampling::{Random, Sample};

pub(super) fn cells(canvas: &Canvas) -> impl Iterator<Item = Point> + use<> {
    canvas.points().filter(|point| point.x % 2 == 0 && point.y % 2 == 0)
}

pub(super) fn any_cell(side: i32, random: &mut Random) -> Point {
    random.point(0..(side + 1) / 2) * 2
}

/// The steps from `cell` towards cells that are not yet open.
pub(super) fn ways_on(canvas: &Canvas, cell: Point) -> Vec<Point> {
    STEPS.into_iter().filter(|&step| canvas.has_block(cell + step * 2)).collect()
}

/// Opens `cell`, the next cell that way, and the wall between them.
pub(super) fn join(canvas: &mut Canvas, cell: Point, step: Point) {
    canvas.open(line(cell, step, 3));
}

pub(super) fn depth_first(side: i32, random: &mut Random) -> Canvas {
    grow(side, 1.0, random)
}

pub(super) fn prim(side: i32, random: &mut Random) -> Canvas {
    grow(side, 0.0, random)
}

pub(super) fn growing(side: i32, random: &mut Random) -> Canvas {
    grow(side, random.random_range(0.4..0.95), random)
}

fn grow(side: i32, newest: f64, random: &mut Random) -> Canvas {
    let straightness = if random.random_bool(0.3) { random.random_range(0.0..0.7) } else { 0.0 };
    let roots = [ORIGIN, Point::both((side + 1) / 4 * 2), any_cell(side, random)];
    let mut canvas = Canvas::solid(side);
    let mut tips = vec![(random.pick(&roots), DOWN)];
    while !tips.is_empty() {
        let tip = random.tip(tips.len(), newest);
        let (cell, entered) = tips[tip];
        let ways = ways_on(&canvas, cell);
        let straight_on = ways.contains(&entered) && random.random_bool(straightness);
        if let Some(&step) = if straight_on { Some(&entered) } else { ways.choose(random) } {
            join(&mut canvas, cell, step);
            tips.push((cell + step * 2, step));
        } else {
            tips.remove(tip);
        }
    }
    canvas
}

/// Joins separate regions at random, sometimes with a liking for one direction.
pub(super) fn kruskal(side: i32, random: &mut Random) -> Canvas {
    let sideways = if random.random_bool(0.3) { random.random_range(0.1..0.9) } else { 0.5 };
    let mut canvas = Canvas::solid(side);
    let mut regions: Vec<_> = (0..canvas.area()).collect();
    let mut regions_left = cells(&canvas).count();
    while regions_left > 1 {
        let cell = any_cell(side, random);
        let step = if random.random_bool(sideways) { RIGHT } else { DOWN };
        if !canvas.contains(cell + step) {
            continue;
        }
        let [here, there] = [cell, cell + step * 2].map(|end| regions[canvas.number(end)]);
        if here != there {
            regions.iter_mut().filter(|region| **region == here).for_each(|region| *region = there);
            join(&mut canvas, cell, step);
            regions_left -= 1;
        }
    }
    canvas
}

pub(super) fn division(side: i32, random: &mut Random) -> Canvas {
    Partition { narrowest: 1, on_lattice: true, second_door: 0.0 }.build(side, random)
}
