//! The candidates: the ways out of the known part of the maze, and the moves to each.

use super::cost_to_go::{CostToGo, step_cost};
use super::grid::Grid;
use super::search::{Node, Search};
use crate::geometry::{Action, Heading};

/// The most candidates that the policy scores.
const SHORTLIST: usize = 12;
/// How many shortlist places go to the nearest candidates. The rest go to the lowest estimates.
const NEAREST: usize = 4;
/// Longer detours count as this many moves.
const MAX_DETOUR: f32 = 24.0;

/// A pose in the known part, facing a cell from which there may be a way to a goal.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub cell: usize,
    pub heading: Heading,
    /// The square that it faces, and the cell that a step leads to.
    pub ahead: usize,
    pub next: usize,
    /// The steps and turns that take the mouse there.
    pub travel: f32,
    /// The travel, plus the cost from there to a goal.
    pub estimate: f32,
    /// The hitting probability of `next`, times the probability that the step into it is open.
    pub p_hit: f32,
    /// The moves that a visit here adds to the route to the cheapest other candidate.
    pub detour: f32,
}

pub struct Frontier {
    /// The shortlist, from the lowest estimate up.
    pub candidates: Vec<Candidate>,
    /// The sum of `p_hit` over all candidates, including those not on the shortlist.
    pub p_hit: f32,
    from_mouse: Search,
    from_candidate: Search,
}

impl Frontier {
    pub fn new(grid: &Grid) -> Self {
        let (from_mouse, from_candidate) = (Search::new(grid), Search::new(grid));
        Self { candidates: Vec::new(), p_hit: 0.0, from_mouse, from_candidate }
    }

    pub fn update(&mut self, grid: &Grid, p_open: &[f32], cost_to_go: &CostToGo, mouse: Node) {
        self.from_mouse.run(grid, mouse, u16::MAX);
        self.candidates.clear();
        self.candidates.extend(self.from_mouse.reached.iter().filter_map(|&(cell, heading)| {
            let (ahead, next) = (grid.ahead(cell, heading), grid.neighbour(cell, heading));
            let cost = cost_to_go.cost(next, heading).filter(|_| p_open[ahead] > 0.0)?;
            let travel = self.from_mouse.moves((cell, heading));
            let estimate = travel + step_cost(p_open[ahead]) + cost;
            let p_hit = p_open[ahead] * cost_to_go.p_hit[next];
            Some(Candidate { cell, heading, ahead, next, travel, estimate, p_hit, detour: 0.0 })
        }));
        self.p_hit = self.candidates.iter().map(|candidate| candidate.p_hit).sum();
        // The search listed the candidates nearest first.
        let by_estimate = |a: &Candidate, b: &Candidate| a.estimate.total_cmp(&b.estimate);
        self.candidates.get_mut(NEAREST..).unwrap_or_default().sort_by(by_estimate);
        self.candidates.truncate(SHORTLIST);
        self.candidates.sort_by(by_estimate);
        if let [cheapest, second, ..] = self.candidates[..] {
            let (first, others) = self.candidates.split_at_mut(1);
            measure_detours(&mut self.from_candidate, grid, first, &second);
            measure_detours(&mut self.from_candidate, grid, others, &cheapest);
        }
    }

    /// The actions that take the mouse to `candidate`, the last one first.
    pub fn reversed_route(
        &self,
        grid: &Grid,
        candidate: &Candidate,
    ) -> impl Iterator<Item = Action> {
        self.from_mouse.reversed_route(grid, (candidate.cell, candidate.heading))
    }
}

/// Sets each candidate's detour. Routes are reversible, so one search from `end` covers them all.
fn measure_detours(
    search: &mut Search,
    grid: &Grid,
    candidates: &mut [Candidate],
    end: &Candidate,
) {
    search.run(grid, (end.cell, end.heading.back()), (end.travel + MAX_DETOUR) as u16);
    for candidate in candidates {
        let onward = search.moves((candidate.cell, candidate.heading.back()));
        candidate.detour = (candidate.travel + onward - end.travel).min(MAX_DETOUR);
    }
}
