//! Keeps the chart up to date, and chooses a lead afresh after each discovery.

use super::appraisal::{first_impression, lead_inputs, run_inputs};
use super::chart::Chart;
use super::forecast::Forecast;
use super::frontier::{Frontier, Lead};
use super::model::Model;
use super::network::WIDE;
use super::outlook::Outlook;
use crate::{Action, Heading, Map, Pose, Square, View};

pub(crate) struct Planner<'a> {
    pub(crate) chart: Chart,
    pub(crate) forecast: Forecast,
    pub(crate) outlook: Outlook,
    pub(crate) frontier: Frontier,
    model: &'a Model,
    /// The actions still to take, the next one last.
    route: Vec<Action>,
    /// By spot: how many squares had been discovered before it.
    discovered_at: Vec<u16>,
    discoveries: u16,
}

impl<'a> Planner<'a> {
    pub(crate) fn new(unseen: &Map, model: &'a Model) -> Self {
        let chart = Chart::new(unseen);
        Self {
            forecast: Forecast::new(&chart),
            outlook: Outlook::new(&chart),
            frontier: Frontier::new(&chart),
            model,
            route: Vec::new(),
            discovered_at: vec![0; chart.squares.len()],
            discoveries: 0,
            chart,
        }
    }

    /// The next action. After a discovery, `choose` picks the lead to follow, if there is any.
    pub(crate) fn act(
        &mut self,
        view: &View,
        choose: impl FnOnce(&Self) -> Option<Lead>,
    ) -> Option<Action> {
        let Some(pose) = view.pose() else { return Some(Action::Right) };
        if self.observe(view.map(), pose) {
            let Self { chart, forecast, outlook, frontier, .. } = self;
            let cell = chart.index(pose.cell);
            forecast.update(chart, &self.model.forecaster, chart.gate(cell, pose.heading));
            outlook.update(chart, &forecast.chances);
            frontier.update(chart, &forecast.chances, outlook, (cell, pose.heading));
            if frontier.leads.is_empty() {
                return None;
            }
            let lead = choose(self)?;
            // If the lead's gate is unseen, facing it is a discovery, and the step is never taken.
            self.route.clear();
            self.route.push(Action::Forward);
            self.route.extend(self.frontier.route_back(&self.chart, &lead));
        }
        self.route.pop()
    }

    /// The score of each lead on the shortlist.
    pub(crate) fn scores(&self) -> impl Iterator<Item = f32> {
        let appraiser = &self.model.appraiser;
        let shared = appraiser.absorb([0.0; WIDE], &run_inputs(self));
        self.frontier.leads.iter().map(move |lead| {
            let sums = appraiser.absorb(shared, &lead_inputs(self, lead));
            first_impression(self, lead) + appraiser.output(&sums)
        })
    }

    /// The lead with the highest score.
    pub(crate) fn best_lead(&self) -> Option<Lead> {
        let scored = self.scores().zip(&self.frontier.leads);
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, &lead)| lead)
    }

    /// The discoveries since that of `spot`.
    pub(crate) fn age(&self, spot: usize) -> u16 {
        self.discoveries - self.discovered_at[spot]
    }

    /// Copies what is new around the mouse to the chart. True if there was anything.
    fn observe(&mut self, map: &Map, pose: Pose) -> bool {
        let (before, cell) = (self.discoveries, self.chart.index(pose.cell));
        self.discover(cell, map.at(pose.cell));
        for way in Heading::ALL {
            self.discover(self.chart.gate(cell, way), map.beside(pose.cell, way));
        }
        self.discoveries > before
    }

    fn discover(&mut self, spot: usize, square: Square) {
        if self.chart.squares[spot] != square {
            self.chart.squares[spot] = square;
            self.discovered_at[spot] = self.discoveries;
            self.discoveries += 1;
            if self.chart.is_gate(self.chart.place(spot)) {
                self.forecast.record(&self.chart, spot);
            }
        }
    }
}
