//! The fewest moves for a mouse that takes half-steps and diagonals.

use std::collections::{HashSet, VecDeque};

use crate::geometry::Pose;
use crate::maze::Maze;
use crate::run::{Motion, Rules, Run};

/// The fewest moves from `start` with the whole map known, rounded down, if a goal can be reached.
/// A block maze allows no half-steps.
pub fn shortest_by_half_steps(maze: &Maze, start: Pose) -> Option<u32> {
    // Each of these counts half a move, and every other motion is a sequence of them.
    const MOTIONS: [Motion; 3] = [Motion::Advance(1), Motion::HalfLeft, Motion::HalfRight];
    let (mut queue, mut seen) =
        (VecDeque::from([Run::new(maze, start, Rules::UNLIMITED)]), HashSet::new());
    while let Some(run) = queue.pop_front() {
        if let Some(moves) = run.moves_to_goal() {
            return Some(moves as u32);
        }
        for motion in MOTIONS {
            let mut next = run.clone();
            next.perform(motion);
            let position = next.position();
            if seen.insert([position.x, position.y, position.bearing]) {
                queue.push_back(next);
            }
        }
    }
    None
}
