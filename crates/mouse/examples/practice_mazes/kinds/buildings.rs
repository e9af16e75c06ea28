//! Straight walls with doors in them.

use rand::RngExt;

use crate::draw::{Draw, Random, eroded, littered};
use crate::grid::{DOWN, Grid, ORIGIN, Point, RIGHT, line, rectangle};

/// Equal rooms in rows and columns.
pub(super) fn rooms(side: i32, random: &mut Random) -> Grid {
    let width = random.random_range(3..=7);
    let height = if random.random_bool(0.7) { width } else { random.random_range(3..=7) };
    let shift = if random.random_bool(0.6) { 0 } else { random.random_range(0..width - 1) };
    let (second_door, bricked_up) = (random.perhaps_up_to(0.5), random.perhaps_up_to(0.45));
    let door_width = random.one_or_two(0.2);
    let mut grid = Grid::new(side, |Point { x, y }| {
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
                    grid.open(line(door, along, door_width));
                }
            }
        }
    }
    furnished(grid, random)
}

/// Strews a few blocks in three mazes out of ten.
fn furnished(grid: Grid, random: &mut Random) -> Grid {
    littered(grid, (random.perhaps_up_to(0.2) - 0.08).max(0.0), random)
}

/// Unequal rooms.
pub(super) fn chambers(side: i32, random: &mut Random) -> Grid {
    let partition = Partition {
        narrowest: random.random_range(1..=4),
        on_lattice: random.random_bool(0.4),
        second_door: random.perhaps_up_to(0.9),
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
    pub(super) fn build(&self, side: i32, random: &mut Random) -> Grid {
        let mut grid = Grid::empty(side);
        self.split(&mut grid, ORIGIN, Point::both(side), random);
        grid
    }

    fn split(&self, grid: &mut Grid, corner: Point, size: Point, random: &mut Random) {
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
        grid.block(line(corner + along * wall, across, breadth));
        for _ in 0..random.one_or_two(self.second_door) {
            let door = random.random_range(0..breadth);
            let door = if self.on_lattice { door - door % 2 } else { door };
            grid.open([corner + along * wall + across * door]);
        }
        for (from, to) in [(0, wall), (wall + 1, length)] {
            self.split(grid, corner + along * from, along * (to - from) + across * breadth, random);
        }
    }
}

/// Small rooms in solid rock, joined by corridors with one bend.
pub(super) fn dungeon(side: i32, random: &mut Random) -> Grid {
    let mut grid = Grid::solid(side);
    let mut stops = vec![grid.centre()];
    for _ in 0..random.random_range(side / 4..=side * 2 / 3) {
        let size = random.point(2..6);
        let corner = random.place_for(size, side);
        grid.open(rectangle(corner, size));
        stops.push(corner + size.map(|length| length / 2));
    }
    stops.extend(grid.corners());
    let joins_nearest = random.random_bool(0.6);
    for (index, &stop) in stops.iter().enumerate().skip(1) {
        let earlier = &stops[..index];
        let distance = |other: &&Point| (other.x - stop.x).abs() + (other.y - stop.y).abs();
        let other = match earlier.iter().min_by_key(distance) {
            Some(&nearest) if joins_nearest => nearest,
            _ => random.pick(earlier),
        };
        let bend = random.pick(&[Point::new(stop.x, other.y), Point::new(other.x, stop.y)]);
        for leg in [stop - bend, other - bend] {
            grid.open(line(bend, leg.map(i32::signum), (leg.x + leg.y).abs() + 1));
        }
    }
    grid
}

/// Nested square walls, with doors through them and barriers between them.
pub(super) fn rings(side: i32, random: &mut Random) -> Grid {
    let spacing = random.pick(&[2, 2, 2, 3, 3, 4]);
    let (most_doors, most_barriers) = (random.random_range(1..=4), random.random_range(0..=2));
    let fewest_doors = random.pick(&[1, most_doors]);
    let mut grid = Grid::empty(side);
    for inset in (random.one_or_two(0.3)..side / 2 - 1).step_by(spacing as usize) {
        let (corner, length) = (Point::both(inset), side - 2 * inset);
        grid.block(rectangle(corner, Point::both(length)));
        grid.open(rectangle(corner + Point::both(1), Point::both(length - 2)));
        // A square of the ring that is not a corner, and the step outwards from it.
        let spot = |random: &mut Random| {
            let (along, across) = random.pick(&[(RIGHT, DOWN), (DOWN, RIGHT)]);
            let (depth, outwards) = random.pick(&[(0, across * -1), (length - 1, across)]);
            (corner + along * random.random_range(1..length - 1) + across * depth, outwards)
        };
        for _ in 0..random.random_range(fewest_doors..=most_doors) {
            grid.open([spot(random).0]);
        }
        for _ in 0..random.random_range(0..=most_barriers) {
            let (foot, outwards) = spot(random);
            grid.block(line(foot + outwards, outwards, spacing - 1));
        }
    }
    grid
}

/// One wall that winds inwards, with a few holes.
pub(super) fn spiral(side: i32, random: &mut Random) -> Grid {
    let spacing = random.random_range(2..=3);
    let mut grid = Grid::empty(side);
    let (mut point, mut step, mut length) = (DOWN * (spacing - 1), RIGHT, side - spacing);
    // The first leg starts at the border, one square further out than a winding would.
    let mut shortening = spacing - 1;
    while length > 1 {
        grid.block(line(point, step, length));
        point = point + step * length;
        if step.y == 0 {
            length -= shortening;
            shortening = spacing;
        }
        step = step.turned();
    }
    eroded(grid, random.random_range(0.0..0.12), random)
}

/// Parallel walls. In a zigzag, each has a door at the opposite end from the last.
pub(super) fn stripes(side: i32, random: &mut Random) -> Grid {
    let (spacing, most_doors) = (random.random_range(2..=4), random.random_range(1..=4));
    let (is_uneven, is_zigzag) = (random.random_bool(0.3), random.random_bool(0.2));
    let mut grid = Grid::empty(side);
    let (mut y, mut end) = (random.random_range(1..=2), 0);
    while y < side - 1 {
        grid.block(line(DOWN * y, RIGHT, side));
        if is_zigzag {
            grid.open([Point::new(end, y)]);
            end = side - 1 - end;
        }
        for _ in i32::from(is_zigzag)..random.random_range(1..=most_doors) {
            let door = Point::new(random.random_range(0..side), y);
            grid.open(line(door, RIGHT, random.one_or_two(0.2)));
        }
        y += spacing + i32::from(is_uneven && random.random());
    }
    furnished(grid, random)
}
