//! The racer's own map, which weighs the readings of each wall, since any one may be wrong.

use crate::explorer::view::View;
use crate::geometry::{Action, Cell, Heading, Pose};
use crate::map::{Map, Square};

/// The weight of driving through a wall or hitting it. No readings can outweigh that.
const CERTAIN: i8 = i8::MAX;
/// A wall that this many more readings are for than against is not looked at again.
const CONVINCING: i8 = 4;

pub(super) struct Evidence {
    pub(super) map: Map,
    /// By index: the readings for a wall, less those against it.
    weights: Vec<i8>,
    cell: Cell,
    /// The sides that have been read during this stay in `cell`, as [`Heading::bit`]s.
    sides_read: u8,
}

impl Evidence {
    pub(super) fn new(unseen: &Map, start: Cell) -> Self {
        let weights = vec![0; unseen.squares().len()];
        Self { map: unseen.clone(), weights, cell: start, sides_read: 0 }
    }

    /// Takes in the last action and the new readings. Says whether the map has changed.
    pub(super) fn update(&mut self, view: &View, pose: Pose) -> bool {
        let mut has_changed = view.bumped() && self.weigh(pose, CERTAIN);
        while self.cell != pose.cell {
            let passed = Pose { cell: self.cell, ..pose };
            has_changed |= self.weigh(passed, -CERTAIN);
            (self.cell, self.sides_read) = (passed.after(Action::Forward).cell, 0);
        }
        for (eighths, is_wall) in view.senses().readings() {
            let heading = pose.heading.turned(eighths / 2);
            if !self.has_read(heading) {
                self.sides_read |= heading.bit();
                let weight = if is_wall { 1 } else { -1 };
                has_changed |= self.weigh(Pose { heading, ..pose }, weight);
            }
        }
        has_changed
    }

    /// Whether this stay has had its reading of that side.
    pub(super) fn has_read(&self, side: Heading) -> bool {
        self.sides_read & side.bit() != 0
    }

    /// Adds `weight` to the wall ahead of `pose`. Says whether that changes the map.
    fn weigh(&mut self, Pose { cell, heading }: Pose, weight: i8) -> bool {
        let index = self.map.next_index(self.map.index(cell), heading);
        let (sum, before) = (&mut self.weights[index], self.map.squares()[index]);
        if sum.abs() == CERTAIN || !self.map.is_inside(index) {
            return false;
        }
        *sum = if weight.abs() == CERTAIN { weight } else { (*sum + weight).clamp(-9, 9) };
        // A crash costs more than a detour, so a tie is a wall, unless the wall was in doubt before.
        let is_wall = *sum > 0 || *sum == 0 && before != Square::Unknown;
        self.map.squares_mut()[index] = Square::blocked_if(is_wall);
        self.map.squares()[index] != before
    }

    /// If the map shows no way to a goal, one of the walls around the mouse's part of it is a
    /// phantom. Makes the least certain of them unseen, and says whether there were any.
    pub(super) fn doubt_enclosure(&mut self, start: Cell) -> bool {
        let map = &self.map;
        let mut is_reached = vec![false; map.squares().len()];
        let (mut stack, mut walls) = (vec![self.cell], Vec::new());
        while let Some(cell) = stack.pop() {
            if std::mem::replace(&mut is_reached[map.index(cell)], true) {
                continue;
            }
            if map.at(cell) == Square::Goal && cell != start {
                return false;
            }
            for way in Heading::ALL.into_iter().filter(|&way| map.contains(cell.towards(way))) {
                match map.neighbour(cell, way) {
                    Some(next) => stack.push(next),
                    None => walls.push((map.next_index(map.index(cell), way), cell.towards(way))),
                }
            }
        }
        walls.retain(|&(_, beyond)| !is_reached[map.index(beyond)]);
        let least = walls.iter().map(|&(wall, _)| self.weights[wall]).min();
        let Some(least) = least.filter(|&least| least < CONVINCING) else { return false };
        for (wall, _) in walls.into_iter().filter(|&(wall, _)| self.weights[wall] == least) {
            self.map.squares_mut()[wall] = Square::Unknown;
        }
        true
    }
}
