//! Kinds of block maze that are only ever used to measure the finished scout.

use rand::RngExt;

use super::canvas::{Canvas, DOWN, ORIGIN, Point, RIGHT, STEPS, line, rectangle};
use super::sampling::{Generator, Random, Sample, add_blocks, add_holes};

pub(super) const KINDS: [(&str, Generator); 7] = [
    ("aggregate", aggregate),
    ("contours", contours),
    ("fractal", fractal),
    ("polyominoes", polyominoes),
    ("shelves", shelves),
    ("spokes", spokes),
    ("truchet", truchet),
];

/// Passages grown by diffusion-limited aggregation: a random walk opens the square where it meets one.
fn aggregate(side: i32, random: &mut Random) -> Canvas {
    let mut canvas = Canvas::solid(side);
    canvas.open([canvas.centre()]);
    for _ in 0..2 * canvas.area() {
        let mut point = random.point(0..side);
        while canvas.open_sides(point) == 0 {
            point = (point + random.pick(&STEPS)).map(|coordinate| coordinate.clamp(0, side - 1));
        }
        if canvas.open_sides(point) == 1 {
            canvas.open([point]);
        }
    }
    canvas
}

/// The contour lines of a few hills, with holes.
fn contours(side: i32, random: &mut Random) -> Canvas {
    let hills = [(); 6].map(|()| (random.point(0..side), random.random_range(-150..150)));
    let level = |point: Point| {
        let rise = |(top, height): &(Point, i32)| {
            let Point { x, y } = point - *top;
            100 * height / (30 + x * x + y * y)
        };
        hills.iter().map(rise).sum::<i32>().div_euclid(150)
    };
    let is_line = |point| [RIGHT, DOWN].iter().any(|&step| level(point + step) != level(point));
    add_holes(Canvas::new(side, is_line), random.random_range(0.05..0.15), random)
}

/// Fractal tessellation: four copies of a maze, with three doors between them, again and again.
fn fractal(side: i32, random: &mut Random) -> Canvas {
    let mut canvas = Canvas::empty(1);
    while canvas.side < side {
        let half = canvas.side + 1;
        canvas = Canvas::new(2 * half - 1, |point| canvas.is_blocked(point.map(|n| n % half)));
        let shut = random.pick(&STEPS);
        for step in STEPS.into_iter().filter(|&step| step != shut) {
            canvas
                .open([Point::both(half - 1) + step * (2 * random.random_range(0..half / 2) + 1)]);
        }
    }
    Canvas::new(side, |point| canvas.is_blocked(point))
}

/// Pieces of four to eight blocks, which touch only at their corners.
fn polyominoes(side: i32, random: &mut Random) -> Canvas {
    let mut canvas = Canvas::empty(side);
    for _ in 0..random.random_range(40..200) {
        let mut piece = vec![random.point(0..side)];
        for _ in 0..random.random_range(4..=8) {
            piece.push(random.pick(&piece) + random.pick(&STEPS));
        }
        if !piece.iter().any(|&point| STEPS.iter().any(|&step| canvas.has_block(point + step))) {
            canvas.block(piece);
        }
    }
    canvas
}

/// A warehouse: bays of parallel shelves, and crates in the aisles.
fn shelves(side: i32, random: &mut Random) -> Canvas {
    let mut canvas = Canvas::empty(side);
    let bay = random.random_range(5..=9);
    for corner in rectangle(ORIGIN, Point::both(side / bay + 1)) {
        let (along, across) = random.pick(&[(RIGHT, DOWN), (DOWN, RIGHT)]);
        for shelf in (1..bay).step_by(2) {
            canvas.block(line(corner * bay + along + across * shelf, along, bay - 1));
        }
    }
    add_blocks(canvas, random.random_range(0.05..0.15), random)
}

/// Straight walls that radiate from a few hubs, with holes.
fn spokes(side: i32, random: &mut Random) -> Canvas {
    let mut canvas = Canvas::empty(side);
    for _ in 0..random.random_range(3..=6) {
        let hub = random.point(0..side);
        for _ in 0..random.random_range(3..=6) {
            let reach = random.point(-10..11);
            canvas.block((0..=10).map(|tenths| hub + (reach * tenths).map(|n| n / 10)));
        }
    }
    add_holes(canvas, 0.08, random)
}

/// Truchet tiles, each with one of its two diagonals, with holes.
fn truchet(side: i32, random: &mut Random) -> Canvas {
    let mut canvas = Canvas::empty(side);
    let tile = random.random_range(3..=4);
    for corner in rectangle(ORIGIN, Point::both(side / tile + 1)) {
        let (first, step) =
            random.pick(&[(ORIGIN, RIGHT + DOWN), (RIGHT * (tile - 1), DOWN - RIGHT)]);
        canvas.block(line(corner * tile + first, step, tile));
    }
    add_holes(canvas, random.random_range(0.05..0.15), random)
}
