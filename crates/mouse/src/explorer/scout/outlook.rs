//! The way to the goal from each unseen cell, through unseen cells only.
//!
//! Any route leaves the known part for a last time, so a cell with no such way is not worth a
//! visit. The others get two measures. The *cost* is that of the one best route. The *pull* takes
//! all routes into account: it is the chance that a random walk from the cell meets the goal before
//! the known part. In a uniformly random perfect maze, the pull at a lead is in proportion to the
//! chance that the true route leaves by it.

use super::arithmetic::log2;
use super::chart::Chart;
use super::forecast::MAX_LOG_ODDS;
use crate::{Heading, Square};

/// Moves charged at a gate for each halving of its chance.
const RISK: f32 = 1.5;
/// Costs are whole numbers of these parts of a move, so that they can be sorted into buckets.
const TICKS_PER_MOVE: f32 = 4.0;
/// More buckets than the ticks of the dearest step: a move, a turn and the most risk.
const BUCKETS: usize =
    (((3.0 + RISK * MAX_LOG_ODDS) * TICKS_PER_MOVE) as usize).next_power_of_two();
/// A quarter turn is one move.
const TURN_TICKS: u32 = TICKS_PER_MOVE as u32;
/// Sweeps that settle the pull from nothing, and that adjust it after a discovery.
const FIRST_SWEEPS: usize = 24;
const LATER_SWEEPS: usize = 1;
/// Less pull counts as this much, which keeps clear of subnormal floats.
const LEAST_PULL: f32 = 1e-12;

/// The best route found from a cell.
#[derive(Clone, Copy)]
pub(crate) struct Course {
    ticks: u32,
    /// The cells along it.
    pub(crate) length: u16,
    /// A bit for each heading in which a route this good sets out.
    ways: u8,
}

impl Course {
    const NONE: Self = Self { ticks: u32::MAX, length: 0, ways: 0 };
    const ARRIVED: Self = Self { ticks: 0, length: 0, ways: 0b1111 };

    /// The cost for a mouse that comes into the cell heading that `way`, and may have to turn.
    fn ticks_heading(self, way: Heading) -> u32 {
        self.ticks + TURN_TICKS * u32::from(self.ways >> way as u8 & 1 == 0)
    }
}

pub(crate) struct Outlook {
    /// By spot.
    pub(crate) courses: Vec<Course>,
    /// By spot.
    pub(crate) pulls: Vec<f32>,
    /// The unseen cells that have a way, the cheapest first.
    pub(crate) order: Vec<usize>,
    buckets: Box<[Vec<usize>; BUCKETS]>,
}

impl Outlook {
    pub(crate) fn new(chart: &Chart) -> Self {
        Self {
            courses: vec![Course::NONE; chart.squares.len()],
            pulls: chart.squares.iter().map(|&square| f32::from(square == Square::Goal)).collect(),
            order: Vec::new(),
            buckets: Box::new([const { Vec::new() }; BUCKETS]),
        }
    }

    /// The cost in moves to a goal after entering `cell` heading that `way`, if there may be a way.
    pub(crate) fn cost(&self, cell: usize, way: Heading) -> Option<f32> {
        let course = self.courses[cell];
        (course.ways != 0).then(|| course.ticks_heading(way) as f32 / TICKS_PER_MOVE)
    }

    pub(crate) fn update(&mut self, chart: &Chart, chances: &[f32]) {
        let sweeps = if self.order.is_empty() { FIRST_SWEEPS } else { LATER_SWEEPS };
        self.find_costs(chart, chances);
        for (pull, course) in self.pulls.iter_mut().zip(&self.courses) {
            *pull = if course.ways == 0 { 0.0 } else { *pull };
        }
        (0..sweeps).for_each(|_| self.spread_pull(chart, chances));
    }

    /// Dijkstra's search from the goals, with Dial's ring of buckets for a queue. It keeps one
    /// course for a cell, not one for each heading, which counts turns nearly as well.
    fn find_costs(&mut self, chart: &Chart, chances: &[f32]) {
        let (courses, buckets) = (&mut self.courses[..], &mut *self.buckets);
        courses.fill(Course::NONE);
        self.order.clear();
        chart.goals.iter().for_each(|&goal| courses[goal] = Course::ARRIVED);
        buckets[0].extend(&chart.goals);
        let (mut now, mut waiting) = (0, chart.goals.len());
        while waiting > 0 {
            let Some(cell) = buckets[now as usize % BUCKETS].pop() else {
                now += 1;
                continue;
            };
            waiting -= 1;
            let onward = courses[cell];
            if onward.ticks < now {
                continue;
            }
            if now > 0 {
                self.order.push(cell);
            }
            for way in Heading::ALL {
                let from = chart.beyond(cell, way.back());
                let (chance, course) = (chances[chart.gate(from, way)], &mut courses[from]);
                let is_passable = (chart.squares[from] == Square::Unknown) & (chance > 0.0);
                if !(is_passable & (course.ticks > now)) {
                    continue;
                }
                let ticks = onward.ticks_heading(way) + (step_cost(chance) * TICKS_PER_MOVE) as u32;
                course.ways |= u8::from(ticks == course.ticks) << way as u8;
                if ticks < course.ticks {
                    *course = Course { ticks, length: onward.length + 1, ways: 1 << way as u8 };
                    buckets[ticks as usize % BUCKETS].push(from);
                    waiting += 1;
                }
            }
        }
    }

    /// One Gauss-Seidel sweep: each cell takes the mean of its neighbours, weighted by chance.
    fn spread_pull(&mut self, chart: &Chart, chances: &[f32]) {
        let pulls = &mut self.pulls[..];
        for &cell in &self.order {
            let (mut sum, mut weight) = (0.0, 0.0);
            for way in Heading::ALL {
                let chance = chances[chart.gate(cell, way)];
                sum += chance * pulls[chart.beyond(cell, way)];
                weight += chance;
            }
            pulls[cell] = (sum / weight).max(LEAST_PULL);
        }
    }
}

/// The cost in moves of a step through a gate that has this chance of being open.
pub(crate) fn step_cost(chance: f32) -> f32 {
    1.0 - RISK * log2(chance)
}
