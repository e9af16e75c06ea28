//! What the appraiser is told about a lead.
//!
//! The lowest estimate is a fair choice, but it does not know that a look costs little now and much
//! later, or that one good route is worth less than many. The appraiser's output corrects it.
//!
//! The bare figures in this file only scale the inputs to lie near -1 to 1, where a network learns
//! best. Any change to an input calls for a new fit.

use super::arithmetic::log2;
use super::frontier::Lead;
use super::network::Inputs;
use super::outlook::step_cost;
use super::planner::Planner;
use super::tallies::TRAITS;
use crate::{Action, Heading, Square};

/// The appraiser's inputs: those about the run, and then those about the lead.
pub(crate) const INPUTS: usize = RUN_INPUTS + LEAD_INPUTS;
pub(crate) const LEAD_INPUTS: usize = 46;
pub(crate) const RUN_INPUTS: usize = TRAITS + 5;
/// The score that a move is worth at first sight.
const POINTS_PER_MOVE: f32 = 0.5;
/// The moves that a lead is marked down for each doubling of the travel to it.
const STAYING: f32 = 2.0;
/// A detour of this many moves is as bad as no way at all.
const HOPELESS: f32 = 8.0;
/// The cells straight on from a lead that are considered.
const SIGHT: usize = 6;
/// About what it takes to try a lead once there, in moves.
const TRIAL: f32 = 4.0;

/// The score of `lead` before the appraiser's correction.
pub(crate) fn first_impression(planner: &Planner, lead: &Lead) -> f32 {
    let favourite = &planner.frontier.leads[0];
    (favourite.estimate - lead.estimate - STAYING * log2(lead.travel + 3.0)) * POINTS_PER_MOVE
}

/// What is the same for every lead: the maze's character, and how the run stands.
pub(crate) fn run_inputs(planner: &Planner) -> Inputs<RUN_INPUTS> {
    let Planner { forecast, frontier, outlook, chart, .. } = planner;
    let favourite = &frontier.leads[0];
    let progress = [
        1.0,
        magnitude(favourite.estimate) - 2.0,
        magnitude(favourite.travel),
        4.0 * forecast.mean_chance - 2.5,
        (outlook.order.len() * chart.pitch.pow(2)) as f32 / (chart.size[0] * chart.size[1]) as f32,
    ];
    Inputs::new(0, &[&forecast.tallies.character(), &progress])
}

pub(crate) fn lead_inputs(planner: &Planner, lead: &Lead) -> Inputs<LEAD_INPUTS> {
    let (price, company) = (price(planner, lead), company(planner, lead));
    let (exits, straight_on) = (exits(planner, lead), straight_on(planner, lead));
    let age = [magnitude(f32::from(planner.age(lead.cell))) - 1.0];
    let (bearings, gamble) = (bearings(planner, lead), gamble(planner, lead));
    let parts =
        [&price, &company[..], exits.as_flattened(), &straight_on, &age, &bearings, &gamble];
    Inputs::new(RUN_INPUTS, &parts)
}

/// What it takes to get to the lead, and from there to a goal.
fn price(planner: &Planner, lead: &Lead) -> [f32; 16] {
    let Planner { chart, forecast, frontier, outlook, .. } = planner;
    let chance = forecast.chances[chart.gate(lead.cell, lead.way)];
    let length_from =
        |lead: &Lead| f32::from(outlook.courses[chart.beyond(lead.cell, lead.way)].length);
    let length = length_from(lead);
    // Whether the mouse would have to turn to it, and so turn back if it is blocked.
    let is_aside = f32::from(
        frontier.route_back(chart, lead).next().is_some_and(|last| last != Action::Forward),
    );
    let shortest = frontier
        .leads
        .iter()
        .map(|other| other.travel + length_from(other))
        .fold(f32::MAX, f32::min);
    let (cost, favourite) = (lead.estimate - lead.travel, &frontier.leads[0]);
    [
        magnitude(lead.travel) - 1.0,
        1.0 / (1.0 + lead.travel),
        is_aside,
        is_aside * 2.0 * (1.0 - chance),
        lead.travel.min(6.0) / 2.0 - 1.5,
        lead.travel / 16.0,
        (lead.estimate - favourite.estimate) / 8.0,
        (lead.travel + length - shortest).min(8.0) / 2.0 - 1.0,
        magnitude(length - length_from(favourite)),
        magnitude(lead.estimate - favourite.estimate),
        magnitude(cost - (favourite.estimate - favourite.travel)),
        2.0 * chance - 1.0,
        log2(chance) / 3.0,
        magnitude(length) - 1.5,
        cost / (length + 1.0) / 2.0 - 1.0,
        share(lead.pull / frontier.pull),
    ]
}

