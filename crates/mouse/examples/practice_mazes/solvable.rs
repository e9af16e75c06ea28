//! Makes a pattern of blocks into a maze that can be solved from every corner.

use std::collections::VecDeque;
use std::iter::successors;

use rand::RngExt;

use crate::draw::Random;
use crate::grid::{Grid, Point, STEPS, rectangle};

/// Opens the goal, and each corner with the squares next to it.
pub(crate) fn open_ends(grid: &mut Grid) {
    grid.open(rectangle(grid.centre() - Point::both(1), Point::both(2)));
    for corner in grid.corners() {
        grid.open([corner]);
        grid.open(STEPS.map(|step| corner + step));
    }
}

pub(crate) fn is_solvable(grid: &Grid, random: &mut Random) -> bool {
    let ways = ways_to_centre(grid, random);
    grid.corners().into_iter().all(|corner| ways[grid.number(corner)].blocks == 0)
}

/// Joins each corner in turn to the centre, through as few blocks as possible.
pub(crate) fn dig_through(grid: &mut Grid, random: &mut Random) {
    for corner in grid.corners() {
        let ways = ways_to_centre(grid, random);
        let onward = |&point: &Point| ways[grid.number(point)].next;
        let route: Vec<_> = successors(Some(corner), onward).collect();
        grid.open(route);
    }
}

#[derive(Clone, Copy)]
struct Way {
    blocks: u32,
    next: Option<Point>,
}

/// By square number: a way through the fewest blocks, with ties broken at random.
fn ways_to_centre(grid: &Grid, random: &mut Random) -> Vec<Way> {
    let mut ways = vec![Way { blocks: u32::MAX, next: None }; grid.area()];
    ways[grid.number(grid.centre())].blocks = 0;
    let mut queue = VecDeque::from([grid.centre()]);
    while let Some(point) = queue.pop_front() {
        let mut neighbours = STEPS.map(|step| point + step);
        neighbours.rotate_left(random.random_range(0..STEPS.len()));
        for neighbour in neighbours.into_iter().filter(|&neighbour| grid.contains(neighbour)) {
            let is_blocked = grid.is_blocked(neighbour);
            let blocks = ways[grid.number(point)].blocks + u32::from(is_blocked);
            let way = &mut ways[grid.number(neighbour)];
            if blocks < way.blocks {
                *way = Way { blocks, next: Some(point) };
                if is_blocked {
                    queue.push_back(neighbour);
                } else {
                    queue.push_front(neighbour);
                }
            }
        }
    }
    ways
}
