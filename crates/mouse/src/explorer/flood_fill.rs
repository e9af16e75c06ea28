//! The baseline: head for the goal as if everything unseen were open.
//!
//! It acts exactly as if it flooded the whole map before every action, but does far less. New walls
//! only ever lengthen routes, so old distances remain lower bounds. A bound is exact if a route
//! runs downhill from it to a goal, one less at each cell. So the explorer walks downhill in its
//! mind, raising the bound of each dead end that it meets, until it reaches a goal or joins its
//! last route. Only when that has taken as long as a flood would does it flood, which keeps a move
//! linear in the area.

use super::{Explorer, PREFERENCE, View};
use crate::geometry::{Action, Heading, Pose};
use crate::map::{Map, Square};

const UNREACHABLE: u16 = u16::MAX - 1;
/// A spot in the map's margin, whose bound is always [`UNREACHABLE`].
const NOWHERE: usize = 0;

pub(super) struct FloodFill {
    /// By spot: a lower bound on the cells to go. Neighbours differ by at most one.
    bounds: Vec<u16>,
    /// A route that is open as far as is known, from its goal outwards: `route[i]` has `i` to go.
    route: Vec<usize>,
    walls_found: u32,
    /// The spots of a descent or of a flood, kept for its memory.
    spots: Vec<usize>,
}

impl FloodFill {
    pub(super) fn new(unseen: &Map) -> Self {
        let mut bounds = vec![UNREACHABLE; unseen.squares().len()];
        unseen
            .cells()
            .for_each(|cell| bounds[unseen.index(cell)] = unseen.cells_to_goal_box(cell).into());
        let list = || Vec::with_capacity(unseen.area() / 4);
        Self { bounds, route: list(), walls_found: 0, spots: list() }
    }

    /// The most preferred way to a neighbour with the fewest cells to go.
    fn best_way(&mut self, map: &Map, pose: Pose) -> Option<Heading> {
        let here = map.index(pose.cell);
        let mut patience = map.area();
        while patience > 0 {
            if let Some((way, next)) = self.downhill(map, here, pose.heading)
                && self.descend(map, next, way, &mut patience)
            {
                return Some(way);
            }
            patience = patience.saturating_sub(1);
        }
        self.flood(map);
        self.downhill(map, here, pose.heading).map(|(way, _)| way)
    }

    /// Looks for a route downhill from `spot`. False if there is none, in which case its bound has
    /// been raised, or if `patience` has run out.
    fn descend(
        &mut self,
        map: &Map,
        mut spot: usize,
        mut heading: Heading,
        patience: &mut usize,
    ) -> bool {
        self.spots.clear();
        while !self.is_on_route(spot) && map.squares()[spot] != Square::Goal {
            if *patience == 0 {
                return false;
            }
            *patience -= 1;
            if let Some((way, next)) = self.downhill(map, spot, heading) {
                self.spots.push(spot);
                (heading, spot) = (way, next);
            } else {
                let Some(previous) = self.spots.pop() else { return false };
                spot = previous;
            }
        }
        self.route.truncate(self.bounds[spot].into());
        self.route.push(spot);
        self.route.extend(self.spots.iter().rev());
        true
    }

    #[inline]
    fn is_on_route(&self, spot: usize) -> bool {
        self.route.get(usize::from(self.bounds[spot])) == Some(&spot)
    }

    /// The most preferred step downhill. If there is none, the bound of `spot` is raised.
    ///
    /// Walls are too random for a processor to predict, so this takes a minimum and not branches.
    #[inline(always)]
    fn downhill(&mut self, map: &Map, spot: usize, heading: Heading) -> Option<(Heading, usize)> {
        let mut best = u32::MAX;
        for way in Heading::ALL {
            let bound = self.bounds[map.step(spot, way).unwrap_or(NOWHERE)];
            // The order is its own inverse, so it also gives the rank of a turn.
            let rank = u32::from(PREFERENCE[(4 + way as usize - heading as usize) % 4]);
            best = best.min(u32::from(bound) << 4 | rank << 2 | way as u32);
        }
        let (lowest, way) = ((best >> 4) as u16, Heading::ALL[best as usize % 4]);
        if lowest < self.bounds[spot] {
            return Some((way, map.step(spot, way)?));
        }
        self.bounds[spot] = UNREACHABLE.min(lowest + 1);
        None
    }

    /// Makes every bound exact.
    fn flood(&mut self, map: &Map) {
        self.bounds.fill(UNREACHABLE);
        self.spots.clear();
        for goal in map.goals().map(|goal| map.index(goal)) {
            self.bounds[goal] = 0;
            self.spots.push(goal);
        }
        let (mut done, mut found) = (0, self.spots.len());
        self.spots.resize(map.area() + 1, NOWHERE);
        while done < found {
            let spot = self.spots[done];
            let beyond = self.bounds[spot] + 1;
            done += 1;
            for way in Heading::ALL {
                let next = map.step(spot, way).unwrap_or(spot);
                self.spots[found] = next;
                found += usize::from(self.bounds[next] == UNREACHABLE);
                self.bounds[next] = self.bounds[next].min(beyond);
            }
        }
    }
}

impl Explorer for FloodFill {
    fn act(&mut self, view: &View) -> Option<Action> {
        let Some(pose) = view.pose() else { return Some(Action::Right) };
        if std::mem::replace(&mut self.walls_found, view.walls_found()) != view.walls_found() {
            // A new wall touches the mouse, so the route is sound from two cells further downhill.
            let to_go = self.bounds[view.map().index(pose.cell)];
            self.route.truncate(to_go.saturating_sub(1).into());
        }
        Some(Action::towards(pose.heading, self.best_way(view.map(), pose)?))
    }
}
