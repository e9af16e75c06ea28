//! The chance that each gate is open, from the squares around it and the maze's tallies.

use super::arithmetic::exp2;
use super::chart::Chart;
use super::network::{Inputs, Network, WIDE};
use super::tallies::{GROUPS, PAIRED_GROUPS, TRAITS, Tallies};
use crate::Square;

/// The forecaster's inputs: numbers about the maze, numbers about the gate, and flags.
pub(crate) const INPUTS: usize = MAZE_INPUTS + GATE_INPUTS + 2 * WINDOW + 6 * NEAR;
pub(crate) const MAZE_INPUTS: usize = 1 + TRAITS;
pub(crate) const GATE_INPUTS: usize = GROUPS + 2;
/// The border and the goal count as near within this many squares.
const NEAR: usize = 4;
/// The most gates around a gate that the forecaster sees.
const WINDOW: usize = 48;
/// No forecast is surer than two to this power against one, so no unseen gate is ruled out.
pub(crate) const MAX_LOG_ODDS: f32 = 9.0;
/// A discovery changes forecasts at once within this many cells. The rest wait for a review.
const REACH: i32 = 2;
/// Reviews of the whole map come after one discovery for this many unseen gates.
const GATES_PER_DISCOVERY: usize = 32;
/// The fewest discoveries from one review to the next.
const SHORTEST_INTERVAL: usize = 8;

pub(crate) struct Forecast {
    /// By spot. It is 0 or 1 for a gate that has been seen.
    pub(crate) chances: Vec<f32>,
    pub(crate) tallies: Tallies,
    /// The gates that were unseen at the last review.
    pub(crate) unseen: Vec<usize>,
    /// The mean of their chances then.
    pub(crate) mean_chance: f32,
    /// The steps from a gate to those in its window.
    window: Vec<[i32; 2]>,
    /// By spot: two flags, open and blocked, for each gate in its window; then its [`landmarks`].
    /// The two are the bits of a [`Square`], so a goal sets both.
    flags: Vec<u128>,
    updates: usize,
    next_review: usize,
}

impl Forecast {
    pub(crate) fn new(chart: &Chart) -> Self {
        let spots = 0..chart.squares.len();
        let is_unseen_gate = |&spot: &usize| {
            chart.squares[spot] == Square::Unknown && chart.is_gate(chart.place(spot))
        };
        // A step that leads from one gate to another leads from the gate at (1, 0) to one.
        let window: Vec<_> = square_around([0, 0], 2 + chart.pitch as i32)
            .filter(|&[east, north]| [east, north] != [0, 0] && chart.is_gate([1 + east, north]))
            .collect();
        let mut forecast = Self {
            chances: chart.squares.iter().map(|&s| f32::from(s != Square::Blocked)).collect(),
            tallies: Tallies::new(chart),
            unseen: spots.filter(is_unseen_gate).collect(),
            mean_chance: 0.0,
            window,
            flags: vec![0; chart.squares.len()],
            updates: 0,
            next_review: 0,
        };
        for &gate in &forecast.unseen {
            let window = forecast.window.iter().rev().fold(0, |flags, &step| {
                let offset = chart.offset(as_seen_from(chart, gate, step));
                flags << 2 | chart.squares[gate.wrapping_add_signed(offset)] as u128
            });
            forecast.flags[gate] = window | u128::from(landmarks(chart, gate)) << (2 * WINDOW);
        }
        forecast
    }

    /// Takes in a gate that has just been added to `chart`.
    pub(crate) fn record(&mut self, chart: &Chart, gate: usize) {
        let open = chart.squares[gate] == Square::Open;
        self.chances[gate] = f32::from(open);
        self.tallies.record(chart, chart.place(gate), open);
        for (index, &step) in self.window.iter().enumerate() {
            // A step and its mirror image lead to gates that run the same way.
            let other = gate.wrapping_add_signed(-chart.offset(step));
            let other = gate.wrapping_add_signed(-chart.offset(as_seen_from(chart, other, step)));
            self.flags[other] |= (chart.squares[gate] as u128) << (2 * index);
        }
    }

