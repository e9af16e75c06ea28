//! A run, laid out so that the page can scrub through it.

use maze_arena::as_flags;
use maze_arena::mouse::batch::shortest;
use maze_arena::mouse::remote::Report;
use maze_mouse::{Drawing, Ending, Misread, Position, Routes};
use serde::Serialize;
use ts_rs::TS;

use super::contest::ContestReplay;
use super::frames::{Frames, RunFrame};
use super::map_view::{MapView, route};
use super::snapshot::{Snapshot, Status};
use crate::error::{ApiError, Result};
use crate::output::Output;

/// A run from some frame on. `frames`, `visits`, `drawings` and `stderr` leave out what is earlier.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RunReplay {
    bot: String,
    maze_name: String,
    start: Option<String>,
    status: Status,
    is_aborted: bool,
    /// Whether a live bot has yet to answer a press of Reset.
    pub(super) is_reset_pressed: bool,
    #[ts(type = "RunEnding")]
    ending: Ending,
    /// The moves up to the first arrival.
    moves: Option<f64>,
    total_moves: f64,
    mms_score: Option<f64>,
    /// What went wrong, if a command failed.
    message: Option<String>,
    maze: MapView,
    shortest: Option<u32>,
    #[ts(type = "Position[]")]
    route: Vec<Position>,
    frames: Vec<RunFrame>,
    /// For each square of the map, the first frame in which it is known.
    seen_at: Vec<Vec<Option<usize>>>,
    /// Each time that the mouse's map of a square went wrong or came right: the frame, the row and
    /// the column.
    flips: Vec<(usize, usize, usize)>,
    misreads: Vec<MisreadView>,
    /// Each entry into a cell: the frame, and the cell's x and y.
    visits: Vec<(usize, u8, u8)>,
    #[ts(type = "Drawing[]")]
    drawings: Vec<Drawing>,
    /// The motions after which drawings may be missing, but for the last.
    drawings_cut: Option<u32>,
    stderr: Vec<Output>,
    contest: Option<ContestReplay>,
}

/// A wrong reading, with the middle of its wall or square in half-cells from the south-west.
#[derive(Serialize, TS)]
#[ts(rename = "Misread")]
struct MisreadView {
    frame: usize,
    x: u8,
    y: u8,
    phantom: bool,
    text: String,
}

impl RunReplay {
    pub(crate) fn new(snapshot: &Snapshot) -> Result<Self> {
        Self::since(snapshot, &Frames::new(&snapshot.maze, &snapshot.report.trace)?, 0)
    }

    /// The replay from `first_frame` on. `all` holds every frame of `snapshot`.
    pub(super) fn since(snapshot: &Snapshot, all: &Frames, first_frame: usize) -> Result<Self> {
        let Snapshot { bot, maze_name, maze, report, status, is_aborted, recorded_shortest } =
            snapshot;
        let Report { outcome, trace, message, stderr, .. } = report;
        let first = *all.motions.get(first_frame).ok_or_else(|| ApiError::not_found("step"))?;
        let stderr = stderr.iter().filter(|entry| entry.after >= first);
        let drawings = trace.drawings.iter().filter(|drawing| drawing.after >= first);
        let misread_view = |it: &Misread| {
            let (x, y) = it.reading.place(maze.map());
            let (frame, text) = (all.after(it.after), it.to_string());
            MisreadView { frame, x, y, phantom: it.phantom, text }
        };
        Ok(Self {
            bot: bot.clone(),
            maze_name: maze_name.clone(),
            start: maze.name_of(trace.start).map(|start| start.to_string()),
            status: *status,
            is_aborted: *is_aborted,
            is_reset_pressed: false,
            ending: outcome.ending,
            moves: outcome.moves,
            total_moves: outcome.total_moves,
            mms_score: outcome.score,
            message: message.as_deref().map(as_flags),
            maze: MapView::new(maze.map()),
            shortest: recorded_shortest.or_else(|| shortest(maze, trace)),
            route: route(&Routes::new(maze), trace.start),
            drawings: drawings.cloned().collect(),
            drawings_cut: trace.drawings_cut,
            stderr: stderr.map(|entry| Output::new(entry, all.after(entry.after))).collect(),
            // Later steps change the timing of earlier ones, so time a contest only at its end.
            contest: match status {
                Status::Over => ContestReplay::new(maze, outcome, trace, all)?,
                Status::Running | Status::WaitingForReset => None,
            },
            frames: all.frames[first_frame..].to_vec(),
            visits: all.visits[all.visits.partition_point(|it| it.0 < first_frame)..].to_vec(),
            seen_at: all.seen_at.clone(),
            flips: all.flips.clone(),
            misreads: trace.misreads.iter().map(misread_view).collect(),
        })
    }
}
