//! The classic perfect mazes, on grids of odd side. A *cell* is a square whose coordinates are both
//! even, and the square between two cells is a wall or a passage.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::buildings::Partition;
use crate::draw::{Draw, Random};
use crate::grid::{DOWN, Grid, ORIGIN, Point, RIGHT, STEPS, line};

pub(super) fn cells(grid: &Grid) -> impl Iterator<Item = Point> + use<> {
    grid.points().filter(|point| point.x % 2 == 0 && point.y % 2 == 0)
}

pub(super) fn any_cell(side: i32, random: &mut Random) -> Point {
    random.point(0..(side + 1) / 2) * 2
}

/// The steps from `cell` towards cells that are not yet open.
pub(super) fn ways_on(grid: &Grid, cell: Point) -> Vec<Point> {
    STEPS.into_iter().filter(|&step| grid.has_block(cell + step * 2)).collect()
}

/// Opens `cell`, the next cell that way, and the wall between them.
pub(super) fn join(grid: &mut Grid, cell: Point, step: Point) {
    grid.open(line(cell, step, 3));
}

pub(super) fn depth_first(side: i32, random: &mut Random) -> Grid {
    grow(side, 1.0, random)
}

pub(super) fn prim(side: i32, random: &mut Random) -> Grid {
    grow(side, 0.0, random)
}

pub(super) fn growing(side: i32, random: &mut Random) -> Grid {
    grow(side, random.random_range(0.4..0.95), random)
}

fn grow(side: i32, newest: f64, random: &mut Random) -> Grid {
    let straightness = if random.random_bool(0.3) { random.random_range(0.0..0.7) } else { 0.0 };
    let roots = [ORIGIN, Point::both((side + 1) / 4 * 2), any_cell(side, random)];
    let mut grid = Grid::solid(side);
    let mut tips = vec![(random.pick(&roots), DOWN)];
    while !tips.is_empty() {
        let tip = random.tip(tips.len(), newest);
        let (cell, entered) = tips[tip];
        let ways = ways_on(&grid, cell);
        let straight_on = ways.contains(&entered) && random.random_bool(straightness);
        if let Some(&step) = if straight_on { Some(&entered) } else { ways.choose(random) } {
            join(&mut grid, cell, step);
            tips.push((cell + step * 2, step));
        } else {
            tips.remove(tip);
        }
    }
    grid
}

/// Joins separate regions at random, sometimes with a liking for one direction.
pub(super) fn kruskal(side: i32, random: &mut Random) -> Grid {
    let sideways = if random.random_bool(0.3) { random.random_range(0.1..0.9) } else { 0.5 };
    let mut grid = Grid::solid(side);
    let mut regions: Vec<_> = (0..grid.area()).collect();
    let mut regions_left = cells(&grid).count();
    while regions_left > 1 {
        let cell = any_cell(side, random);
        let step = if random.random_bool(sideways) { RIGHT } else { DOWN };
        if !grid.contains(cell + step) {
            continue;
        }
        let [here, there] = [cell, cell + step * 2].map(|end| regions[grid.number(end)]);
        if here != there {
            regions.iter_mut().filter(|region| **region == here).for_each(|region| *region = there);
            join(&mut grid, cell, step);
            regions_left -= 1;
        }
    }
    grid
}

/// The random walk of Aldous and Broder, which makes every tree equally likely.
pub(super) fn uniform(side: i32, random: &mut Random) -> Grid {
    let mut grid = Grid::solid(side);
    let mut cell = any_cell(side, random);
    let mut unvisited = cells(&grid).count() - 1;
    while unvisited > 0 {
        let step = random.pick(&STEPS);
        let next = cell + step * 2;
        if grid.has_block(next) {
            join(&mut grid, cell, step);
            unvisited -= 1;
        }
        if grid.contains(next) {
            cell = next;
        }
    }
    grid
}

/// Runs along each row, each with one way up. In a binary tree that way is at the run's end.
pub(super) fn sidewinder(side: i32, random: &mut Random) -> Grid {
    let is_binary_tree = random.random();
    let mut grid = Grid::solid(side);
    let mut run = Vec::new();
    for cell in cells(&grid) {
        run.push(cell);
        if grid.contains(cell + RIGHT) && (cell.y == 0 || random.random()) {
            join(&mut grid, cell, RIGHT);
        } else {
            join(&mut grid, if is_binary_tree { cell } else { random.pick(&run) }, DOWN * -1);
            run.clear();
        }
    }
    grid
}

pub(super) fn division(side: i32, random: &mut Random) -> Grid {
    Partition { narrowest: 1, on_lattice: true, second_door: 0.0 }.build(side, random)
}
