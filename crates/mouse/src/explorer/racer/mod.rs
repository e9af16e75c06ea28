//! The explorer that races: it explores only while that pays under the rules of the contest.
//!
//! It first heads for the goal. From then on, at each new cell, it plans the fastest route with a
//! penalty on each unseen wall, and goes to look at that route's unseen walls. The penalty grows
//! with the chance of a wall, with the detour from its way home, and with what the rules charge for
//! search time. When the route has no unseen wall, it goes home and runs it.
//!
//! The best score stands, so exploring after that run risks nothing. It goes on with smaller
//! penalties, and runs again whenever it has found a route that would score better.
//!
//! It weighs the [`evidence`] for each wall, and plans again whenever its map changes. If the map
//! shows no way to a goal, it goes to look again at the walls that shut it in.

mod corridor;
mod evidence;
mod priors;
mod travel;

use self::corridor::Corridor;
use self::evidence::Evidence;
use self::priors::Priors;
use self::travel::{Costs, Travel};
use super::interface::Explorer;
use super::speed_run::follow;
use super::view::View;
use crate::contest::{Contest, Piece, Planner, Progress, Robot, Route, Scoring, Turn};
use crate::geometry::{Action, Cell, Heading, Pose};
use crate::map::{Map, Square};

// These weights, and those of `priors` and `travel`, were fitted to contest mazes under APEC's rules.

/// The penalty of an unseen wall, in seconds of a run: for itself, for each unit of its prior, and
/// for each second of detour.
const PENALTY: [f32; 3] = [0.086, 0.15, 0.021];
/// What is added to that for the first unseen wall of a row of them.
const FRONTIER_PENALTY: [f32; 3] = [0.012, 0.0, 0.013];
/// The penalties before the first speed run, and after it as each level runs out of routes.
const LEVELS: [f32; 4] = [1.0, 0.089, 0.045, 0.022];
/// In choosing where to look first: the weight of a cell's time from home, and the bonus for an end
/// of the unseen part.
const FAR_BONUS: f32 = 0.33;
const END_BONUS: f32 = 0.38;

/// Decides for a seen route between equally fast ones.
const LEAST_PENALTY: f32 = 1e-5;

/// A robot whose seconds are a tenth of mms's turns and effective distance.
const MMS_ROBOT: Robot = Robot {
    search_speed: 471.24,
    turn_speed: 1800.0,
    top_speed: 1800.0,
    diagonals: false,
    turn_90: 0.4,
    turn_180: 0.7,
    stop: 0.2,
    ..Robot::CLASSIC
};
/// In that robot's seconds, mms charges this many times as much for searching as APEC does.
const MMS_PRICE: f32 = 2.5;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// It has seen no way to a goal yet, or the way that it had has proved blocked.
    Outbound,
    /// It is looking for a faster route.
    Exploring,
    /// It is on its way to the start, to run `route`.
    Homing,
    Running,
}

pub(super) struct Racer {
    evidence: Evidence,
    strategy: Strategy,
}

/// Where to go next, on a map that is taken to be right.
struct Strategy {
    contest: Contest,
    /// What the rules charge for searching a cell, as a multiple of what the weights were fitted to.
    price: f32,
    start: Cell,
    phase: Phase,
    /// An index into [`LEVELS`]. One past its end, there are no penalties.
    level: usize,
    /// By cell number.
    visited: Vec<bool>,
    /// The most promising route from the start, and by cell number its unseen sides.
    route: Vec<Heading>,
    unseen_on_route: Vec<u8>,
    /// The steps that it is taking, the next one last.
    steps: Vec<Heading>,
    corridor: Corridor,
    priors: Priors,
    planner: Planner,
    from_here: Travel,
    from_start: Travel,
}

impl Racer {
    pub(super) fn new(unseen: &Map, start: Cell, contest: Contest) -> Self {
        Self {
            evidence: Evidence::new(unseen, start),
            strategy: Strategy::new(unseen, start, contest),
        }
    }

