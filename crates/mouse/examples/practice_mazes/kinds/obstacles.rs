//! Open ground with things strewn on it.

use rand::RngExt;

use crate::draw::{Draw, Random, eroded, littered};
use crate::grid::{DOWN, Grid, ORIGIN, Point, RIGHT, STEPS, line, rectangle};
use crate::solvable::is_solvable;

pub(super) fn sparse(side: i32, random: &mut Random) -> Grid {
    littered(Grid::empty(side), random.random_range(0.08..0.28), random)
}

pub(super) fn dense(side: i32, random: &mut Random) -> Grid {
    littered(Grid::empty(side), random.random_range(0.28..0.44), random)
}

/// Straight walls that may cross.
pub(super) fn bars(side: i32, random: &mut Random) -> Grid {
    let (density, longest) = (random.random_range(0.18..0.4), random.random_range(4..=12));
    let mut grid = Grid::empty(side);
    while grid.density() < density {
        let (step, length) = (random.pick(&[RIGHT, DOWN]), random.random_range(2..=longest));
        grid.block(line(random.point(0..side) - step * (length / 3), step, length));
    }
    grid
}

/// Walls that may bend, and stop short of what lies ahead.
pub(super) fn fences(side: i32, random: &mut Random) -> Grid {
    let (longest, bendiness) = (random.random_range(4..=20), random.perhaps_up_to(0.4));
    let mut grid = Grid::empty(side);
    for _ in 0..random.random_range(side..=8 * side) {
        let (mut point, mut step) = (random.point(0..side), random.pick(&STEPS));
        for _ in 0..random.random_range(2..=longest) {
            let aside = step.turned();
            let mut clearance =
                [point, point + step].into_iter().flat_map(|middle| line(middle - aside, aside, 3));
            if clearance.any(|near| grid.has_block(near)) {
                break;
            }
            grid.block([point]);
            if random.random_bool(bendiness) {
                step = aside * random.pick(&[1, -1]);
            }
            point = point + step;
        }
    }
    grid
}

/// Solid rectangles, which in half of the mazes never touch.
pub(super) fn boxes(side: i32, random: &mut Random) -> Grid {
    let (density, largest) = (random.random_range(0.2..0.45), random.random_range(2..=5));
    let may_touch = random.random();
    let mut grid = Grid::empty(side);
    for _ in 0..400 {
        if grid.density() > density {
            break;
        }
        let size = Point::new(random.random_range(1..=largest), random.random_range(2..=largest));
        let size = random.pick(&[size, size.transposed()]);
        let corner = random.place_for(size, side);
        let mut clearance = rectangle(corner - Point::both(1), size + Point::both(2));
        if may_touch || !clearance.any(|near| grid.has_block(near)) {
            grid.block(rectangle(corner, size));
        }
    }
    grid
}

/// Slanting walls: loose strokes, parallel lines or nested diamonds.
pub(super) fn diagonals(side: i32, random: &mut Random) -> Grid {
    if random.random() {
        return strokes(side, random);
    }
    let (spacing, is_parallel) = (random.random_range(3..=6), random.random());
    let from_middle = |coordinate: i32| (2 * coordinate - side + 1).abs() / 2;
    let grid = Grid::new(side, |point| {
        let Point { x, y } = if is_parallel { point } else { point.map(from_middle) };
        (x + y + 1) % spacing == 0
    });
    eroded(grid, random.random_range(0.08..0.3), random)
}

fn strokes(side: i32, random: &mut Random) -> Grid {
    let density = random.random_range(0.14..0.3);
    let mut grid = Grid::empty(side);
    while grid.density() < density {
        let slant = random.pick(&[RIGHT + DOWN, RIGHT - DOWN]);
        grid.block(line(random.point(0..side), slant, random.random_range(3..=9)));
    }
    grid
}

/// A post on every other square. Either each topples one way, or the gaps are filled by chance.
pub(super) fn pillars(side: i32, random: &mut Random) -> Grid {
    let parity = Point::both(random.random_range(0..2));
    let is_post = |point: Point| point.map(|coordinate| coordinate % 2) == parity;
    let mut grid = Grid::new(side, is_post);
    if random.random() {
        let posts = grid.points().filter(|&point| is_post(point));
        grid.block(posts.map(|post| post + random.pick(&STEPS)));
    } else {
        let chance = random.random_range(0.15..0.5);
        let gaps = grid.points().filter(|point| (point.x + point.y) % 2 == 1);
        grid.block(gaps.filter(|_| random.random_bool(chance)));
    }
    grid
}

/// Outlines of rectangles that lack a side or two: traps for a mouse that heads for the goal.
pub(super) fn cups(side: i32, random: &mut Random) -> Grid {
    let mut grid = Grid::empty(side);
    for _ in 0..random.random_range(side / 3..=side) {
        let (corner, size) = (random.point(-1..side - 3), random.point(3..8));
        let walls = [
            (ORIGIN, RIGHT, size.x),
            (ORIGIN, DOWN, size.y),
            (RIGHT * (size.x - 1), DOWN, size.y),
            (DOWN * (size.y - 1), RIGHT, size.x),
        ];
        let missing = [random.random_range(0..4), random.random_range(0..8)];
        for (index, (offset, step, length)) in walls.into_iter().enumerate() {
            if !missing.contains(&index) {
                grid.block(line(corner + offset, step, length));
            }
        }
    }
    grid
}

/// Short random walks of blocks.
pub(super) fn worms(side: i32, random: &mut Random) -> Grid {
    let (density, straightness) = (random.random_range(0.22..0.38), random.random_range(0.0..0.7));
    let mut grid = Grid::empty(side);
    while grid.density() < density {
        let (mut point, mut step) = (random.point(0..side), random.pick(&STEPS));
        for _ in 0..random.random_range(3..=12) {
            grid.block([point]);
            if !random.random_bool(straightness) {
                step = random.pick(&STEPS);
            }
            point = point + step;
        }
    }
    grid
}

/// Many single blocks, none of which cuts a corner off.
pub(super) fn clogged(side: i32, random: &mut Random) -> Grid {
    let density = random.random_range(0.35..0.55);
    let mut grid = Grid::empty(side);
    for _ in 0..grid.area() {
        if grid.density() > density {
            break;
        }
        let point = random.point(0..side);
        if grid.is_blocked(point) || point == grid.centre() {
            continue;
        }
        let may_close_a_gap =
            point.surroundings().filter(|&near| grid.is_blocked(near)).count() > 1;
        grid.block([point]);
        if may_close_a_gap && !is_solvable(&grid, random) {
            grid.open([point]);
        }
    }
    grid
}
