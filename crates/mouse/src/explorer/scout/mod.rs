//! Frontier exploration with a learned model of the unseen part of the maze.
//!
//! After each discovery the scout takes four steps, the same for both kinds of maze:
//!
//! 1. [`occupancy`] predicts the probability that each unseen square is open;
//! 2. [`cost_to_go`] turns the probabilities into a cost to the goal from each unseen cell;
//! 3. [`frontier`] lists the candidates, the ways out of the known part, and the moves to each;
//! 4. a policy scores each candidate from its [`features`].
//!
//! Predictions order the candidates and never rule one out, so the scout solves every maze that can
//! be solved. Steps 1 and 4 use a small [`network`] each, whose weights `crates/train` makes.

#![expect(missing_docs, reason = "public only for the trainer, and hidden from the manual")]

pub mod arithmetic;
pub mod belief;
pub mod cost_to_go;
pub mod features;
pub mod frontier;
pub mod grid;
pub mod model;
pub mod network;
pub mod occupancy;
mod search;
pub mod statistics;

use self::belief::Belief;
use self::model::Model;
use super::interface::Explorer;
use super::view::View;
use crate::geometry::Action;
use crate::map::Map;

pub struct Scout<'a> {
    belief: Belief,
    model: &'a Model,
    /// The actions still to take, the next one last.
    route: Vec<Action>,
    revisions: u32,
}

impl<'a> Scout<'a> {
    pub fn new(unseen: &Map, model: &'a Model) -> Self {
        Self { belief: Belief::new(unseen), model, route: Vec::new(), revisions: 0 }
    }

    /// The next action. After a discovery, `choose` gives the index of the candidate to go to.
    pub fn act_with(
        &mut self,
        view: &View,
        choose: impl FnOnce(&Belief) -> usize,
    ) -> Option<Action> {
        let Some(pose) = view.pose() else { return Some(Action::Right) };
        if std::mem::replace(&mut self.revisions, view.revisions()) != view.revisions() {
            // Inferences from a revised square cannot be undone, so rebuild the belief.
            self.belief = Belief::new(view.map());
        }
        if self.belief.update(view.map(), pose, &self.model.occupancy) {
            let Belief { grid, frontier, .. } = &self.belief;
            if frontier.candidates.is_empty() {
                return None;
            }
            let candidate = &frontier.candidates[choose(&self.belief)];
            // If the square ahead is unseen, facing it causes a new plan before this step is taken.
            self.route.clear();
            self.route.push(Action::Forward);
            self.route.extend(frontier.reversed_route(grid, candidate));
        }
        self.route.pop()
    }
}

impl Explorer for Scout<'_> {
    fn act(&mut self, view: &View) -> Option<Action> {
        let model = self.model;
        self.act_with(view, |belief| {
            let scores = features::scores(belief, &model.policy).enumerate();
            scores.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
        })
    }
}
