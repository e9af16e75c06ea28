//! Straight walls with doors in them.

use rand::RngExt;

use super::canvas::{Canvas, DOWN, ORIGIN, Point, RIGHT, line, rectangle};
use super::sampling::{Random, Sample, add_blocks};

/// Equal rooms in rows and columns.
pub(super) fn rooms(side: i32, random: &mut Random) -> Canvas {
    let width = random.random_range(3..=7);
    let height = if random.random_bool(0.7) { width } else { random.random_range(3..=7) };
    let shift = if random.random_bool(0.6) { 0 } else { random.random_range(0..width - 1) };
    let (second_door, bricked_up) = (random.zero_or_up_to(0.5), random.zero_or_up_to(0.45));
    let door_width = random.one_or_two(0.2);
    let mut canvas = Canvas::new(side, |Point { x, y }| {
        (x + shift + 1) % width == 0 || (y + shift + 1) % height == 0
    });
    for room in rectangle(ORIGIN, Point::both(side / 2)) {
        let corner = Point::new(room.x * width, room.y * height) - Point::both(shift);
        let walls = [(RIGHT * (width - 1), DOWN, height), (DOWN * (height - 1), RIGHT, width)];
        for _ in 0..random.one_or_two(second_door) {
            for (offset, along, length) in walls {
                if !random.random_bool(bricked_up) {
                    let door =
                        corner + offset + along * random.random_range(0..length - door_width);
                    canvas.open(line(door, along, door_width));
                }
            }
        }
    }
    add_clutter(canvas, random)
}

/// Strews a few blocks in three mazes out of ten.
fn add_clutter(canvas: Canvas, random: &mut Random) -> Canvas {
    add_blocks(canvas, (random.zero_or_up_to(0.2) - 0.08).max(0.0), random)
}

/// Unequal rooms.
pub(super) fn chambers(side: i32, random: &mut Random) -> Canvas {
    let partition = Partition {
        narrowest: random.random_range(1..=4),
        on_lattice: random.random_bool(0.4),
        second_door: random.zero_or_up_to(0.9),
    };
    partition.build(side, random)
}

/// Splits a room across its length, again and again.
pub(super) struct Partition {
    pub(super) narrowest: i32,
    /// Walls go at odd places and doors at even ones, so no wall is built against a door.
    pub(super) on_lattice: bool,
    /// The chance that a wall has another door.
    pub(super) second_door: f64,
}

impl Partition {
    pub(super) fn build(&self, side: i32, random: &mut Random) -> Canvas {
        let mut canvas = Canvas::empty(side);
        self.split(&mut canvas, ORIGIN, Point::both(side), random);
        canvas
    }

    fn split(&self, canvas: &mut Canvas, corner: Point, size: Point, random: &mut Random) {
        let is_wide = if size.x == size.y { random.random() } else { size.x > size.y };
        let (along, across) = if is_wide { (RIGHT, DOWN) } else { (DOWN, RIGHT) };
        let (length, breadth) = (size.x.max(size.y), size.x.min(size.y));
        if length <= 2 * self.narrowest || breadth < 2 {
            return;
        }
        let mut wall = random.random_range(self.narrowest..length - self.narrowest);
        if self.on_lattice {
            let last_odd_place = (length - 3) | 1;
            wall = (wall | 1).min(last_odd_place);
        }
        canvas.block(line(corner + along * wall, across, breadth));
        for _ in 0..random.one_or_two(self.second_door) {
            let door = random.random_range(0..breadth);
            let door = if self.on_lattice { door - door % 2 } else { door };
            canvas.open([corner + along * wall + across * door]);
        }
        for (from, to) in [(0, wall), (wall + 1, length)] {
            self.split(
                canvas,
                corner + along * from,
                along * (to - from) + across * breadth,
                random,
            );
        }
    }
}

/// Nested square walls, with doors through them and barriers between them.
pub(super) fn rings(side: i32, random: &mut Random) -> Canvas {
    let spacing = random.pick(&[2, 2, 2, 3, 3, 4]);
    let (most_doors, most_barriers) = (random.random_range(1..=4), random.random_range(0..=2));
    let fewest_doors = random.pick(&[1, most_doors]);
    let mut canvas = Canvas::empty(side);
    for inset in (random.one_or_two(0.3)..side / 2 - 1).step_by(spacing as usize) {
        let (corner, length) = (Point::both(inset), side - 2 * inset);
        canvas.block(rectangle(corner, Point::both(length)));
        canvas.open(rectangle(corner + Point::both(1), Point::both(length - 2)));
        // A square of the ring that is not a corner, and the step outwards from it.
        let spot = |random: &mut Random| {
            let (along, across) = random.pick(&[(RIGHT, DOWN), (DOWN, RIGHT)]);
            let (depth, outwards) = random.pick(&[(0, across * -1), (length - 1, across)]);
            (corner + along * random.random_range(1..length - 1) + across * depth, outwards)
        };
        for _ in 0..random.random_range(fewest_doors..=most_doors) {
            canvas.open([spot(random).0]);
        }
        for _ in 0..random.random_range(0..=most_barriers) {
            let (foot, outwards) = spot(random);
            canvas.block(line(foot + outwards, outwards, spacing - 1));
        }
    }
    canvas
}

/// Parallel walls. In a zigzag, each has a door at the opposite end from the last.
pub(super) fn stripes(side: i32, random: &mut Random) -> Canvas {
    let (spacing, most_doors) = (random.random_range(2..=4), random.random_range(1..=4));
    let (is_uneven, is_zigzag) = (random.random_bool(0.3), random.random_bool(0.2));
    let mut canvas = Canvas::empty(side);
    let (mut y, mut end) = (random.random_range(1..=2), 0);
    while y < side - 1 {
        canvas.block(line(DOWN * y, RIGHT, side));
        if is_zigzag {
            canvas.open([Point::new(end, y)]);
            end = side - 1 - end;
        }
        for _ in i32::from(is_zigzag)..random.random_range(1..=most_doors) {
            let door = Point::new(random.random_range(0..side), y);
            canvas.open(line(door, RIGHT, random.one_or_two(0.2)));
        }
        y += spacing + i32::from(is_uneven && random.random());
    }
    add_clutter(canvas, random)
}