    /// Chooses the steps to take, or returns `None` to retire.
    fn plan(&mut self, pose: Pose, progress: Progress) -> Option<()> {
        let Self { evidence, strategy } = self;
        while strategy.plan(&evidence.map, pose, progress).is_none() {
            if !evidence.doubt_enclosure(strategy.start) {
                return None;
            }
            strategy.phase = Phase::Outbound;
        }
        // A wall that is in doubt gives a new reading only after the mouse has left and come back.
        // If it is shut in its cell it must drive at one, and a legal start is open to the north.
        let side = |way| evidence.map.beside(pose.cell, way);
        if strategy.steps.last().is_some_and(|&way| side(way) == Square::Unknown) {
            let first = |square| Heading::ALL.into_iter().find(|&way| side(way) == square);
            let way_out = first(Square::Open).or(first(Square::Unknown))?;
            (strategy.steps, strategy.phase) = (vec![way_out], Phase::Outbound);
        }
        Some(())
    }
}

impl Strategy {
    fn new(unseen: &Map, start: Cell, mut contest: Contest) -> Self {
        let mut price = contest.search_penalty / Contest::APEC.search_penalty
            * (contest.robot.seconds(Piece::Search) / Robot::CLASSIC.seconds(Piece::Search));
        if contest.scoring == Scoring::Mms {
            (contest.robot, price) = (MMS_ROBOT, MMS_PRICE.into());
        }
        let mut planner = Planner::new(&contest.robot, unseen);
        if price == 0.0 {
            planner.allow_every_route();
        }
        Self {
            contest,
            price: price as f32,
            start,
            phase: Phase::Outbound,
            level: 0,
            visited: vec![false; unseen.area()],
            route: Vec::new(),
            unseen_on_route: vec![0; unseen.area()],
            steps: Vec::new(),
            corridor: Corridor::default(),
            priors: Priors::new(unseen),
            planner,
            from_here: Travel::new(unseen, start),
            from_start: Travel::new(unseen, start),
        }
    }

    /// Chooses the steps to take, or returns `None` to retire.
    fn plan(&mut self, map: &Map, pose: Pose, progress: Progress) -> Option<()> {
        self.priors.update(map, pose.cell);
        let stage = (self.phase, self.level);
        let narrow = self.corridor.narrow(map, pose.cell);
        let planned = narrow.and_then(|narrow| self.plan_within(&narrow, map, pose, progress));
        // Only the whole maze can show that there is nothing left to explore.
        if planned.is_none() || (self.phase, self.level) != stage {
            (self.phase, self.level) = stage;
            self.plan_within(map, map, pose, progress)?;
            self.corridor.renew(map);
        }
        if self.corridor.is_in_use() {
            self.corridor.paths = self.planned_cells(pose.cell);
        }
        Some(())
    }

    /// The cells of its next steps, of the route, and of its way home from `here`.
    fn planned_cells(&self, here: Cell) -> Vec<Cell> {
        let step = |cell: &mut Cell, &way: &Heading| {
            *cell = cell.towards(way);
            Some(*cell)
        };
        let mut cells: Vec<_> = self.steps.iter().rev().scan(here, step).collect();
        if self.phase != Phase::Outbound {
            cells.extend(self.route.iter().scan(self.start, step));
            if self.from_start.seconds_to(here).is_finite() {
                cells.extend(self.from_start.way_back(here).map(|(cell, _)| cell));
            }
        }
        cells
    }

    /// As [`Self::plan`], with every path inside `map`, which is all or a part of `whole`.
    fn plan_within(
        &mut self,
        map: &Map,
        whole: &Map,
        pose: Pose,
        progress: Progress,
    ) -> Option<()> {
        let robot = &self.contest.robot;
        let has_route = self.priors.has_seen_goal_entrance();
        if self.phase == Phase::Outbound && (!has_route || self.must_finish(progress)) {
            let mut costs = Costs::OUTBOUND.of(robot);
            // Each of the start's other three exits may yet take a run.
            if progress.runs + 3 >= self.contest.runs {
                costs = costs.saving_runs();
            }
            self.from_here.search(map, pose, &costs, &self.priors, &self.unseen_on_route);
            let goal = self.from_here.nearest(map.goals())?;
            self.from_here.steps_to(goal, &mut self.steps);
            return Some(());
        }
        let home = Pose { cell: self.start, heading: Heading::North };
        let [mut exploring, homing] = [Costs::EXPLORING, Costs::HOMING].map(|it| it.of(robot));
        self.from_start.search(map, home, &homing, &self.priors, &self.unseen_on_route);
        self.from_here.search(map, pose, &exploring, &self.priors, &self.unseen_on_route);
        let mut target = self.choose_target(map, pose.cell, progress)?;
        let has_no_run_to_spare = progress.runs + 1 >= self.contest.runs;
        if has_no_run_to_spare && self.from_here.passes_start(target)
            || self.is_short_of_time(whole, pose.cell, target, progress)
        {
            exploring = exploring.through_seen_ways();
            self.from_here.search(map, pose, &exploring, &self.priors, &self.unseen_on_route);
            self.plan_route(map, pose.cell, f32::INFINITY)?;
            target = self.could_score_better(pose.cell, progress).then_some(self.start)?;
        }
        self.phase = if target == self.start { Phase::Homing } else { Phase::Exploring };
        self.from_here.steps_to(target, &mut self.steps);
        Some(())
    }

