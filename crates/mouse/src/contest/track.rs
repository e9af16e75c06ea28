//! Where a robot is at each moment, along its straights, diagonals and smooth turns.

use serde::Serialize;

use super::clock::Leg;
use super::piece::{Piece, Side, Turn};
use super::robot::Robot;
use crate::geometry::Position;

/// A robot at one moment. Between two of these it may be drawn by linear interpolation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TrackPoint {
    /// In seconds. Two points have the same time where the mouse is put back on the start.
    pub time: f32,
    /// Half-cells east of the left border, as in a [`Position`].
    pub x: f32,
    /// Half-cells north of the bottom border.
    pub y: f32,
    /// Degrees clockwise from north. It does not wrap, so it changes little between two points.
    pub heading: f32,
}

/// Points in each half-step of a turn. A straight needs only one.
const TURN_POINTS: usize = 3;

#[derive(Default)]
pub(crate) struct Track {
    pub(crate) points: Vec<TrackPoint>,
    /// The time at which each cell was entered, in order.
    pub(crate) steps: Vec<f64>,
}

impl Track {
    pub(crate) fn new(robot: &Robot, legs: &[Leg]) -> Self {
        let mut track = Self::default();
        let mut position = None;
        for leg in legs {
            let (mut from, mut time) = (Position::from(leg.from), leg.began);
            if let Some(last) = position.filter(|last: &Position| last.cell() != from.cell()) {
                track.add_position(time, last);
            }
            track.add_position(time, from);
            for &piece in &leg.pieces {
                from = track.add_piece(robot, piece, from, time);
                time += robot.seconds(piece);
            }
            position = Some(from);
        }
        track
    }

    /// Adds the track points of `piece`, and returns the position where it ends.
    fn add_piece(&mut self, robot: &Robot, piece: Piece, from: Position, began: f64) -> Position {
        let time = |share: f64| began + robot.seconds_into(piece, share);
        let (corners, end) = corners(piece, from);
        let mut half_steps = Vec::new();
        for &(corner, length) in &corners {
            half_steps.extend((1..=length).map(|count| corner.advanced(count)));
        }
        let is_turn = matches!(piece, Piece::Turn { .. });
        for (count, position) in (1..).zip(&half_steps) {
            let time = time(f64::from(count) / half_steps.len() as f64);
            if position.x % 2 != position.y % 2 {
                self.steps.push(time);
            }
            if !is_turn {
                self.add_position(time, *position);
            }
        }
        if is_turn {
            let controls = corners.iter().map(|&(corner, _)| corner).chain([end]);
            let mut controls: Vec<_> = controls.map(|it| [it.x, it.y].map(f64::from)).collect();
            if let (Piece::Turn { turn: Turn::In135 | Turn::Out135, .. }, &[a, b, c, d]) =
                (piece, &controls[..])
            {
                // Doubling the inner points pulls the curve clear of the post.
                controls = vec![a, b, b, c, c, d];
            }
            let points = TURN_POINTS * half_steps.len();
            for share in (1..=points).map(|point| point as f64 / points as f64) {
                let (point, [east, north]) = bezier(controls.clone(), share);
                self.add(time(share), point, east.atan2(north).to_degrees());
            }
        }
        end
    }

    fn add_position(&mut self, time: f64, Position { x, y, bearing }: Position) {
        self.add(time, [x, y].map(f64::from), 45.0 * f64::from(bearing));
    }

    fn add(&mut self, time: f64, [x, y]: [f64; 2], heading: f64) {
        let last = self.points.last().map_or(heading, |point| point.heading.into());
        let heading = last + (heading - last + 180.0).rem_euclid(360.0) - 180.0;
        let [time, x, y, heading] = [time, x, y, heading].map(|it| (it * 1e3).round() as f32 / 1e3);
        self.points.push(TrackPoint { time, x, y, heading });
    }
}

/// `piece` as a polyline: the start and length in half-steps of each segment, and the end point.
fn corners(piece: Piece, mut position: Position) -> (Vec<(Position, i8)>, Position) {
    // Each line's half-steps, and the eighths of a turn that follow it.
    let (lines, side): (&[(i8, u8)], _) = match piece {
        Piece::Straight { half_cells: count } | Piece::Diagonal { cells: count } => {
            (&[(count as i8, 0)], Side::Right)
        }
        Piece::Search => (&[(2, 0)], Side::Right),
        Piece::Turn { turn, side } => match turn {
            Turn::Search | Turn::Diagonal90 => (&[(1, 2), (1, 0)], side),
            Turn::Straight90 => (&[(2, 2), (2, 0)], side),
            Turn::Straight180 => (&[(2, 2), (2, 2), (2, 0)], side),
            Turn::In45 | Turn::Out45 => (&[(1, 1), (1, 0)], side),
            Turn::In135 => (&[(1, 1), (1, 2), (1, 0)], side),
            Turn::Out135 => (&[(1, 2), (1, 1), (1, 0)], side),
        },
    };
    let mut corners = Vec::new();
    for &(length, eighths) in lines {
        corners.push((position, length));
        let eighths = if side == Side::Right { eighths } else { 8 - eighths };
        position = position.advanced(length).turned(eighths);
    }
    (corners, position)
}

/// A point of a Bézier curve and its direction there, by de Casteljau's algorithm.
fn bezier(mut controls: Vec<[f64; 2]>, share: f64) -> ([f64; 2], [f64; 2]) {
    let between = |a: [f64; 2], b: [f64; 2]| [0, 1].map(|i| a[i] + share * (b[i] - a[i]));
    while controls.len() > 2 {
        controls = controls.windows(2).map(|pair| between(pair[0], pair[1])).collect();
    }
    (between(controls[0], controls[1]), [0, 1].map(|i| controls[1][i] - controls[0][i]))
}
