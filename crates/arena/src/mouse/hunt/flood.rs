//! The sizes that a flood fill reaches on a map, which a bot's tables must be able to hold.

use std::collections::VecDeque;

use maze_mouse::{Cell, Heading, Map};

/// A breadth-first search from the goals, as far as the mouse. What is unknown counts as open.
pub(super) struct Flood {
    /// The distance in cells from the mouse to the nearest goal.
    pub(super) distance: u32,
    /// The greatest length of the search's queue.
    pub(super) longest_queue: u32,
}

impl Flood {
    /// `None` if there is no route.
    pub(super) fn new(map: &Map, mouse: Cell) -> Option<Self> {
        let number = |Cell { x, y }| usize::from(y) * usize::from(map.width()) + usize::from(x);
        let mut is_reached = vec![false; map.area()];
        let mut queue = VecDeque::with_capacity(map.area());
        for goal in map.goals() {
            is_reached[number(goal)] = true;
            queue.push_back((goal, 0));
        }
        let mut longest_queue = 0;
        loop {
            let (cell, distance) = queue.pop_front()?;
            if cell == mouse {
                return Some(Self { distance, longest_queue });
            }
            for next in Heading::ALL.into_iter().filter_map(|way| map.neighbour(cell, way)) {
                if !std::mem::replace(&mut is_reached[number(next)], true) {
                    queue.push_back((next, distance + 1));
                }
            }
            longest_queue = longest_queue.max(queue.len() as u32);
        }
    }
}
