//! Makes a pattern of blocks into a maze that can be solved from every corner.

use std::collections::VecDeque;
use std::iter::successors;

use rand::RngExt;

use super::canvas::{Canvas, Point, STEPS, rectangle};
use super::sampling::{Generator, Random};

/// Returns the first solvable pattern of `tries`. If there is none, digs through the last one,
/// removing as few blocks as possible.
pub(super) fn generate(generator: Generator, side: i32, tries: u32, random: &mut Random) -> Canvas {
    let mut canvas = generator(side, random);
    canvas.open(rectangle(canvas.centre() - Point::both(1), Point::both(2)));
    for corner in canvas.corners() {
        canvas.open(STEPS.map(|step| corner + step).into_iter().chain([corner]));
    }
    for corner in canvas.corners() {
        let onward = routes_to_centre(&canvas, random);
        let route: Vec<_> = successors(Some(corner), |&at| onward[canvas.number(at)]).collect();
        if tries > 1 && route.iter().any(|&point| canvas.is_blocked(point)) {
            return generate(generator, side, tries - 1, random);
        }
        canvas.open(route);
    }
    canvas
}

/// By square number: the next square on a route through the fewest blocks. Ties fall at random.
fn routes_to_centre(canvas: &Canvas, random: &mut Random) -> Vec<Option<Point>> {
    let mut onward = vec![None; canvas.area()];
    let mut queue = VecDeque::from([canvas.centre()]);
    while let Some(point) = queue.pop_front() {
        let first = random.random_range(0..STEPS.len());
        for next in (first..first + STEPS.len()).map(|turns| point + STEPS[turns % STEPS.len()]) {
            if canvas.contains(next)
                && next != canvas.centre()
                && onward[canvas.number(next)].is_none()
            {
                onward[canvas.number(next)] = Some(point);
                if canvas.is_blocked(next) { queue.push_back(next) } else { queue.push_front(next) }
            }
        }
    }
    onward
}
