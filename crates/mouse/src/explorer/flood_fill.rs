//! The baseline: head for the goal as if everything unseen were open.
//!
//! It acts exactly as if it flooded the whole map before every action, but does far less. New walls
//! only ever lengthen routes, so old distances remain lower bounds. A bound is exact if a route
//! runs downhill from it to a goal, one less at each cell. So the explorer searches
//! downhill, raising the bound of each dead end that it meets, until it reaches a goal or joins its
//! last route. Only when that has taken as long as a flood would does it flood, which keeps a move
//! linear in the area.

use super::interface::Explorer;
use super::view::View;
use crate::geometry::{Action, Heading, PREFERENCE, Pose};
use crate::map::{Map, Square};

const UNREACHABLE: u16 = u16::MAX - 1;
/// An index in the map's margin, whose bound is always [`UNREACHABLE`].
const NOWHERE: usize = 0;

pub(super) struct FloodFill {
    /// A lower bound on the distance to a goal, by map index. Neighbours differ by at most one.
    bounds: Vec<u16>,
    /// A route with no known wall across it, goal first: `route[i]` is `i` cells from the goal.
    route: Vec<usize>,
    walls_found: u32,
    revisions: u32,
    /// Scratch space for a descent or a flood, kept to reuse its allocation.
    scratch: Vec<usize>,
}

impl FloodFill {
    pub(super) fn new(unseen: &Map) -> Self {
        let mut bounds = vec![UNREACHABLE; unseen.squares().len()];
        unseen
            .cells()
            .for_each(|cell| bounds[unseen.index(cell)] = unseen.cells_to_goal_box(cell).into());
        let list = || Vec::with_capacity(unseen.area() / 4);
        Self { bounds, route: list(), walls_found: 0, revisions: 0, scratch: list() }
    }

    /// The heading to the neighbour nearest a goal, with ties broken by [`PREFERENCE`].
    fn best_way(&mut self, map: &Map, pose: Pose) -> Option<Heading> {
        let here = map.index(pose.cell);
        let mut budget = map.area();
        while budget > 0 {
            if let Some((way, next)) = self.downhill(map, here, pose.heading)
                && self.descend(map, next, way, &mut budget)
            {
                return Some(way);
            }
            budget = budget.saturating_sub(1);
        }
        self.flood(map);
        self.downhill(map, here, pose.heading).map(|(way, _)| way)
    }

    /// Looks for a route downhill from `index`. False if there is none, in which case its bound has
    /// been raised, or if `budget` has run out.
    fn descend(
        &mut self,
        map: &Map,
        mut index: usize,
        mut heading: Heading,
        budget: &mut usize,
    ) -> bool {
        self.scratch.clear();
        while !self.is_on_route(index) && map.squares()[index] != Square::Goal {
            if *budget == 0 {
                return false;
            }
            *budget -= 1;
            if let Some((way, next)) = self.downhill(map, index, heading) {
                self.scratch.push(index);
                (heading, index) = (way, next);
            } else {
                let Some(previous) = self.scratch.pop() else { return false };
                index = previous;
            }
        }
        self.route.truncate(self.bounds[index].into());
        self.route.push(index);
        self.route.extend(self.scratch.iter().rev());
        true
    }

    #[inline]
    fn is_on_route(&self, index: usize) -> bool {
        self.route.get(usize::from(self.bounds[index])) == Some(&index)
    }

    /// The most preferred step downhill. If there is none, the bound of `index` is raised.
    ///
    /// Uses a minimum over packed keys, because branches on walls would be mispredicted.
    #[inline(always)]
    fn downhill(&mut self, map: &Map, index: usize, heading: Heading) -> Option<(Heading, usize)> {
        let mut best = u32::MAX;
        for way in Heading::ALL {
            let bound = self.bounds[map.step(index, way).unwrap_or(NOWHERE)];
            // `PREFERENCE` is its own inverse, so indexing it by a turn gives that turn's rank.
            let rank = u32::from(PREFERENCE[(4 + way as usize - heading as usize) % 4]);
            best = best.min(u32::from(bound) << 4 | rank << 2 | way as u32);
        }
        let (lowest, way) = ((best >> 4) as u16, Heading::ALL[best as usize % 4]);
        if lowest < self.bounds[index] {
            return Some((way, map.step(index, way)?));
        }
        self.bounds[index] = UNREACHABLE.min(lowest + 1);
        None
    }

    /// Makes every bound exact.
    fn flood(&mut self, map: &Map) {
        self.bounds.fill(UNREACHABLE);
        self.scratch.clear();
        for goal in map.goals().map(|goal| map.index(goal)) {
            self.bounds[goal] = 0;
            self.scratch.push(goal);
        }
        let (mut done, mut found) = (0, self.scratch.len());
        self.scratch.resize(map.area() + 1, NOWHERE);
        while done < found {
            let index = self.scratch[done];
            let beyond = self.bounds[index] + 1;
            done += 1;
            for way in Heading::ALL {
                let next = map.step(index, way).unwrap_or(index);
                self.scratch[found] = next;
                found += usize::from(self.bounds[next] == UNREACHABLE);
                self.bounds[next] = self.bounds[next].min(beyond);
            }
        }
    }
}

impl Explorer for FloodFill {
    fn act(&mut self, view: &View) -> Option<Action> {
        let Some(pose) = view.pose() else { return Some(Action::Right) };
        if self.revisions != view.revisions() {
            // A wall may have gone, and then the old distances are no longer lower bounds.
            *self = Self { revisions: view.revisions(), ..Self::new(view.map()) };
        }
        if std::mem::replace(&mut self.walls_found, view.walls_found()) != view.walls_found() {
            // A new wall is next to the mouse, so the route stays valid from two cells downhill.
            let to_go = self.bounds[view.map().index(pose.cell)];
            self.route.truncate(to_go.saturating_sub(1).into());
        }
        Some(Action::towards(pose.heading, self.best_way(view.map(), pose)?))
    }
}
