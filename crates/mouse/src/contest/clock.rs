//! Times a path by grouping its steps into the straights and turns that a robot drives.

use super::piece::{Piece, Side, Turn};
use super::robot::Robot;
use crate::geometry::{Heading, Pose};

/// A part of a path with no stop, from the centre of one cell to the centre of another.
#[derive(Clone, Debug)]
pub(crate) struct Leg {
    pub(super) began: f64,
    /// The leg's first cell, and the heading on which the robot leaves it.
    pub(super) from: Pose,
    pub(super) pieces: Vec<Piece>,
}

/// Times a path. The time of a straight or a bend is added once the cell after it is known.
#[derive(Clone, Debug)]
pub(super) struct Clock {
    robot: Robot,
    seconds: f64,
    legs: Vec<Leg>,
    /// The heading of the last step, while a leg is under way.
    heading: Option<Heading>,
    /// The length of the known straight that has not been timed yet.
    half_cells: u16,
    /// The turn made in each cell of the bend that follows that straight.
    bend: Vec<Side>,
    bend_is_known: bool,
}

impl Clock {
    pub(super) fn new(robot: Robot) -> Self {
        let (legs, bend) = (Vec::new(), Vec::new());
        Self { robot, seconds: 0.0, legs, heading: None, half_cells: 0, bend, bend_is_known: true }
    }

    pub(super) fn seconds(&self) -> f64 {
        self.seconds
    }

    pub(super) fn into_legs(self) -> Vec<Leg> {
        self.legs
    }

    /// Leaves a cell. `is_known` says whether that cell or the next had been visited before.
    pub(super) fn leave(&mut self, from: Pose, is_known: bool) {
        if self.heading == Some(from.heading.back()) {
            self.stop();
        }
        let Some(heading) = self.heading.replace(from.heading) else {
            self.legs.push(Leg { began: self.seconds, from, pieces: Vec::new() });
            self.half_cells = 1;
            return;
        };
        if let Some(side) = Side::between(heading, from.heading) {
            self.bend.push(side);
            self.bend_is_known &= is_known;
        } else if is_known {
            self.go_straight(2);
        } else {
            self.add_slow_bend();
            self.add(Piece::Search);
        }
    }

    /// Ends the leg under way, if there is one, and adds a stop. Returns the time of arrival.
    pub(super) fn stop(&mut self) -> f64 {
        if self.heading.take().is_none() {
            return self.seconds;
        }
        self.go_straight(1);
        self.add_straight();
        let arrival = self.seconds;
        self.seconds += self.robot.stop;
        arrival
    }

    fn go_straight(&mut self, mut half_cells: u16) {
        if self.is_smooth() {
            // A smooth bend uses up half a cell of the straight on each side.
            self.half_cells -= 1;
            half_cells -= 1;
            self.add_straight();
            self.add_smooth_bend();
        } else if !self.bend.is_empty() {
            self.add_slow_bend();
        }
        self.half_cells += half_cells;
    }

    /// Whether a bend is pending that can be taken smoothly if a known straight follows it.
    fn is_smooth(&self) -> bool {
        let blocks = || self.bend.chunk_by(Side::eq);
        (!self.bend.is_empty() && self.bend_is_known && self.half_cells > 0)
            && blocks().all(|block| block.len() <= 2)
            && (self.robot.diagonals || blocks().count() == 1)
    }

    fn add_smooth_bend(&mut self) {
        let bend = std::mem::take(&mut self.bend);
        let (mut done, mut diagonal) = (0, 0);
        for block in bend.chunk_by(Side::eq) {
            let is_first = done == 0;
            done += block.len();
            let turn = match (is_first, done == bend.len(), block.len()) {
                (false, false, 1) => {
                    diagonal += 1;
                    continue;
                }
                (false, false, _) => Turn::Diagonal90,
                (true, true, 1) => Turn::Straight90,
                (true, true, _) => Turn::Straight180,
                (true, false, 1) => Turn::In45,
                (true, false, _) => Turn::In135,
                (false, true, 1) => Turn::Out45,
                (false, true, _) => Turn::Out135,
            };
            if diagonal > 0 {
                self.add(Piece::Diagonal { cells: std::mem::take(&mut diagonal) });
            }
            self.add(Piece::Turn { turn, side: block[0] });
        }
    }

    /// Adds the straight before the bend, and then the bend at search speed.
    fn add_slow_bend(&mut self) {
        self.add_straight();
        for side in std::mem::take(&mut self.bend) {
            self.add(Piece::Turn { turn: Turn::Search, side });
        }
        self.bend_is_known = true;
    }

    fn add_straight(&mut self) {
        let half_cells = std::mem::take(&mut self.half_cells);
        if half_cells > 0 {
            self.add(Piece::Straight { half_cells });
        }
    }

    fn add(&mut self, piece: Piece) {
        self.seconds += self.robot.seconds(piece);
        self.legs.last_mut().expect("a leg is under way").pieces.push(piece);
    }
}
