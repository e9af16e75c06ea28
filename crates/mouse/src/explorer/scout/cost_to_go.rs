//! The cost to a goal from each unseen cell, through unseen cells only.
//!
//! Any route leaves the known part for a last time, so a cell with no such route is not worth a
//! visit. The others get two measures. The *cost* is that of the one best route. The *hitting
//! probability* counts all routes: it is the probability that a random walk from the cell meets the
//! goal before the known part. In a uniformly random perfect maze, it is in proportion to the
//! probability that the true route leaves the known part there.

use super::arithmetic::log2;
use super::grid::Grid;
use super::occupancy::MAX_LOG_ODDS;
use crate::geometry::Heading;
use crate::map::Square;

/// Moves charged for each halving of the probability that a square is open.
const RISK_COST: f32 = 1.5;
/// Costs are counted in whole ticks, so that they can be sorted into buckets.
const TICKS_PER_MOVE: f32 = 4.0;
/// More buckets than the ticks of the costliest step: a move, a turn and the most risk.
const BUCKETS: usize =
    (((3.0 + RISK_COST * MAX_LOG_ODDS) * TICKS_PER_MOVE) as usize).next_power_of_two();
/// A quarter turn is one move.
const TURN_TICKS: u32 = TICKS_PER_MOVE as u32;
/// Sweeps over the hitting probabilities at the start of a run, and after each discovery.
const FIRST_SWEEPS: usize = 24;
const LATER_SWEEPS: usize = 1;
/// A floor on hitting probabilities, which avoids slow subnormal floats.
const MIN_PROBABILITY: f32 = 1e-12;

/// The best route found from a cell.
#[derive(Clone, Copy)]
pub struct Route {
    ticks: u32,
    /// The length of the route, in cells.
    pub length: u16,
    /// A bit for each heading in which a route this good sets out.
    headings: u8,
}

impl Route {
    const NONE: Self = Self { ticks: u32::MAX, length: 0, headings: 0 };
    const ARRIVED: Self = Self { ticks: 0, length: 0, headings: 0b1111 };

    /// The cost for a mouse that comes into the cell with that `heading`, and may have to turn.
    fn ticks_heading(self, heading: Heading) -> u32 {
        self.ticks + TURN_TICKS * u32::from(self.headings >> heading as u8 & 1 == 0)
    }
}

pub struct CostToGo {
    /// The best route from each cell, by grid index.
    pub routes: Vec<Route>,
    /// The hitting probability of each cell, by grid index.
    pub p_hit: Vec<f32>,
    /// The unseen cells that have a route, the cheapest first.
    pub order: Vec<usize>,
    buckets: Box<[Vec<usize>; BUCKETS]>,
}

impl CostToGo {
    pub fn new(grid: &Grid) -> Self {
        Self {
            routes: vec![Route::NONE; grid.squares.len()],
            p_hit: grid.squares.iter().map(|&square| f32::from(square == Square::Goal)).collect(),
            order: Vec::new(),
            buckets: Box::new([const { Vec::new() }; BUCKETS]),
        }
    }

    /// The cost in moves to a goal after entering `cell` with that `heading`, if there may be a route.
    pub fn cost(&self, cell: usize, heading: Heading) -> Option<f32> {
        let route = self.routes[cell];
        (route.headings != 0).then(|| route.ticks_heading(heading) as f32 / TICKS_PER_MOVE)
    }

    pub fn update(&mut self, grid: &Grid, p_open: &[f32]) {
        let sweeps = if self.order.is_empty() { FIRST_SWEEPS } else { LATER_SWEEPS };
        self.find_costs(grid, p_open);
        for (p_hit, route) in self.p_hit.iter_mut().zip(&self.routes) {
            *p_hit = if route.headings == 0 { 0.0 } else { *p_hit };
        }
        (0..sweeps).for_each(|_| self.sweep(grid, p_open));
    }

    /// Dijkstra's search from the goals, with Dial's ring of buckets for a queue. It keeps one
    /// route for a cell, not one for each heading, which counts turns nearly as well.
    fn find_costs(&mut self, grid: &Grid, p_open: &[f32]) {
        let (routes, buckets) = (&mut self.routes[..], &mut *self.buckets);
        routes.fill(Route::NONE);
        self.order.clear();
        grid.goals.iter().for_each(|&goal| routes[goal] = Route::ARRIVED);
        buckets[0].extend(&grid.goals);
        let (mut now, mut waiting) = (0, grid.goals.len());
        while waiting > 0 {
            let Some(cell) = buckets[now as usize % BUCKETS].pop() else {
                now += 1;
                continue;
            };
            waiting -= 1;
            let onward = routes[cell];
            if onward.ticks < now {
                continue;
            }
            if now > 0 {
                self.order.push(cell);
            }
            for heading in Heading::ALL {
                let from = grid.neighbour(cell, heading.back());
                let (open, route) = (p_open[grid.ahead(from, heading)], &mut routes[from]);
                let is_passable = (grid.squares[from] == Square::Unknown) & (open > 0.0);
                if !(is_passable & (route.ticks > now)) {
                    continue;
                }
                let ticks =
                    onward.ticks_heading(heading) + (step_cost(open) * TICKS_PER_MOVE) as u32;
                route.headings |= u8::from(ticks == route.ticks) << heading as u8;
                if ticks < route.ticks {
                    *route =
                        Route { ticks, length: onward.length + 1, headings: 1 << heading as u8 };
                    buckets[ticks as usize % BUCKETS].push(from);
                    waiting += 1;
                }
            }
        }
    }

    /// One Gauss-Seidel sweep: each cell takes the mean of its neighbours, weighted by `p_open`.
    fn sweep(&mut self, grid: &Grid, p_open: &[f32]) {
        let p_hit = &mut self.p_hit[..];
        for &cell in &self.order {
            let (mut sum, mut weight) = (0.0, 0.0);
            for heading in Heading::ALL {
                let open = p_open[grid.ahead(cell, heading)];
                sum += open * p_hit[grid.neighbour(cell, heading)];
                weight += open;
            }
            p_hit[cell] = (sum / weight).max(MIN_PROBABILITY);
        }
    }
}

/// The cost in moves of a step through a square that has this probability of being open.
pub fn step_cost(p_open: f32) -> f32 {
    1.0 - RISK_COST * log2(p_open)
}