    /// Whether to finish the first run, although that costs a little time.
    fn must_finish(&self, progress: Progress) -> bool {
        let may_be_last = progress.runs >= self.contest.runs || self.may_run_out_of_time(progress);
        progress.is_running && (may_be_last || self.price == 0.0)
    }

    /// The cell to look at next, or the start if it is time for a run.
    fn choose_target(&mut self, map: &Map, here: Cell, progress: Progress) -> Option<Cell> {
        let is_search_free = self.price == 0.0;
        loop {
            let scale = match LEVELS.get(self.level) {
                Some(level) => level * if is_search_free { 1.0 } else { self.price },
                None => is_search_free.then_some(0.0)?,
            };
            self.plan_route(map, here, scale)?;
            if self.could_score_better(here, progress) {
                match self.best_view_of_route(map, here) {
                    Some(cell) => return Some(cell),
                    None if !is_search_free || scale == 0.0 => return Some(self.start),
                    None => {}
                }
            } else if scale == 0.0 {
                return None;
            }
            self.level += 1;
        }
    }

    /// Finds the fastest route when the penalties are multiplied by `scale`.
    fn plan_route(&mut self, map: &Map, here: Cell, scale: f32) -> Option<()> {
        let Self { from_here, from_start, priors, .. } = self;
        let straight_home = from_start.seconds_to(here);
        self.planner.set_penalties(|cell, way| match map.beside(cell, way) {
            Square::Blocked => f32::INFINITY,
            Square::Unknown => {
                let detour =
                    from_here.seconds_to(cell) + from_start.seconds_to(cell) - straight_home;
                let weigh = |[fixed, prior, second]: [f32; 3]| {
                    fixed + prior * priors.get(cell, way) + second * detour.min(1e3)
                };
                let extra = if is_on_frontier(map, cell) { weigh(FRONTIER_PENALTY) } else { 0.0 };
                scale * (weigh(PENALTY) + extra).max(1e-3) + LEAST_PENALTY
            }
            Square::Open | Square::Goal => 0.0,
        });
        self.planner.set_ends(self.start, map.goals());
        self.route = self.planner.plan()?;
        Some(())
    }

    /// Whether the route, if it is open and is run as soon as can be, would beat the best score.
    fn could_score_better(&self, here: Cell, progress: Progress) -> bool {
        let Contest { robot, search_penalty, touch_penalty, scoring, .. } = &self.contest;
        progress.best_score.filter(|_| *scoring != Scoring::Mms).is_none_or(|best| {
            // The travel times include a charge for risk, so they are discounted.
            let home = 0.7 * f64::from(self.from_start.seconds_to(here));
            let began = progress.maze_time + home + robot.stop;
            let seconds = Route::new(robot, self.start, &self.route).seconds;
            let touch = if progress.has_touched { *touch_penalty } else { 0.0 };
            seconds + search_penalty * began / 60.0 + touch < best - 1e-4
        })
    }