    /// Revises the chances after a discovery at `spot`.
    pub(crate) fn update(&mut self, chart: &Chart, forecaster: &Network, spot: usize) {
        let shared = forecaster.absorb([0.0; WIDE], &self.maze_inputs());
        let revise = |forecast: &mut Self, gate: usize| {
            let sums = forecaster.absorb(shared, &forecast.gate_inputs(chart, gate));
            forecast.chances[gate] = chance(forecaster.output(&sums));
        };
        self.updates += 1;
        if self.updates >= self.next_review {
            self.unseen.retain(|&gate| chart.squares[gate] == Square::Unknown);
            (0..self.unseen.len()).for_each(|index| revise(self, self.unseen[index]));
            let sum: f32 = self.unseen.iter().map(|&gate| self.chances[gate]).sum();
            self.mean_chance = sum / self.unseen.len().max(1) as f32;
            // Early discoveries say the most about the kind of maze.
            self.next_review = self.updates
                + self.updates.min(self.unseen.len() / GATES_PER_DISCOVERY).max(SHORTEST_INTERVAL);
        } else {
            square_around(chart.place(spot), REACH * chart.pitch as i32)
                .filter(|&place| chart.is_gate(place))
                .map(|place| chart.spot_at(place))
                .filter(|&gate| chart.squares[gate] == Square::Unknown)
                .for_each(|gate| revise(self, gate));
        }
    }

    pub(crate) fn maze_inputs(&self) -> Inputs<MAZE_INPUTS> {
        Inputs::new(0, &[&[1.0], &self.tallies.character()])
    }

    #[inline]
    pub(crate) fn gate_inputs(&self, chart: &Chart, gate: usize) -> Inputs<GATE_INPUTS> {
        let mut leans = self.tallies.leans(chart, chart.place(gate));
        for pair in leans[..2 * PAIRED_GROUPS].as_chunks_mut().0 {
            *pair = as_seen_from(chart, gate, *pair);
        }
        let bearing = to_goal(chart, gate).map(|squares| squares / (squares.abs() + NEAR as f32));
        Inputs { flags: self.flags[gate], ..Inputs::new(MAZE_INPUTS, &[&leans, &bearing]) }
    }
}

/// Exchanges east and north for a wall that runs east, so that all walls can share their weights.
fn as_seen_from<T>(chart: &Chart, gate: usize, [east, north]: [T; 2]) -> [T; 2] {
    if chart.pitch == 2 && chart.place(gate)[1] % 2 != 0 { [north, east] } else { [east, north] }
}

fn to_goal(chart: &Chart, gate: usize) -> [f32; 2] {
    let place = chart.place(gate);
    as_seen_from(chart, gate, [0, 1].map(|axis| chart.target[axis] - place[axis] as f32))
}

/// Six distances, each as one flag of [`NEAR`] if it is near: to the goal and to the four borders.
fn landmarks(chart: &Chart, gate: usize) -> u32 {
    let [north, east, south, west] = chart.room(chart.place(gate));
    let borders = [[north, east], [south, west]].map(|pair| as_seen_from(chart, gate, pair));
    let goal = to_goal(chart, gate).map(|squares| squares.abs() as i32);
    let goal = if goal[0].max(goal[1]) < NEAR as i32 { goal } else { [NEAR as i32; 2] };
    let distances = borders.into_iter().chain([goal]).flatten().rev();
    distances.fold(0, |flags, squares| {
        flags << NEAR | if squares < NEAR as i32 { 1 << squares } else { 0 }
    })
}

/// The chance that the forecaster means by an output.
pub(crate) fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + exp2(-log_odds.clamp(-MAX_LOG_ODDS, MAX_LOG_ODDS)))
}

fn square_around([x, y]: [i32; 2], radius: i32) -> impl Iterator<Item = [i32; 2]> {
    (y - radius..y + radius + 1)
        .flat_map(move |y| (x - radius..x + radius + 1).map(move |x| [x, y]))
}
