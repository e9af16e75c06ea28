//! Estimates of the time from one cell to every other, for a mouse that is still searching.

use super::priors::Priors;
use crate::contest::{Piece, Robot, Turn};
use crate::geometry::{Cell, Heading, Pose};
use crate::map::{Map, Square};

/// The seconds charged for leaving a cell. They include charges for risk, and bonuses for what may
/// be learnt.
#[derive(Clone, Copy)]
pub(super) struct Costs {
    /// Straight on and turning, by a way that has been seen and by one that has not.
    seen: [f32; 2],
    unseen: [f32; 2],
    turning_round: f32,
    /// For each unit of an unseen way's prior.
    prior: f32,
    /// For an unseen way as far from the goals as the maze is wide, and in proportion.
    far_from_goal: f32,
    /// Taken off an unseen way that is on the route being checked.
    on_route: f32,
    through_start: f32,
}

/// Passing through the start would use up a run.
const THROUGH_START: f32 = 5.0;
const LEAST_STEP: f32 = 0.01;

impl Costs {
    pub(super) const OUTBOUND: Self = Self {
        seen: [0.18, 0.2],
        unseen: [0.32, 0.2],
        turning_round: 0.58,
        prior: 0.45,
        far_from_goal: 0.29,
        on_route: 0.0,
        through_start: THROUGH_START,
    };
    pub(super) const EXPLORING: Self = Self {
        seen: [0.18, 0.2],
        unseen: [0.66, 0.41],
        turning_round: 1.4,
        prior: 0.25,
        far_from_goal: 0.0,
        on_route: 0.13,
        through_start: THROUGH_START,
    };
    pub(super) const HOMING: Self = Self { unseen: [0.53, 0.29], ..Self::EXPLORING };

    /// These costs, which are the default robot's, scaled to `robot`.
    pub(super) fn of(self, robot: &Robot) -> Self {
        let scale = |seconds: fn(&Robot) -> f64| (seconds(robot) / seconds(&Robot::CLASSIC)) as f32;
        let search = scale(|robot| robot.seconds(Piece::Search));
        let straight = scale(|robot| robot.seconds(Piece::Straight { half_cells: 6 }));
        Self {
            seen: [self.seen[0] * straight, self.seen[1] * scale(|robot| robot.turn_90)],
            unseen: self.unseen.map(|seconds| seconds * search),
            turning_round: self.turning_round * scale(|robot| robot.stop + 0.3),
            prior: self.prior * search,
            far_from_goal: self.far_from_goal * search,
            on_route: self.on_route * search,
            through_start: self.through_start,
        }
    }

    /// Through the start only if there is no other way.
    pub(super) fn saving_runs(self) -> Self {
        Self { through_start: 1e4, ..self }
    }

    pub(super) fn through_seen_ways(self) -> Self {
        Self { unseen: [f32::INFINITY; 2], ..self }
    }

    /// Through seen ways only, and no less than `robot` takes.
    pub(super) fn cautious(robot: &Robot) -> Self {
        let straight = robot.seconds(Piece::Straight { half_cells: 2 });
        let turn = robot.turn_90.max(robot.turn_seconds(Turn::Search) + straight / 2.0);
        Self { seen: [straight as f32, turn as f32], ..Self::HOMING.through_seen_ways() }
    }
}

/// The quickest way to each cell. Only the best way into a cell is followed out of it, which is
/// four times as fast as keeping each heading, and nearly as good.
pub(super) struct Travel {
    width: u8,
    start: Cell,
    from: Cell,
    /// By cell number: the seconds, the way in, and whether the cell is in the queue.
    cells: Vec<(f32, Heading, bool)>,
    queue: Vec<Cell>,
}

impl Travel {
    pub(super) fn new(map: &Map, start: Cell) -> Self {
        Self { width: map.width(), start, from: start, cells: Vec::new(), queue: Vec::new() }
    }

    /// The Bellman-Ford search with a queue. `on_route` has [`Heading::bit`]s by cell number.
    pub(super) fn search(
        &mut self,
        map: &Map,
        from: Pose,
        costs: &Costs,
        priors: &Priors,
        on_route: &[u8],
    ) {
        self.from = from.cell;
        self.cells.clear();
        self.cells.resize(map.area(), (f32::INFINITY, from.heading, false));
        self.cells[from.cell.number(self.width)].0 = 0.0;
        self.queue.clear();
        self.queue.push(from.cell);
        let per_cell_from_goal = costs.far_from_goal / f32::from(map.width().max(map.height()));
        let mut done = 0;
        while let Some(&cell) = self.queue.get(done) {
            done += 1;
            let number = cell.number(self.width);
            let (mut so_far, heading, _) = self.cells[number];
            self.cells[number].2 = false;
            if cell == self.start && cell != from.cell {
                so_far += costs.through_start;
            }
            for way in Heading::ALL {
                let turns = usize::from(way != heading);
                let step = match map.beside(cell, way) {
                    Square::Blocked => continue,
                    Square::Unknown => {
                        let is_on_route = on_route[number] & way.bit() != 0;
                        let bonus = if is_on_route { costs.on_route } else { 0.0 };
                        let far = per_cell_from_goal * f32::from(map.cells_to_goal_box(cell));
                        costs.unseen[turns] + costs.prior * priors.get(cell, way) + far - bonus
                    }
                    Square::Open | Square::Goal => costs.seen[turns],
                };
                let step = if way == heading.back() { step.max(costs.turning_round) } else { step };
                let (seconds, next) = (so_far + step.max(LEAST_STEP), cell.towards(way));
                let best = &mut self.cells[next.number(self.width)];
                if seconds < best.0 {
                    self.queue.extend((!best.2).then_some(next));
                    *best = (seconds, way, true);
                }
            }
        }
    }

    #[inline]
    pub(super) fn seconds_to(&self, cell: Cell) -> f32 {
        self.cells[cell.number(self.width)].0
    }

    /// The nearest of `cells` that can be reached, other than the start.
    pub(super) fn nearest(&self, cells: impl Iterator<Item = Cell>) -> Option<Cell> {
        let cells = cells.filter(|&cell| cell != self.start && self.seconds_to(cell).is_finite());
        cells.min_by(|&a, &b| self.seconds_to(a).total_cmp(&self.seconds_to(b)))
    }

    /// Whether the way to `cell`, which can be reached, leaves the start and so begins a run.
    pub(super) fn passes_start(&self, cell: Cell) -> bool {
        self.way_back(cell).any(|(cell, way)| cell.towards(way.back()) == self.start)
    }

    /// Each cell from `cell` back to the first, and the way into it.
    pub(super) fn way_back(&self, cell: Cell) -> impl Iterator<Item = (Cell, Heading)> {
        let entry =
            |cell: Cell| (cell != self.from).then(|| (cell, self.cells[cell.number(self.width)].1));
        std::iter::successors(entry(cell), move |&(cell, way)| entry(cell.towards(way.back())))
    }

    /// Replaces `steps` with those to `cell`, which can be reached. The first step is last.
    pub(super) fn steps_to(&self, cell: Cell, steps: &mut Vec<Heading>) {
        steps.clear();
        steps.extend(self.way_back(cell).map(|(_, way)| way));
    }
}
