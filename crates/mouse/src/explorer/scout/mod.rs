//! The explorer that guesses what it has not seen, and takes the route that it expects to be best.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Explorer, View};
use crate::geometry::{Action, Heading, Pose};
use crate::map::{Map, Square};

/// What crossing an unseen square costs, in moves, on top of the step.
const RISK: u32 = 1;

#[derive(Default)]
pub(super) struct Scout {
    /// By spot and heading: the expected moves to a goal.
    costs: Vec<[u32; 4]>,
    planned_at: Option<u32>,
}

impl Scout {
    fn plan(&mut self, map: &Map) {
        self.costs = vec![[u32::MAX; 4]; map.squares().len()];
        let goals = map.goals().map(|goal| map.spot(goal));
        let mut queue: BinaryHeap<_> =
            goals.flat_map(|spot| (0..4).map(move |way| Reverse((0, spot, way)))).collect();
        while let Some(Reverse((cost, spot, way))) = queue.pop() {
            if cost >= self.costs[spot][way] {
                continue;
            }
            self.costs[spot][way] = cost;
            queue.extend([1, 3].map(|turn| Reverse((cost + 1, spot, (way + turn) % 4))));
            let heading = Heading::ALL[way];
            if let Some(behind) = map.step(spot, heading.back()) {
                let unseen = map.squares()[map.next_spot(behind, heading)] == Square::Unknown;
                queue.push(Reverse((cost + 1 + RISK * u32::from(unseen), behind, way)));
            }
        }
    }
}

impl Explorer for Scout {
    fn act(&mut self, view: &View) -> Option<Action> {
        let Some(pose) = view.pose() else { return Some(Action::Right) };
        let map = view.map();
        if self.planned_at.replace(view.walls_found()) != Some(view.walls_found()) {
            self.plan(map);
        }
        let cost = |pose: Pose| self.costs[map.spot(pose.cell)][pose.heading as usize];
        (Action::ALL.into_iter())
            .filter(|&action| action != Action::Forward || !view.senses().wall_ahead)
            .filter(|&action| cost(pose.after(action)) < cost(pose))
            .min_by_key(|&action| cost(pose.after(action)))
    }
}
