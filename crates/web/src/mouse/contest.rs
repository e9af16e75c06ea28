//! What the replay of a contest adds to that of a run.

use maze_mouse::contest::{ScoreParts, TimedRun, TrackPoint};
use maze_mouse::{Maze, Outcome, Timeline, Touch, Trace};
use serde::Serialize;
use ts_rs::TS;

use super::frames::Frames;
use crate::error::{ApiError, Result};

/// The time in seconds, x and y in half-cells, and the heading in degrees.
type Point = (f32, f32, f32, f32);

/// Its times are maze time, in seconds.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(super) struct ContestReplay {
    rules: String,
    score: Option<f64>,
    /// None if the score is not in seconds.
    #[ts(type = "ScoreParts | null")]
    parts: Option<ScoreParts>,
    runs: Vec<RunView>,
    touches: Vec<TouchView>,
    /// The indices of the runs that a touch ended.
    spoiled: Vec<usize>,
    /// How long the fastest route takes.
    fastest: Option<f64>,
    track: Vec<Point>,
    /// Its times are from the beginning of a run.
    fastest_track: Vec<Point>,
    /// The x and y of each unvisited cell that hid a faster route.
    missed: Vec<(u8, u8)>,
    frame_times: Vec<f32>,
}

/// A run that did not finish has no time and no score.
#[derive(Serialize, TS)]
#[ts(rename = "TimedRun")]
struct RunView {
    began: f64,
    time: Option<f64>,
    score: Option<f64>,
    #[ts(type = "ScoreParts | null")]
    parts: Option<ScoreParts>,
}

/// Its x and y are in half-cells from the south-west.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "Touch")]
struct TouchView {
    frame: usize,
    x: u8,
    y: u8,
    is_reset: bool,
}

impl ContestReplay {
    /// None if the run was not a contest.
    pub(super) fn new(
        maze: &Maze,
        outcome: &Outcome,
        trace: &Trace,
        frames: &Frames,
    ) -> Result<Option<Self>> {
        let (Some(contest), Some(sheet)) = (trace.rules.contest, &outcome.contest) else {
            return Ok(None);
        };
        let timeline = Timeline::new(maze, trace).map_err(ApiError::invalid)?;
        let points = |track: &[TrackPoint]| {
            track.iter().map(|it| (it.time, it.x, it.y, it.heading)).collect()
        };
        let run = |run @ &TimedRun { began, time, score }: &TimedRun| RunView {
            began,
            time,
            score,
            parts: run.parts(&contest),
        };
        let touch = |&Touch { after, at, is_reset }: &Touch| TouchView {
            frame: frames.after(after),
            x: at.x,
            y: at.y,
            is_reset,
        };
        Ok(timeline.map(|timeline| Self {
            rules: contest.to_string(),
            score: sheet.score,
            parts: sheet.parts(&contest),
            runs: sheet.runs.iter().map(run).collect(),
            touches: timeline.touches.iter().map(touch).collect(),
            spoiled: timeline.spoiled,
            fastest: sheet.fastest,
            track: points(&timeline.track),
            fastest_track: points(&timeline.fastest_track),
            missed: timeline.missed.iter().map(|cell| (cell.x, cell.y)).collect(),
            frame_times: frame_times(frames, &timeline.motion_times),
        }))
    }
}

/// The frames of a long advance share its time evenly.
fn frame_times(frames: &Frames, motion_times: &[f64]) -> Vec<f32> {
    let (mut times, mut began) = (vec![0.0], 0.0);
    for (motions, &ended) in (1..).zip(motion_times) {
        let count = frames.after(motions) + 1 - times.len();
        let time = |frame: usize| (began + (ended - began) * frame as f64 / count as f64) as f32;
        times.extend((1..=count).map(time));
        began = ended;
    }
    times
}
