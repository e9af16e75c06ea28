//! Plays a whole contest with an explorer that only knows how to find the goal.

use super::interface::Explorer;
use super::view::View;
use crate::contest::Planner;
use crate::geometry::{Action, Cell, Heading, Pose};
use crate::map::Square;

/// Searches as its explorer does, goes home, and makes one run by the fastest route it has seen.
/// It gives up if wrong readings have left its map without such a route.
pub(super) struct SpeedRun {
    explorer: Box<dyn Explorer>,
    start: Cell,
    /// The steps still to take, the next one last. `None` while it searches.
    route: Option<Vec<Heading>>,
}

impl SpeedRun {
    pub(super) fn new(explorer: Box<dyn Explorer>, start: Cell) -> Self {
        Self { explorer, start, route: None }
    }

    /// The way home, and then the way to a goal, the next step last.
    fn plan(&self, view: &View, here: Cell) -> Option<Vec<Heading>> {
        let map = view.map();
        let mut planner = Planner::new(&view.contest()?.robot, map);
        let mut route = Vec::new();
        for (from, ends) in [(self.start, map.goals().collect()), (here, vec![self.start])] {
            if ends == [from] {
                continue;
            }
            planner.set_penalties(|cell, way| match map.beside(cell, way) {
                Square::Open => 0.0,
                _ => f32::INFINITY,
            });
            planner.set_ends(from, ends);
            route.extend(planner.plan()?.into_iter().rev());
        }
        Some(route)
    }
}

impl Explorer for SpeedRun {
    fn act(&mut self, view: &View) -> Option<Action> {
        let pose = view.pose()?;
        // A crash may have spoiled the run, so that arriving gives no score.
        let has_arrived = view.progress()?.best_score.is_some()
            || view.map().at(pose.cell) == Square::Goal && pose.cell != self.start;
        let must_plan = if self.route.is_some() { view.bumped() } else { has_arrived };
        if must_plan {
            self.route = Some(self.plan(view, pose.cell)?);
        }
        match &mut self.route {
            Some(route) => follow(route, pose),
            None => self.explorer.act(view),
        }
    }
}

/// The next action along `route`, whose next step is last.
pub(super) fn follow(route: &mut Vec<Heading>, pose: Pose) -> Option<Action> {
    let action = Action::towards(pose.heading, *route.last()?);
    route.pop_if(|_| action == Action::Forward);
    Some(action)
}
