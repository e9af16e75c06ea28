//! Wall mazes in the manner of micromouse contests.
//!
//! Their designers favour passages that run round the goal, long straights by the border,
//! staircases, and several routes of similar length. The two constants were fitted so that each house
//! explorer scores about the same as in real contests: see `docs/contests.md`.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::{IndexedRandom, SliceRandom};

use super::walls::{FIRST_CELL, Passages, START};
use crate::geometry::{Cell, Heading};
use crate::maze::Maze;

/// Each maze is the one with the longest route among this many.
const DRAFTS: usize = 5;
/// The probability that a maze must defeat a wall follower, as most contest designers require.
const AGAINST_FOLLOWERS: f64 = 0.65;

pub(super) fn contest(side: u8, random: &mut Random) -> Maze {
    let is_against_followers = random.random_bool(AGAINST_FOLLOWERS);
    let draft = |_| {
        let mut passages = Passages::legal_tree(side, carve, random);
        add_loops(&mut passages, random);
        passages
    };
    let merit =
        |it: &Passages| (is_against_followers && !is_solved_by_follower(it), it.route_length());
    (0..DRAFTS).map(draft).max_by_key(merit).expect("there is a draft").into_maze()
}

/// Whether a mouse that keeps its left hand on the wall leaves the start and reaches the goal.
fn is_solved_by_follower(passages: &Passages) -> bool {
    let (mut cell, mut heading) = (FIRST_CELL, Heading::North);
    while passages.is_free(cell) {
        heading = heading.left();
        while passages.has_wall(cell, heading) {
            heading = heading.right();
        }
        cell = cell.towards(heading);
    }
    cell != START
}

/// Grows a tree whose passages keep to a straight line or to a staircase for a while.
fn carve(passages: &mut Passages, random: &mut Random) {
    let (straight, stairs) = (random.random_range(0.3..3.0), random.random_range(1.0..12.0));
    let (round, border) = (random.random_range(1.0..5.0), random.random_range(1.0..14.0));
    let newest = random.random_range(0.85..1.0);
    // A cell's ring is its distance from the middle, in half-cells.
    let outermost = passages.side - 1;
    let ring = |Cell { x, y }| (2 * x).abs_diff(outermost).max((2 * y).abs_diff(outermost));
    // Each tip has the last two steps that led to it.
    let mut tips = vec![(FIRST_CELL, [Heading::North; 2])];
    while let Some(last_tip) = tips.len().checked_sub(1) {
        let tip =
            if random.random_bool(newest) { last_tip } else { random.random_range(0..=last_tip) };
        let (cell, [last, before]) = tips[tip];
        let weight = |&way: &Heading| {
            let is_round = ring(cell.towards(way)) == ring(cell);
            let by = |condition: bool, factor: f64| if condition { factor } else { 1.0 };
            by(way == last, straight)
                * by(way == last && last == before, 1.5)
                * by(way == before && way != last, stairs)
                * by(is_round, round)
                * by(is_round && ring(cell) == outermost, border)
        };
        if let Ok(&way) = passages.ways_on(cell).choose_weighted(random, weight) {
            passages.open(cell, way);
            tips.push((cell.towards(way), [way, last]));
        } else {
            tips.remove(tip);
        }
    }
}

/// Removes walls that give another route, but not a much shorter one.
fn add_loops(passages: &mut Passages, random: &mut Random) {
    let cells = Cell::all(passages.side, passages.side);
    let mut walls: Vec<_> =
        cells.flat_map(|cell| [(cell, Heading::North), (cell, Heading::East)]).collect();
    walls.retain(|&(cell, way)| passages.can_open(cell, way));
    walls.shuffle(random);
    let mut loops = walls.len() * random.random_range(2..16) / 100;
    let shortest = usize::from(passages.side) * random.random_range(25..55) / 10;
    let shortest = passages.route_length().min(shortest);
    for (cell, way) in walls {
        if loops > 0 && !passages.is_only_wall_of_a_post(cell, way) {
            passages.open(cell, way);
            if passages.route_length() < shortest {
                passages.close(cell, way);
            } else {
                loops -= 1;
            }
        }
    }
}
