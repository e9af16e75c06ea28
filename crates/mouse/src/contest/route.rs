//! A route through known cells, as firmware would drive it.

use super::clock::{Clock, Leg};
use super::piece::Piece;
use super::planner::Planner;
use super::robot::Robot;
use super::track::{Track, TrackPoint};
use crate::geometry::{Cell, Heading, Pose};
use crate::map::{Kind, Square};
use crate::maze::Maze;

/// A route with every passage known.
#[derive(Clone, Debug)]
pub struct Route {
    /// The time from the centre of its first cell to the centre of its last.
    pub seconds: f64,
    /// Its cells, from the first to the last.
    pub cells: Vec<Cell>,
    robot: Robot,
    legs: Vec<Leg>,
}

impl Route {
    /// The fastest run of a wall maze. `None` if there is no way from its start to a goal, or if it
    /// is a block maze.
    pub fn fastest(maze: &Maze, robot: &Robot) -> Option<Self> {
        Self::fastest_through(maze, robot, |_, _| true)
    }

    /// The fastest run that uses only the steps that `is_allowed` accepts.
    pub(crate) fn fastest_through(
        maze: &Maze,
        robot: &Robot,
        is_allowed: impl Fn(Cell, Heading) -> bool,
    ) -> Option<Self> {
        let (map, start) = (maze.map(), maze.starts()[0].cell);
        if map.kind() == Kind::Blocks {
            return None;
        }
        let mut planner = Planner::new(robot, map);
        planner.allow_every_route();
        planner.set_penalties(|cell, way| {
            let is_open = map.beside(cell, way) != Square::Blocked && is_allowed(cell, way);
            if is_open { 0.0 } else { f32::INFINITY }
        });
        planner.set_ends(start, map.goals());
        Some(Self::new(robot, start, &planner.plan()?))
    }

    /// The route from `start` that takes these `steps`, whatever walls there may be.
    pub fn new(robot: &Robot, start: Cell, steps: &[Heading]) -> Self {
        let (mut clock, mut cell) = (Clock::new(*robot), start);
        let mut cells = Vec::with_capacity(steps.len() + 1);
        cells.push(cell);
        for &heading in steps {
            clock.leave(Pose { cell, heading }, true);
            cell = cell.towards(heading);
            cells.push(cell);
        }
        Self { seconds: clock.stop(), cells, robot: *robot, legs: clock.into_legs() }
    }

    /// The robot that the route is timed for.
    pub fn robot(&self) -> &Robot {
        &self.robot
    }

    /// The heading on which the route leaves its first cell.
    pub fn heading(&self) -> Heading {
        self.legs.first().map_or(Heading::North, |leg| leg.from.heading)
    }

    /// Where the robot is at each moment.
    pub fn track(&self) -> Vec<TrackPoint> {
        Track::new(&self.robot, &self.legs).points
    }

    /// The straights and turns of each leg. Between two legs the robot stops and turns round.
    pub fn legs(&self) -> impl Iterator<Item = &[Piece]> {
        self.legs.iter().map(|leg| &leg.pieces[..])
    }
}
