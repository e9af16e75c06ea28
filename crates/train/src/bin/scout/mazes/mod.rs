//! The kinds of maze that the scout is trained on, and those that it is tested on.
//!
//! Each generator draws its own settings, so mazes of one kind vary widely.

mod buildings;
mod canvas;
mod caves;
mod held_out;
mod lattices;
mod mixtures;
mod obstacles;
mod sampling;
mod solvable;
mod trees;

use maze_mouse::{Cell, Kind, Maze, Style};
use maze_train::Random;
use rand::RngExt;

use self::canvas::Point;
use self::sampling::{Generator, Sample};

const FULL_SIDE: i32 = Maze::MAX_BLOCK_SIDE as i32;

/// Makes solvable mazes of one kind.
pub(crate) type Source = fn(&mut Random) -> Maze;

/// What the weights for `kind` are trained on. Each entry has an equal share.
pub(crate) fn training(kind: Kind) -> &'static [Source] {
    match kind {
        Kind::Blocks => &[
            |random| blocks(obstacles::sparse, random),
            |random| blocks(obstacles::dense, random),
            |random| blocks(obstacles::bars, random),
            |random| blocks(obstacles::fences, random),
            |random| blocks(obstacles::boxes, random),
            |random| blocks(obstacles::diagonals, random),
            |random| blocks(obstacles::pillars, random),
            |random| blocks(lattices::depth_first, random),
            |random| blocks(|s, r| lattices::plain(trees::growing, s, r), random),
            |random| blocks(|s, r| lattices::plain(trees::kruskal, s, r), random),
            |random| blocks(|s, r| lattices::plain(trees::division, s, r), random),
            |random| blocks(lattices::braided, random),
            |random| blocks(lattices::worn, random),
            |random| blocks(lattices::wide, random),
            |random| blocks(caves::tunnels, random),
            |random| blocks(caves::coral, random),
            |random| blocks(caves::tidy_tunnels, random),
            |random| blocks(caves::caverns, random),
            |random| blocks(buildings::rooms, random),
            |random| blocks(buildings::chambers, random),
            |random| blocks(buildings::rings, random),
            |random| blocks(buildings::stripes, random),
            |random| blocks(mixtures::mirrored, random),
            |random| blocks(mixtures::patchwork, random),
            |random| built_in(Style::Corridors, random),
            |random| built_in(Style::Loops, random),
            |random| built_in(Style::Rooms, random),
            |random| built_in(Style::Caves, random),
        ],
        Kind::Walls => &[
            |random| built_in(Style::Perfect, random),
            |random| built_in(Style::Braided, random),
            |random| built_in(Style::Contest, random),
            |random| built_in(Style::Contest, random),
            |random| built_in(Style::Contest, random),
            |random| built_in(Style::Contest, random),
        ],
    }
}

/// The named block mazes behind the manual's figures. Never train or tune on them.
pub(crate) fn held_out(index: u64) -> impl Iterator<Item = (&'static str, Maze)> {
    let mut random: Random = rand::SeedableRng::seed_from_u64(index);
    let kinds = held_out::KINDS.into_iter();
    kinds.map(move |(name, generator)| (name, block_maze(generator, FULL_SIDE, &mut random)))
}

fn built_in(style: Style, random: &mut Random) -> Maze {
    style.generate(style.usual_side(), random.random(), 0).expect("the usual side is allowed")
}

fn blocks(generator: Generator, random: &mut Random) -> Maze {
    let is_small = random.random_bool(0.12);
    let side = if is_small { 2 * random.random_range(4..FULL_SIDE / 2) } else { FULL_SIDE };
    block_maze(generator, side, random)
}

/// A maze that can be solved from every corner, in a random one of its eight orientations.
fn block_maze(generator: Generator, side: i32, random: &mut Random) -> Maze {
    // Digging a way through leaves a telltale shortcut, so most mazes retry to avoid it.
    let tries = if random.random_bool(0.6) { 12 } else { 1 };
    let canvas = solvable::generate(generator, side, tries, random);
    let (corner, is_transposed) = (random.pick(&canvas.corners()), random.random());
    let is_blocked = |cell: Cell| {
        let point = (Point::new(cell.x.into(), cell.y.into()) - corner).map(i32::abs);
        canvas.is_blocked(if is_transposed { point.transposed() } else { point })
    };
    Maze::of_blocks(side as u8, is_blocked).expect("the centre and the corners are open")
}
