//! The left-hand and right-hand wall followers.

use super::interface::Explorer;
use super::view::View;
use crate::geometry::{Action, Cell, Heading, Pose};

/// Follows the wall on one side, and gives up when that has led it in a circle.
pub(super) struct WallFollower {
    /// The turn towards the wall that is followed.
    hand: Action,
    has_tried_hand: bool,
    /// The pose relative to the start, since the follower uses no map.
    pose: Pose,
    first_step: Option<Pose>,
}

impl WallFollower {
    pub(super) fn new(hand: Action) -> Self {
        let pose = Pose { cell: Cell::default(), heading: Heading::North };
        Self { hand, has_tried_hand: false, pose, first_step: None }
    }
}

impl Explorer for WallFollower {
    fn act(&mut self, view: &View) -> Option<Action> {
        let senses = view.senses();
        if view.bumped() {
            self.pose.cell = self.pose.cell.towards(self.pose.heading.back());
            self.first_step.take_if(|first| *first == self.pose);
            self.has_tried_hand = true;
        }
        let (wall_at_hand, away) = match self.hand {
            Action::Left => (senses.wall_left, Action::Right),
            _ => (senses.wall_right, Action::Left),
        };
        let action = if !self.has_tried_hand && wall_at_hand != Some(true) {
            self.hand
        } else if senses.wall_ahead || view.bumped() {
            away
        } else if self.first_step == Some(self.pose) {
            return None;
        } else {
            self.first_step.get_or_insert(self.pose);
            Action::Forward
        };
        self.has_tried_hand = action != Action::Forward;
        self.pose = self.pose.after(action);
        Some(action)
    }
}
