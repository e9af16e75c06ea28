//! The baseline: head for the goal as if everything unseen were open.
//!
//! It acts exactly as if it flooded the whole map before every action, but does far less. New walls
//! only ever lengthen routes, so old distances remain lower bounds. A bound is exact if a route
//! runs downhill from it to a goal, one less at each cell. So the explorer walks downhill in its
//! mind, raising the bound of each dead end that it meets, until it has such a route. Only when
//! that has taken as long as a flood would does it flood, which keeps a move linear in the area.

use super::{Explorer, PREFERENCE, View};
use crate::geometry::{Action, Heading, Pose};
use crate::map::{Map, Square};

const UNREACHABLE: u16 = u16::MAX - 1;

pub(super) struct FloodFill {
    /// By spot: a lower bound on the cells to go. Neighbours differ by at most one.
    bounds: Vec<u16>,
    /// By spot: the `epoch` in which its bound was last shown to be exact.
    proven: Vec<u32>,
    /// Grows with each wall found.
    epoch: u32,
    goals: Vec<usize>,
    /// The spots of a descent or of a flood, kept for its memory.
    spots: Vec<usize>,
}

impl FloodFill {
    pub(super) fn new(unseen: &Map) -> Self {
        let spots = unseen.squares().len();
        let mut explorer = Self {
            bounds: vec![0; spots],
            proven: vec![0; spots],
            epoch: 1,
            goals: unseen.goals().map(|goal| unseen.spot(goal)).collect(),
            spots: Vec::with_capacity(unseen.area()),
        };
        explorer.flood(unseen);
        explorer
    }

    /// The most preferred way to a neighbour with the fewest cells to go.
    fn best_way(&mut self, map: &Map, pose: Pose) -> Option<Heading> {
        let here = map.spot(pose.cell);
        let mut patience = map.area();
        while self.bounds[here] < UNREACHABLE {
            match self.downhill(map, here, pose.heading) {
                Some((way, next)) if self.prove(map, next, way, &mut patience) => return Some(way),
                _ if patience == 0 => self.flood(map),
                Some(_) => {}
                None => self.raise(map, here),
            }
        }
        None
    }

    /// Looks for a route downhill from `from`. False if there is none, in which case its bound has
    /// been raised, or if `patience` has run out.
    fn prove(
        &mut self,
        map: &Map,
        from: usize,
        mut heading: Heading,
        patience: &mut usize,
    ) -> bool {
        self.spots.clear();
        let mut spot = from;
        while self.proven[spot] != self.epoch && map.squares()[spot] != Square::Goal {
            if *patience == 0 {
                return false;
            }
            *patience -= 1;
            if let Some((way, next)) = self.downhill(map, spot, heading) {
                self.spots.push(spot);
                (heading, spot) = (way, next);
            } else {
                self.raise(map, spot);
                let Some(previous) = self.spots.pop() else { return false };
                spot = previous;
            }
        }
        for &spot in &self.spots {
            self.proven[spot] = self.epoch;
        }
        true
    }

    #[inline]
    fn downhill(&self, map: &Map, spot: usize, heading: Heading) -> Option<(Heading, usize)> {
        PREFERENCE.into_iter().map(|quarters| heading.turned(quarters)).find_map(|way| {
            let next = map.step(spot, way)?;
            (self.bounds[next] < self.bounds[spot]).then_some((way, next))
        })
    }

    fn raise(&mut self, map: &Map, spot: usize) {
        let neighbours = Heading::ALL.into_iter().filter_map(|way| map.step(spot, way));
        let lowest = neighbours.map(|next| self.bounds[next]).min();
        self.bounds[spot] = lowest.map_or(UNREACHABLE, |lowest| UNREACHABLE.min(lowest + 1));
    }

    /// Makes every bound exact.
    fn flood(&mut self, map: &Map) {
        self.bounds.fill(UNREACHABLE);
        self.proven.fill(self.epoch);
        self.spots.clone_from(&self.goals);
        for &goal in &self.goals {
            self.bounds[goal] = 0;
        }
        let mut done = 0;
        while let Some(&spot) = self.spots.get(done) {
            done += 1;
            for next in Heading::ALL.into_iter().filter_map(|way| map.step(spot, way)) {
                if self.bounds[next] == UNREACHABLE {
                    self.bounds[next] = self.bounds[spot] + 1;
                    self.spots.push(next);
                }
            }
        }
    }
}

impl Explorer for FloodFill {
    fn act(&mut self, view: &View) -> Option<Action> {
        let Some(pose) = view.pose() else { return Some(Action::Right) };
        self.epoch = 1 + view.walls_found();
        Some(Action::towards(pose.heading, self.best_way(view.map(), pose)?))
    }
}
