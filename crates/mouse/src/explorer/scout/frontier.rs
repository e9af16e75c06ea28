//! The leads: the ways out of the known part of the maze, and what it takes to get to each.

use super::chart::Chart;
use super::outlook::{Outlook, step_cost};
use super::search::{Search, Stance};
use crate::{Action, Heading};

/// The most leads that are kept for appraisal.
const SHORTLIST: usize = 12;
/// This many of them are the nearest, and the rest are those with the lowest estimates.
const NEAREST: usize = 4;
/// Longer detours count as this many moves.
const LONGEST_DETOUR: f32 = 24.0;

/// A place in the known part, facing a cell from which there may be a way to a goal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lead {
    pub(crate) cell: usize,
    pub(crate) way: Heading,
    /// The steps and turns that take the mouse there.
    pub(crate) travel: f32,
    /// The travel, plus the cost from there to a goal.
    pub(crate) estimate: f32,
    /// The pull that comes through its gate.
    pub(crate) pull: f32,
    /// The moves that calling here adds to the way to the best other lead: the price of a look.
    pub(crate) detour: f32,
}

pub(crate) struct Frontier {
    /// The shortlist, from the lowest estimate up. The first is the *favourite*.
    pub(crate) leads: Vec<Lead>,
    /// The pull of all leads, those off the shortlist included.
    pub(crate) pull: f32,
    from_mouse: Search,
    from_lead: Search,
}

impl Frontier {
    pub(crate) fn new(chart: &Chart) -> Self {
        let (from_mouse, from_lead) = (Search::new(chart), Search::new(chart));
        Self { leads: Vec::new(), pull: 0.0, from_mouse, from_lead }
    }

    pub(crate) fn update(
        &mut self,
        chart: &Chart,
        chances: &[f32],
        outlook: &Outlook,
        mouse: Stance,
    ) {
        self.from_mouse.run(chart, mouse, u16::MAX);
        self.leads.clear();
        self.leads.extend(self.from_mouse.reached.iter().filter_map(|&(cell, way)| {
            let (chance, beyond) = (chances[chart.gate(cell, way)], chart.beyond(cell, way));
            let cost = outlook.cost(beyond, way).filter(|_| chance > 0.0)?;
            let travel = self.from_mouse.moves((cell, way));
            let estimate = travel + step_cost(chance) + cost;
            Some(Lead {
                cell,
                way,
                travel,
                estimate,
                pull: chance * outlook.pulls[beyond],
                detour: 0.0,
            })
        }));
        self.pull = self.leads.iter().map(|lead| lead.pull).sum();
        // The search found the leads from the nearest on.
        let by_estimate = |a: &Lead, b: &Lead| a.estimate.total_cmp(&b.estimate);
        self.leads.get_mut(NEAREST..).unwrap_or_default().sort_by(by_estimate);
        self.leads.truncate(SHORTLIST);
        self.leads.sort_by(by_estimate);
        if let [favourite, runner_up, ..] = self.leads[..] {
            let (first, others) = self.leads.split_at_mut(1);
            measure_detours(&mut self.from_lead, chart, first, &runner_up);
            measure_detours(&mut self.from_lead, chart, others, &favourite);
        }
    }

    /// The actions that take the mouse to `lead`, the last one first.
    pub(crate) fn route_back(&self, chart: &Chart, lead: &Lead) -> impl Iterator<Item = Action> {
        self.from_mouse.route_back(chart, (lead.cell, lead.way))
    }
}

/// One search serves for all `calls`, since a route is as long when it is walked the other way.
fn measure_detours(search: &mut Search, chart: &Chart, calls: &mut [Lead], end: &Lead) {
    search.run(chart, (end.cell, end.way.back()), (end.travel + LONGEST_DETOUR) as u16);
    for call in calls {
        let onward = search.moves((call.cell, call.way.back()));
        call.detour = (call.travel + onward - end.travel).min(LONGEST_DETOUR);
    }
}
