//! Mazes pieced together from other kinds.

use rand::RngExt;

use super::buildings::rooms;
use super::canvas::{Canvas, Point};
use super::caves::{caverns, tidy_tunnels, tunnels};
use super::lattices::{braided, depth_first};
use super::obstacles::{bars, dense, fences, sparse};
use super::sampling::{Generator, Random, Sample};

/// Symmetric under two mirrors, a half turn or a quarter turn.
pub(super) fn mirrored(side: i32, random: &mut Random) -> Canvas {
    const SOURCES: [Generator; 6] = [dense, bars, tunnels, tidy_tunnels, fences, depth_first];
    let source = random.pick(&SOURCES)(side, random);
    let (half, opposite) = (side / 2, |coordinate| side - 1 - coordinate);
    let symmetry = random.random_range(0..3);
    Canvas::new(side, |mut point| {
        match symmetry {
            0 => point = point.map(|coordinate| coordinate.min(opposite(coordinate))),
            1 if point.y < half => {}
            1 => point = point.map(opposite),
            _ => {
                while point.x >= half || point.y >= half {
                    point = Point::new(point.y, opposite(point.x));
                }
            }
        }
        source.is_blocked(point)
    })
}

/// Each quarter comes from a maze of its own.
pub(super) fn patchwork(side: i32, random: &mut Random) -> Canvas {
    const SOURCES: [Generator; 8] =
        [dense, bars, tunnels, rooms, depth_first, caverns, sparse, braided];
    let quarters = [(); 4].map(|()| random.pick(&SOURCES)(side, random));
    Canvas::new(side, |point| {
        let Point { x, y } = point.map(|coordinate| 2 * coordinate / side);
        quarters[(2 * y + x) as usize].is_blocked(point)
    })
}
