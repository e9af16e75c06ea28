//! Following a mouse from cell to cell: its runs, its touches and the limits.

use super::clock::{Clock, Leg};
use super::route::Route;
use super::rules::{Contest, Scoring};
use super::scoresheet::{Scoresheet, TimedRun, rounded};
use crate::geometry::{Cell, Heading, Pose, Position};
use crate::map::Square;
use crate::maze::Maze;

/// How far a contest has got. A mouse could work all of it out from its own path.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    /// The runs begun.
    pub runs: u32,
    /// Whether a run is under way.
    pub is_running: bool,
    /// Seconds since the mouse first left the start, excluding the straight or bend under way.
    pub maze_time: f64,
    /// The best score of a run so far.
    pub best_score: Option<f64>,
    /// Whether there has been a touch, which the rules may charge to every later run.
    pub has_touched: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Referee {
    contest: Contest,
    maze: Maze,
    start: Cell,
    clock: Clock,
    /// The mouse's cell. On an edge, this is the cell that it was heading for.
    cell: Cell,
    /// Whether `cell` had been visited before the mouse last entered it.
    is_revisit: bool,
    /// Whether each cell has been visited, by cell number.
    visited: Vec<bool>,
    steps: usize,
    runs: Vec<TimedRun>,
    /// The indices of the runs that a touch ended.
    pub(crate) spoiled: Vec<usize>,
    /// When the run under way began, and its penalties.
    under_way: Option<(f64, f64)>,
    best: Option<TimedRun>,
    pub(crate) touches: u32,
    touched_since_run_began: bool,
}

impl Referee {
    pub(crate) fn new(&contest: &Contest, maze: &Maze, start: Cell) -> Self {
        let mut visited = vec![false; maze.map().area()];
        visited[start.number(maze.map().width())] = true;
        Self {
            contest,
            maze: maze.clone(),
            start,
            clock: Clock::new(contest.robot),
            cell: start,
            is_revisit: true,
            visited,
            steps: 0,
            runs: Vec::new(),
            spoiled: Vec::new(),
            under_way: None,
            best: None,
            touches: 0,
            touched_since_run_began: false,
        }
    }

    /// Follows an advance of `half_steps` from `position`, which may have ended in a crash.
    pub(crate) fn advance(&mut self, position: Position, half_steps: u64, crashed: bool) {
        position.cells_along(half_steps).for_each(|cell| {
            if let Some(way) = self.cell.heading_to(cell) {
                self.step(way);
            }
        });
        if crashed {
            self.touch();
        }
    }

    fn step(&mut self, heading: Heading) {
        let (cell, next) = (self.cell, self.cell.towards(heading));
        if cell == self.start && !self.has_used_runs() {
            self.begin_run();
        }
        let number = next.number(self.maze.map().width());
        let is_revisit = std::mem::replace(&mut self.visited[number], true);
        self.clock.leave(Pose { cell, heading }, self.is_revisit || is_revisit);
        (self.cell, self.is_revisit) = (next, is_revisit);
        self.steps += 1;
        if next == self.start {
            self.stop();
        } else if self.maze.map().at(next) == Square::Goal
            && let Some((began, penalties)) = self.under_way
        {
            self.finish_run(began, penalties);
        }
    }

    fn begin_run(&mut self) {
        let (contest, began) = (&self.contest, self.clock.seconds());
        let mut penalties = contest.search_cost(began);
        if self.touches > 0 {
            penalties += contest.touch_penalty;
        }
        if std::mem::take(&mut self.touched_since_run_began) {
            penalties += contest.restart_penalty;
        }
        self.under_way = Some((began, penalties));
        self.runs.push(TimedRun { began: rounded(began), time: None, score: None });
    }

    fn finish_run(&mut self, began: f64, penalties: f64) {
        let arrival = self.stop();
        let run = self.runs.last_mut().expect("a run is under way");
        if arrival <= self.contest.max_seconds() {
            let time = arrival - began;
            (run.time, run.score) = (Some(rounded(time)), Some(rounded(time + penalties)));
            if self.best.is_none_or(|best| run.score < best.score) {
                self.best = Some(*run);
            }
        }
    }

    /// Ends the leg and the run under way, and returns the time of arrival.
    fn stop(&mut self) -> f64 {
        self.under_way = None;
        self.clock.stop()
    }

    fn touch(&mut self) {
        self.spoiled.extend(self.under_way.map(|_| self.runs.len() - 1));
        self.stop();
        self.touches += 1;
        self.touched_since_run_began = true;
    }

    /// Puts the mouse back on the start.
    pub(crate) fn reset(&mut self) {
        if self.cell != self.start {
            self.touch();
            self.cell = self.start;
        }
    }

    fn has_used_runs(&self) -> bool {
        self.under_way.is_none() && self.runs.len() >= self.contest.runs as usize
    }

    /// Whether the runs or the time are used up, with the mouse at `position`.
    pub(crate) fn is_over(&self, position: Position) -> bool {
        // mms puts an edge in the cell north or east of it, so its run may end a half-step later.
        let awaits_mms = self.contest.scoring == Scoring::Mms
            && self.maze.map().at(self.cell) == Square::Goal
            && position.cell() != self.cell;
        self.has_used_runs() && !awaits_mms || self.clock.seconds() >= self.contest.max_seconds()
    }

    pub(crate) fn progress(&self) -> Progress {
        Progress {
            runs: self.runs.len() as u32,
            is_running: self.under_way.is_some(),
            maze_time: self.clock.seconds(),
            best_score: self.best.and_then(|run| run.score),
            has_touched: self.touches > 0,
        }
    }

    pub(crate) fn contest(&self) -> &Contest {
        &self.contest
    }

    /// How many times the mouse has entered a cell.
    pub(crate) fn steps(&self) -> usize {
        self.steps
    }

    pub(crate) fn has_visited(&self, cell: Cell) -> bool {
        self.visited[cell.number(self.maze.map().width())]
    }

    /// The whole path so far, as if the mouse stopped now.
    pub(crate) fn legs(&self) -> Vec<Leg> {
        let mut clock = self.clock.clone();
        clock.stop();
        clock.into_legs()
    }

    /// The contest's result. `mms_score` is the mms score at the end of the last finished run.
    pub(crate) fn scoresheet(&self, mms_score: Option<f64>) -> Scoresheet {
        let fastest = Route::fastest(&self.maze, &self.contest.robot);
        let is_mms = self.contest.scoring == Scoring::Mms;
        Scoresheet {
            score: self.best.and_then(|run| if is_mms { mms_score } else { run.score }),
            best_run: self.best.and_then(|run| run.time),
            search_time: self.best.map(|run| run.began),
            fastest: fastest.map(|route| rounded(route.seconds)),
            touches: self.touches,
            runs: self.runs.clone(),
        }
    }
}