/// The pull of the leads near this one, and of those that going to it would leave behind.
fn company(planner: &Planner, lead: &Lead) -> [f32; 4] {
    let Planner { chart, frontier, .. } = planner;
    let [x, y] = chart.place(lead.cell);
    let (mut near, mut passed, mut rival) = (0.0, 0.0, 0.0_f32);
    for other in frontier.leads.iter().filter(|other| !std::ptr::eq(lead, *other)) {
        let [other_x, other_y] = chart.place(other.cell);
        let apart = ((x - other_x).abs() + (y - other_y).abs()) as f32 / chart.pitch as f32;
        let apart = apart.max((other.travel - lead.travel).abs() / 2.0);
        near += other.pull / (1.0 + apart * apart / 4.0);
        passed += if other.travel < lead.travel { other.pull } else { 0.0 };
        rival = rival.max(other.pull / (other.travel + TRIAL));
    }
    let rate = lead.pull / (lead.travel + TRIAL);
    [share(near / frontier.pull), passed / frontier.pull, rate / (rate + rival), share(lead.pull)]
}

/// The ways on from the cell beyond the lead: straight on, the better side, and the worse.
fn exits(planner: &Planner, lead: &Lead) -> [[f32; 3]; 3] {
    let Planner { chart, forecast, outlook, .. } = planner;
    let cell = chart.beyond(lead.cell, lead.way);
    let entry = step_cost(forecast.chances[chart.gate(lead.cell, lead.way)]);
    let cost = lead.estimate - lead.travel - entry;
    let mut exits = [lead.way, lead.way.left(), lead.way.right()].map(|way| {
        let (chance, next) = (forecast.chances[chart.gate(cell, way)], chart.beyond(cell, way));
        let detour =
            outlook.cost(next, way).map_or(HOPELESS, |rest| step_cost(chance) + rest - cost);
        let is_new = f32::from(chart.squares[next] != Square::Open);
        [1.0 - 2.0 * detour.min(HOPELESS) / HOPELESS, 2.0 * chance - 1.0, is_new]
    });
    if exits[1] < exits[2] {
        exits.swap(1, 2);
    }
    exits
}

/// How far the mouse can expect to go straight on from the lead, and what that would gain.
fn straight_on(planner: &Planner, lead: &Lead) -> [f32; 4] {
    let Planner { chart, forecast, outlook, .. } = planner;
    let (cell, cost) = (chart.beyond(lead.cell, lead.way), |cell| outlook.cost(cell, lead.way));
    let (mut at, mut clear, mut run, mut gain) = (cell, 1.0, 0.0, 0.0);
    for _ in 0..SIGHT {
        clear *= forecast.chances[chart.gate(at, lead.way)];
        let next = chart.beyond(at, lead.way);
        let (Some(here), Some(there)) = (cost(at), cost(next)) else { break };
        (at, run, gain) = (next, run + clear, gain + clear * (here - there));
    }
    let is_aligned = Heading::ALL.iter().all(|&way| outlook.cost(cell, way) >= cost(cell));
    let is_goal = chart.squares[cell] == Square::Goal;
    [run / 2.0, magnitude(gain), f32::from(is_aligned), f32::from(is_goal)]
}

/// Where the lead lies and points, in relation to the goal and the border.
fn bearings(planner: &Planner, lead: &Lead) -> [f32; 7] {
    let chart = &planner.chart;
    let place = chart.place(chart.beyond(lead.cell, lead.way));
    let [east, north] = [0, 1].map(|axis| chart.target[axis] - place[axis] as f32);
    let cells = |squares: f32| squares / chart.pitch as f32;
    let to_goal = |way: Heading| cells([north, east, -north, -east][way as usize]);
    let room = |way: Heading| cells(chart.room(place)[way as usize] as f32);
    let inward = if to_goal(lead.way.left()) > 0.0 { lead.way.left() } else { lead.way.right() };
    let progress = (place[0] + place[1]) as f32 / (chart.size[0] + chart.size[1]) as f32;
    [
        magnitude(to_goal(lead.way)),
        magnitude(to_goal(inward)) - 1.0,
        magnitude(cells(east.abs().max(north.abs()))) - 1.0,
        magnitude(room(lead.way)) - 1.0,
        1.0 / (1.0 + room(inward.back())),
        1.0 / (1.0 + room(lead.way.back())),
        4.0 * progress - 2.0,
    ]
}

/// What trying the lead would waste if it came to nothing.
fn gamble(planner: &Planner, lead: &Lead) -> [f32; 5] {
    let chance = planner.forecast.chances[planner.chart.gate(lead.cell, lead.way)];
    let part = lead.pull / planner.frontier.pull;
    [
        2.0 * f32::from(lead.detour == 0.0),
        lead.detour.min(6.0) / 2.0 - 1.5,
        lead.detour / 8.0 - 1.0,
        magnitude(lead.detour * (1.0 - chance) / chance) - 1.0,
        share(4.0 * part / (lead.detour + 1.0)),
    ]
}

/// A count of moves or cells, of either sign, on a logarithmic scale.
fn magnitude(count: f32) -> f32 {
    log2(1.0 + count.abs()).copysign(count) / 2.0
}

/// A fraction on a logarithmic scale, on which all below about a thousandth are alike.
fn share(fraction: f32) -> f32 {
    log2(fraction + 1e-3) / 3.0 + 1.0
}
