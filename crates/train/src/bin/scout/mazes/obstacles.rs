//! Open ground with things strewn on it.

use rand::RngExt;

use super::canvas::{Canvas, DOWN, Point, RIGHT, STEPS, line, rectangle};
use super::sampling::{Random, Sample, add_blocks, add_holes};

pub(super) fn sparse(side: i32, random: &mut Random) -> Canvas {
    add_blocks(Canvas::empty(side), random.random_range(0.08..0.28), random)
}

pub(super) fn dense(side: i32, random: &mut Random) -> Canvas {
    add_blocks(Canvas::empty(side), random.random_range(0.28..0.44), random)
}

/// Straight walls that may cross.
pub(super) fn bars(side: i32, random: &mut Random) -> Canvas {
    let (density, longest) = (random.random_range(0.18..0.4), random.random_range(4..=12));
    let mut canvas = Canvas::empty(side);
    while canvas.density() < density {
        let (step, length) = (random.pick(&[RIGHT, DOWN]), random.random_range(2..=longest));
        canvas.block(line(random.point(0..side) - step * (length / 3), step, length));
    }
    canvas
}

/// Walls that may bend, and stop short of what lies ahead.
pub(super) fn fences(side: i32, random: &mut Random) -> Canvas {
    let (longest, bendiness) = (random.random_range(4..=20), random.zero_or_up_to(0.4));
    let mut canvas = Canvas::empty(side);
    for _ in 0..random.random_range(side..=8 * side) {
        let (mut point, mut step) = (random.point(0..side), random.pick(&STEPS));
        for _ in 0..random.random_range(2..=longest) {
            let aside = step.turned();
            let mut clearance =
                [point, point + step].into_iter().flat_map(|middle| line(middle - aside, aside, 3));
            if clearance.any(|near| canvas.has_block(near)) {
                break;
            }
            canvas.block([point]);
            if random.random_bool(bendiness) {
                step = aside * random.pick(&[1, -1]);
            }
            point = point + step;
        }
    }
    canvas
}

/// Solid rectangles, which in half of the mazes never touch.
pub(super) fn boxes(side: i32, random: &mut Random) -> Canvas {
    let (density, largest) = (random.random_range(0.2..0.45), random.random_range(2..=5));
    let may_touch = random.random();
    let mut canvas = Canvas::empty(side);
    for _ in 0..400 {
        if canvas.density() > density {
            break;
        }
        let size = Point::new(random.random_range(1..=largest), random.random_range(2..=largest));
        let size = random.pick(&[size, size.transposed()]);
        let corner = random.place_for(size, side);
        let mut clearance = rectangle(corner - Point::both(1), size + Point::both(2));
        if may_touch || !clearance.any(|near| canvas.has_block(near)) {
            canvas.block(rectangle(corner, size));
        }
    }
    canvas
}

/// Slanting walls: loose strokes, parallel lines or nested diamonds.
pub(super) fn diagonals(side: i32, random: &mut Random) -> Canvas {
    if random.random() {
        return strokes(side, random);
    }
    let (spacing, is_parallel) = (random.random_range(3..=6), random.random());
    let from_middle = |coordinate: i32| (2 * coordinate - side + 1).abs() / 2;
    let canvas = Canvas::new(side, |point| {
        let Point { x, y } = if is_parallel { point } else { point.map(from_middle) };
        (x + y + 1) % spacing == 0
    });
    add_holes(canvas, random.random_range(0.08..0.3), random)
}

fn strokes(side: i32, random: &mut Random) -> Canvas {
    let density = random.random_range(0.14..0.3);
    let mut canvas = Canvas::empty(side);
    while canvas.density() < density {
        let slant = random.pick(&[RIGHT + DOWN, RIGHT - DOWN]);
        canvas.block(line(random.point(0..side), slant, random.random_range(3..=9)));
    }
    canvas
}

/// A post on every other square. Either each topples one way, or the gaps are filled by chance.
pub(super) fn pillars(side: i32, random: &mut Random) -> Canvas {
    let parity = Point::both(random.random_range(0..2));
    let is_post = |point: Point| point.map(|coordinate| coordinate % 2) == parity;
    let mut canvas = Canvas::new(side, is_post);
    if random.random() {
        let posts = canvas.points().filter(|&point| is_post(point));
        canvas.block(posts.map(|post| post + random.pick(&STEPS)));
    } else {
        let chance = random.random_range(0.15..0.5);
        let gaps = canvas.points().filter(|point| (point.x + point.y) % 2 == 1);
        canvas.block(gaps.filter(|_| random.random_bool(chance)));
    }
    canvas
}
