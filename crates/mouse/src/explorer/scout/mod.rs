//! The explorer that guesses what it has not seen, and follows the most promising lead.
//!
//! After each discovery the [`Planner`] takes four steps, the same for both kinds of maze:
//!
//! 1. [`forecast`] gives each unseen square a chance of being open;
//! 2. [`outlook`] turns the chances into a cost to the goal from each unseen cell;
//! 3. [`frontier`] lists the leads, the ways out of the known part, and the moves to each;
//! 4. [`appraisal`] scores the leads.
//!
//! The guesses only put the leads in order and never rule one out, so the scout solves every maze
//! that can be solved. Steps 1 and 4 use a small [`network`] each. The example `fit_scout` fits
//! them, and compiles this folder for itself, so nothing here uses the crate's private items.

pub(crate) mod appraisal;
pub(crate) mod arithmetic;
pub(crate) mod chart;
pub(crate) mod forecast;
pub(crate) mod frontier;
pub(crate) mod model;
pub(crate) mod network;
mod outlook;
pub(crate) mod planner;
mod search;
mod tallies;

use self::model::Model;
use self::planner::Planner;
use crate::{Action, Explorer, Map, View};

pub(crate) struct Scout<'a> {
    planner: Planner<'a>,
}

impl<'a> Scout<'a> {
    pub(crate) fn new(unseen: &Map, model: &'a Model) -> Self {
        Self { planner: Planner::new(unseen, model) }
    }
}

impl Explorer for Scout<'_> {
    fn act(&mut self, view: &View) -> Option<Action> {
        self.planner.act(view, Planner::best_lead)
    }
}
