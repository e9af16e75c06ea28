//! The policy's inputs, and its score for each frontier candidate.
//!
//! The policy's output corrects a prior score, which favours the cheapest and nearest candidates.
//!
//! The bare numbers in this file only scale the inputs to lie near -1 to 1. After any change to an
//! input, the weights must be trained again.

use super::arithmetic::log2;
use super::belief::Belief;
use super::cost_to_go::step_cost;
use super::frontier::Candidate;
use super::network::{H1, Inputs, Network, evaluate};
use super::statistics::SUMMARY;
use crate::geometry::{Action, Heading};
use crate::map::Square;

/// The policy's inputs: those about the run, and then those about the candidate.
pub const INPUTS: usize = RUN_INPUTS + CANDIDATE_INPUTS;
pub const CANDIDATE_INPUTS: usize = 37;
pub const RUN_INPUTS: usize = SUMMARY + 5;
/// What a move is worth in the prior score.
const POINTS_PER_MOVE: f32 = 0.5;
/// Moves charged in the prior score for each doubling of the travel to a candidate.
const TRAVEL_PENALTY: f32 = 2.0;
/// An exit with no route counts as a detour of this many moves.
const NO_ROUTE: f32 = 8.0;

/// The score of each candidate.
pub fn scores(belief: &Belief, policy: &Network) -> impl Iterator<Item = f32> {
    let shared = policy.accumulate([0.0; H1], &run_inputs(belief));
    belief.frontier.candidates.iter().map(move |candidate| {
        prior_score(belief, candidate)
            + evaluate(policy, &shared, &candidate_inputs(belief, candidate))
    })
}

/// The score of `candidate` before the policy's correction.
pub fn prior_score(belief: &Belief, candidate: &Candidate) -> f32 {
    let cheapest = &belief.frontier.candidates[0];
    (cheapest.estimate - candidate.estimate - TRAVEL_PENALTY * log2(candidate.travel + 3.0))
        * POINTS_PER_MOVE
}

/// The inputs that all candidates share: the maze's statistics, and the progress of the run.
pub fn run_inputs(belief: &Belief) -> Inputs<RUN_INPUTS> {
    let Belief { occupancy, frontier, cost_to_go, grid, .. } = belief;
    let cheapest = &frontier.candidates[0];
    let progress = [
        1.0,
        log_count(cheapest.estimate) - 2.0,
        log_count(cheapest.travel),
        4.0 * occupancy.mean_p_open - 2.5,
        (cost_to_go.order.len() * grid.pitch.pow(2)) as f32 / (grid.size[0] * grid.size[1]) as f32,
    ];
    Inputs::new(0, &[&occupancy.statistics.summary(), &progress])
}

pub fn candidate_inputs(belief: &Belief, candidate: &Candidate) -> Inputs<CANDIDATE_INPUTS> {
    let (costs, exits) = (costs(belief, candidate), exits(belief, candidate));
    let (position, detour) = (position(belief, candidate), detour(belief, candidate));
    Inputs::new(RUN_INPUTS, &[&costs, exits.as_flattened(), &position, &detour])
}

/// The cost of getting to the candidate, and from there to a goal.
fn costs(belief: &Belief, candidate: &Candidate) -> [f32; 16] {
    let Belief { grid, occupancy, frontier, cost_to_go, .. } = belief;
    let p_open = occupancy.p_open[candidate.ahead];
    let length_from = |other: &Candidate| f32::from(cost_to_go.routes[other.next].length);
    let length = length_from(candidate);
    // Whether the mouse must turn to face the candidate, and so turn back if it is blocked.
    let is_aside = f32::from(
        frontier.reversed_route(grid, candidate).next().is_some_and(|last| last != Action::Forward),
    );
    let shortest = frontier
        .candidates
        .iter()
        .map(|other| other.travel + length_from(other))
        .fold(f32::MAX, f32::min);
    let (cost, cheapest) = (candidate.estimate - candidate.travel, &frontier.candidates[0]);
    [
        log_count(candidate.travel) - 1.0,
        1.0 / (1.0 + candidate.travel),
        is_aside,
        is_aside * 2.0 * (1.0 - p_open),
        candidate.travel.min(6.0) / 2.0 - 1.5,
        candidate.travel / 16.0,
        (candidate.estimate - cheapest.estimate) / 8.0,
        (candidate.travel + length - shortest).min(8.0) / 2.0 - 1.0,
        log_count(length - length_from(cheapest)),
        log_count(candidate.estimate - cheapest.estimate),
        log_count(cost - (cheapest.estimate - cheapest.travel)),
        2.0 * p_open - 1.0,
        log2(p_open) / 3.0,
        log_count(length) - 1.5,
        cost / (length + 1.0) / 2.0 - 1.0,
        log_fraction(candidate.p_hit / frontier.p_hit),
    ]
}

