//! A recorded contest in simulated time, for watching.

use serde::Serialize;

use crate::contest::{Route, Track, TrackPoint};
use crate::geometry::{Cell, Heading, Position};
use crate::maze::Maze;
use crate::replay::ReplayError;
use crate::run::Motion;
use crate::trace::Trace;

/// Where the mouse of a contest was at each moment, and where it could have been.
///
/// Each run's beginning and time are on its [`Scoresheet`](crate::contest::Scoresheet).
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Timeline {
    /// The mouse's track in maze time. It is empty if the mouse never left the start.
    pub track: Vec<TrackPoint>,
    /// For each motion of the trace, the maze time at which the mouse entered the cell that the
    /// motion left it in.
    pub motion_times: Vec<f64>,
    /// The track of a robot on the fastest route, timed from the start of its run.
    pub fastest_track: Vec<TrackPoint>,
    /// The cells of the fastest route that the mouse never visited. There are none if it saw the
    /// whole of a route that is as fast.
    pub missed: Vec<Cell>,
    /// The indices of the runs that a touch ended.
    pub spoiled: Vec<usize>,
    /// Every touch, in order.
    pub touches: Vec<Touch>,
}

/// A crash, or a reset away from the start.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Touch {
    /// How many motions had been made, including the one that caused the touch.
    pub after: u32,
    /// Where the mouse crashed, or was picked up.
    pub at: Position,
    /// Whether it was a reset.
    pub is_reset: bool,
}

impl Timeline {
    /// Plays `trace` again on `maze`. `None` if it was not a contest.
    pub fn new(maze: &Maze, trace: &Trace) -> Result<Option<Self>, ReplayError> {
        let mut run = trace.replay(maze)?.run().clone();
        let (mut steps, mut touches) = (Vec::new(), Vec::new());
        for motion in trace.motions.iter() {
            let (from, is_reset) = (run.position(), motion == Motion::Reset);
            run.perform(motion);
            if run.referee().is_some_and(|referee| referee.touches as usize > touches.len()) {
                let at = if is_reset { from } else { run.position() };
                touches.push(Touch { after: run.actions(), at, is_reset });
            }
            steps.extend(run.referee().map(|referee| referee.steps()));
        }
        let Some(referee) = run.referee() else { return Ok(None) };
        let robot = &referee.contest().robot;
        let track = Track::new(robot, &referee.legs());
        let time = |steps: usize| track.steps[..steps].last().map_or(0.0, |&time| time);
        let motion_times = steps.into_iter().map(time).collect();

        let is_known = |cell: Cell, way: Heading| {
            referee.has_visited(cell) || referee.has_visited(cell.towards(way))
        };
        let known = Route::fastest_through(maze, robot, is_known);
        let (mut fastest_track, mut missed) = (Vec::new(), Vec::new());
        if let Some(fastest) = Route::fastest(maze, robot) {
            fastest_track = fastest.track();
            if known.is_none_or(|known| known.seconds > fastest.seconds + 1e-4) {
                missed.extend(fastest.cells.into_iter().filter(|&cell| !referee.has_visited(cell)));
            }
        }
        let spoiled = referee.spoiled.clone();
        Ok(Some(Self {
            track: track.points,
            motion_times,
            fastest_track,
            missed,
            spoiled,
            touches,
        }))
    }
}
