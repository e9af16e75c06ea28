//! Kinds that the scout is never fitted on, to show how it does in mazes that are new to it.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::trees::{any_cell, cells, join, ways_on};
use crate::draw::{Draw, Random, eroded, littered};
use crate::grid::{DOWN, Grid, Point, RIGHT, STEPS, line};

/// A walk carves until it is stuck, and then hunts for a place to go on from.
pub(super) fn hunt_and_kill(side: i32, random: &mut Random) -> Grid {
    let mut grid = Grid::solid(side);
    let mut cell = any_cell(side, random);
    loop {
        while let Some(&step) = ways_on(&grid, cell).choose(random) {
            join(&mut grid, cell, step);
            cell = cell + step * 2;
        }
        let Some((next, step)) = hunt(&grid) else { return grid };
        join(&mut grid, next, step);
        cell = next;
    }
}

/// The first closed cell beside an open one, and the step towards that one.
fn hunt(grid: &Grid) -> Option<(Point, Point)> {
    let closed = cells(grid).filter(|&cell| grid.is_blocked(cell));
    let mut walls = closed.flat_map(|cell| STEPS.map(|step| (cell, step)));
    walls.find(|&(cell, step)| !grid.is_blocked(cell + step * 2))
}

/// Unevenly spaced streets, with roadblocks.
pub(super) fn streets(side: i32, random: &mut Random) -> Grid {
    let mut grid = Grid::solid(side);
    for (along, across) in [(DOWN, RIGHT), (RIGHT, DOWN)] {
        let mut place = 0;
        while place < side {
            grid.open(line(across * place, along, side));
            place += random.random_range(2..=4);
        }
    }
    littered(grid, random.random_range(0.08..0.16), random)
}

/// Parallel walls with teeth on both sides, and doors between the teeth.
pub(super) fn combs(side: i32, random: &mut Random) -> Grid {
    let mut grid = Grid::empty(side);
    for y in (random.random_range(2..=4)..side - 1).step_by(6) {
        grid.block(line(DOWN * y, RIGHT, side));
        let first_tooth = random.random_range(0..2);
        for x in (first_tooth..side).step_by(2) {
            let (above, below) = (random.random_range(0..=2), random.random_range(0..=2));
            grid.block(line(Point::new(x, y - above), DOWN, above + 1 + below));
        }
        for _ in 0..random.random_range(1..=3) {
            grid.open([Point::new(2 * random.random_range(0..side / 2) + 1 - first_tooth, y)]);
        }
    }
    grid
}

/// Nested round walls, with holes.
pub(super) fn circles(side: i32, random: &mut Random) -> Grid {
    const THICKNESS: f64 = 1.05;
    let spacing = random.random_range(2.6..3.6);
    let from_middle = |coordinate| f64::from(2 * coordinate - side + 1) / 2.0;
    let grid = Grid::new(side, |point| {
        let (x, y) = (from_middle(point.x), from_middle(point.y));
        (x * x + y * y).sqrt() % spacing > spacing - THICKNESS
    });
    eroded(grid, random.random_range(0.06..0.16), random)
}

/// Rooms laid like the bricks of a wall, with holes in the mortar.
pub(super) fn bricks(side: i32, random: &mut Random) -> Grid {
    let (width, height) = (random.random_range(4..=6), random.random_range(2..=4));
    let grid = Grid::new(side, |Point { x, y }| {
        let stagger = y / height % 2 * (width / 2);
        (y + 1) % height == 0 || (x + stagger + 1) % width == 0
    });
    eroded(grid, random.random_range(0.18..0.32), random)
}

/// One small pattern repeated, with flaws.
pub(super) fn tiles(side: i32, random: &mut Random) -> Grid {
    let mut tile = Grid::empty(random.random_range(3..=5));
    while tile.density() < 1.0 / 3.0 {
        tile.block([random.point(0..tile.side)]);
    }
    let grid = Grid::new(side, |point| tile.is_blocked(point.map(|place| place % tile.side)));
    littered(eroded(grid, 0.06, random), 0.04, random)
}

/// The cellular automata Mazectric (B3/S1234) and Maze (B3/S12345).
pub(super) fn automaton(side: i32, random: &mut Random) -> Grid {
    let survives = 1..=random.random_range(4..=5);
    let mut grid = littered(Grid::empty(side), 0.4, random);
    for _ in 0..30 {
        grid = Grid::new(side, |point| {
            let is_neighbour = |&near: &Point| near != point && grid.has_block(near);
            let neighbours = point.surroundings().filter(is_neighbour).count();
            neighbours == 3 || grid.is_blocked(point) && survives.contains(&neighbours)
        });
    }
    grid
}

/// Each room is the squares nearest to one site, and its walls have holes.
pub(super) fn voronoi(side: i32, random: &mut Random) -> Grid {
    let sites: Vec<_> = (0..random.random_range(8..=20)).map(|_| random.point(0..side)).collect();
    let room =
        |Point { x, y }| sites.iter().min_by_key(|site| (site.x - x).pow(2) + (site.y - y).pow(2));
    let grid = Grid::new(side, |point| {
        let is_next_door =
            |next: Point| next.x < side && next.y < side && room(next) != room(point);
        is_next_door(point + RIGHT) || is_next_door(point + DOWN)
    });
    eroded(grid, random.random_range(0.08..0.2), random)
}