/// The exits of the cell beyond the candidate: straight on, the better side, and the worse.
fn exits(belief: &Belief, candidate: &Candidate) -> [[f32; 3]; 3] {
    let Belief { grid, occupancy, cost_to_go, .. } = belief;
    let cell = candidate.next;
    let entry = step_cost(occupancy.p_open[candidate.ahead]);
    let cost = candidate.estimate - candidate.travel - entry;
    let straight = candidate.heading;
    let mut exits = [straight, straight.left(), straight.right()].map(|heading| {
        let p_open = occupancy.p_open[grid.ahead(cell, heading)];
        let next = grid.neighbour(cell, heading);
        let detour =
            cost_to_go.cost(next, heading).map_or(NO_ROUTE, |rest| step_cost(p_open) + rest - cost);
        let is_new = f32::from(grid.squares[next] != Square::Open);
        [1.0 - 2.0 * detour.min(NO_ROUTE) / NO_ROUTE, 2.0 * p_open - 1.0, is_new]
    });
    if exits[1] < exits[2] {
        exits.swap(1, 2);
    }
    exits
}

/// Where the candidate lies and points, in relation to the goal and the border.
fn position(belief: &Belief, candidate: &Candidate) -> [f32; 7] {
    let grid = &belief.grid;
    let point = grid.point(candidate.next);
    let [east, north] = [0, 1].map(|axis| grid.goal_centre[axis] - point[axis] as f32);
    let cells = |squares: f32| squares / grid.pitch as f32;
    let to_goal = |heading: Heading| cells([north, east, -north, -east][heading as usize]);
    let cells_to_border = |heading: Heading| cells(grid.to_border(point)[heading as usize] as f32);
    let left = candidate.heading.left();
    let inward = if to_goal(left) > 0.0 { left } else { left.back() };
    let progress = (point[0] + point[1]) as f32 / (grid.size[0] + grid.size[1]) as f32;
    [
        log_count(to_goal(candidate.heading)),
        log_count(to_goal(inward)) - 1.0,
        log_count(cells(east.abs().max(north.abs()))) - 1.0,
        log_count(cells_to_border(candidate.heading)) - 1.0,
        1.0 / (1.0 + cells_to_border(inward.back())),
        1.0 / (1.0 + cells_to_border(candidate.heading.back())),
        4.0 * progress - 2.0,
    ]
}

/// The moves that trying the candidate wastes if it is blocked.
fn detour(belief: &Belief, candidate: &Candidate) -> [f32; 5] {
    let p_open = belief.occupancy.p_open[candidate.ahead];
    let part = candidate.p_hit / belief.frontier.p_hit;
    [
        2.0 * f32::from(candidate.detour == 0.0),
        candidate.detour.min(6.0) / 2.0 - 1.5,
        candidate.detour / 8.0 - 1.0,
        log_count(candidate.detour * (1.0 - p_open) / p_open) - 1.0,
        log_fraction(4.0 * part / (candidate.detour + 1.0)),
    ]
}

/// A count of moves or cells, of either sign, on a logarithmic scale.
fn log_count(count: f32) -> f32 {
    log2(1.0 + count.abs()).copysign(count) / 2.0
}

/// A fraction on a logarithmic scale, which flattens out below about 0.001.
fn log_fraction(fraction: f32) -> f32 {
    log2(fraction + 1e-3) / 3.0 + 1.0
}