    /// The best cell from which to see an unseen wall of the route, if it has any.
    fn best_view_of_route(&mut self, map: &Map, here: Cell) -> Option<Cell> {
        self.unseen_on_route.fill(0);
        let (mut cell, mut candidates) = (self.start, Vec::new());
        for &way in &self.route {
            let next = cell.towards(way);
            if map.beside(cell, way) == Square::Unknown {
                self.unseen_on_route[cell.number(map.width())] |= way.bit();
                self.unseen_on_route[next.number(map.width())] |= way.back().bit();
                candidates.extend([cell, next]);
            }
            cell = next;
        }
        // Cells near the start can wait for the way home.
        let cost = |&cell: &Cell| {
            let end = if is_on_frontier(map, cell) { END_BONUS } else { 0.0 };
            self.from_here.seconds_to(cell) - FAR_BONUS * self.from_start.seconds_to(cell) - end
        };
        candidates
            .into_iter()
            .filter(|&cell| cell != here)
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    /// No way that it has seen is longer than its path so far, which makes this a safe first test.
    fn may_run_out_of_time(&self, progress: Progress) -> bool {
        6.0 * (progress.maze_time + self.contest.robot.stop) > self.contest.max_seconds()
    }

    /// Whether going to `target` could leave too little time to go home and run a seen route.
    fn is_short_of_time(
        &mut self,
        map: &Map,
        here: Cell,
        target: Cell,
        progress: Progress,
    ) -> bool {
        if !self.may_run_out_of_time(progress) {
            return false;
        }
        let (robot, home) =
            (&self.contest.robot, Pose { cell: self.start, heading: Heading::North });
        let mut seen = Travel::new(map, self.start);
        seen.search(map, home, &Costs::cautious(robot), &self.priors, &self.unseen_on_route);
        let run = seen.nearest(map.goals()).map_or(0.0, |goal| seen.seconds_to(goal));
        let needed = 2.0 * self.from_here.seconds_to(target) + seen.seconds_to(here) + run;
        let unfinished_piece = robot.seconds(Piece::Straight { half_cells: 64 })
            + robot.turn_seconds(Turn::Straight180);
        progress.maze_time + f64::from(needed) + 2.0 * robot.stop + unfinished_piece
            > self.contest.max_seconds()
    }
}

impl Explorer for Racer {
    fn act(&mut self, view: &View) -> Option<Action> {
        let pose = view.pose()?;
        let has_changed = self.evidence.update(view, pose);
        let (map, strategy) = (&self.evidence.map, &mut self.strategy);
        let behind = pose.heading.back();
        if map.beside(pose.cell, behind) == Square::Unknown && !self.evidence.has_read(behind) {
            // Only at the start can the way behind it be unseen.
            return Some(Action::Right);
        }
        let is_new = !std::mem::replace(&mut strategy.visited[pose.cell.number(map.width())], true);
        let is_blocked = |&way: &Heading| map.beside(pose.cell, way) == Square::Blocked;
        let must_plan = match strategy.phase {
            Phase::Running if view.bumped() || strategy.steps.last().is_some_and(is_blocked) => {
                strategy.phase = Phase::Outbound;
                true
            }
            Phase::Running if !strategy.steps.is_empty() => false,
            // Under mms's rules, every later move would add to the score.
            Phase::Running if strategy.contest.scoring == Scoring::Mms => return None,
            Phase::Running => {
                strategy.level = strategy.level.max(1);
                true
            }
            Phase::Homing => is_new || has_changed,
            Phase::Outbound | Phase::Exploring => {
                is_new || has_changed || strategy.steps.is_empty()
            }
        };
        if must_plan {
            self.plan(pose, view.progress()?)?;
        }
        let strategy = &mut self.strategy;
        if strategy.phase == Phase::Homing && strategy.steps.is_empty() {
            strategy.phase = Phase::Running;
            strategy.steps.extend(strategy.route.iter().rev());
        }
        follow(&mut strategy.steps, pose)
    }

    fn extra_cells(&mut self, view: &View) -> u8 {
        let Strategy { contest, phase, visited, steps, .. } = &mut self.strategy;
        let is_mms = contest.scoring == Scoring::Mms;
        let (Some(mut pose), mut cells) = (view.pose().filter(|_| is_mms), 0) else { return 0 };
        loop {
            pose = pose.after(Action::Forward);
            let has_nothing_to_see =
                *phase == Phase::Running || visited[pose.cell.number(view.map().width())];
            // mms counts an arrival only at the end of a move.
            let may_pass = has_nothing_to_see && view.map().at(pose.cell) != Square::Goal;
            if steps.pop_if(|&mut way| may_pass && way == pose.heading).is_none() {
                return cells;
            }
            cells += 1;
        }
    }
}

/// Whether a way into `cell` has been seen.
fn is_on_frontier(map: &Map, cell: Cell) -> bool {
    Heading::ALL.into_iter().any(|way| map.beside(cell, way) == Square::Open)
}
