//! A whole run, laid out so that the page can scrub through it.

use maze_arena::mouse::batch::Config;
use maze_mouse::{
    Drawing, Effect, House, Map, MappingRun, Maze, Motion, Outcome, Position, Routes, Rules,
    Square, Trace,
};
use serde::Serialize;
use ts_rs::TS;

use super::map_view::MapView;
use crate::error::{ApiError, Result};

/// A frame for each action that a run may have.
const MAX_FRAMES: usize = Config::MAX_ACTIONS as usize;

/// A run that is over, and whose it was.
#[derive(Clone)]
pub(crate) struct FinishedRun {
    pub(crate) bot: String,
    pub(crate) maze_name: String,
    pub(crate) maze: Maze,
    pub(crate) outcome: Outcome,
    pub(crate) trace: Trace,
    /// What went wrong, if an outside bot failed.
    pub(crate) message: Option<String>,
}

impl FinishedRun {
    /// The run of `house` in the same maze from the same start.
    pub(crate) fn by(self, house: House) -> Self {
        let (outcome, trace) = house.explore(&self.maze, self.trace.start, Rules::default(), 0);
        Self { bot: house.name().to_owned(), outcome, trace, message: None, ..self }
    }
}

/// A run by *frames*: the start, then one for each motion, or for each cell of a long advance.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RunReplay {
    bot: String,
    maze_name: String,
    start: Option<String>,
    #[ts(type = "Outcome")]
    outcome: Outcome,
    message: Option<String>,
    maze: MapView,
    shortest: Option<u32>,
    #[ts(type = "Position[]")]
    route: Vec<Position>,
    frames: Vec<RunFrame>,
    /// For each square of the map, the first frame in which it is known.
    seen_at: Vec<Vec<Option<usize>>>,
    /// Each entry into a cell: the frame, and the cell's x and y.
    visits: Vec<(usize, u8, u8)>,
    #[ts(type = "Drawing[]")]
    drawings: Vec<Drawing>,
    /// The motions after which drawings are missing, but for the last.
    drawings_cut: Option<u32>,
}

#[derive(Serialize, TS)]
struct RunFrame {
    #[ts(type = "Position")]
    position: Position,
    moves: f64,
    /// How many motions are complete.
    motions: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    event: Option<Event>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
enum Event {
    Bump,
    Reset,
}

impl RunReplay {
    pub(crate) fn new(run: FinishedRun) -> Result<Self> {
        let FinishedRun { bot, maze_name, maze, outcome, trace, message } = run;
        let mut replay = trace.replay(&maze).map_err(ApiError::invalid)?;
        let routes = Routes::new(&maze);
        let known_at_first = |square: &Square| (*square != Square::Unknown).then_some(0);
        let mut shown = Self {
            bot,
            maze_name,
            start: maze.name_of(trace.start).map(|start| start.to_string()),
            outcome,
            message,
            maze: MapView::new(maze.map()),
            shortest: routes.shortest(trace.start),
            route: routes.route(trace.start).into_iter().flatten().map(Position::from).collect(),
            frames: vec![RunFrame {
                position: trace.start.into(),
                moves: 0.0,
                motions: 0,
                event: None,
            }],
            seen_at: replay
                .seen()
                .rows()
                .map(|row| row.iter().map(known_at_first).collect())
                .collect(),
            visits: vec![(0, trace.start.cell.x, trace.start.cell.y)],
            drawings: trace.drawings,
            drawings_cut: trace.drawings_cut,
        };
        for motion in trace.motions.iter() {
            shown.push(&mut replay, motion);
            if shown.frames.len() - 1 > MAX_FRAMES {
                return Err(ApiError::invalid(format!(
                    "a run of over {MAX_FRAMES} steps is too long to show"
                )));
            }
        }
        Ok(shown)
    }

    fn push(&mut self, replay: &mut MappingRun, motion: Motion) {
        let (mut moves, motions) = (replay.run().moves(), replay.run().actions());
        let event = match (replay.perform(motion), motion) {
            (Effect::Blocked | Effect::CutShort, _) => Some(Event::Bump),
            (Effect::Done, Motion::Reset) => Some(Event::Reset),
            (Effect::Done, _) => None,
        };
        let (run, end) = (replay.run(), replay.run().position());
        let (mut previous, mut half_steps) = (self.frames[self.frames.len() - 1].position, 0);
        for &position in replay.passed().iter().filter(|&&position| position != end) {
            self.add_square(replay.seen(), position);
            // On a diagonal, the mouse passes beside the centre of each cell that it crosses.
            if position.bearing % 2 == 1 && is_centre(position) {
                continue;
            }
            half_steps += position.x.abs_diff(previous.x).max(position.y.abs_diff(previous.y));
            previous = position;
            if half_steps % 2 == 0 {
                moves += 1.0;
                self.frames.push(RunFrame { position, moves, motions, event: None });
            }
        }
        self.add_square(replay.seen(), end);
        let (moves, motions) = (run.moves(), run.actions());
        self.frames.push(RunFrame { position: end, moves, motions, event });
    }

    /// Adds the visit and the sensing of a mouse at `position` to the next frame.
    fn add_square(&mut self, seen: &Map, position: Position) {
        let cell = position.cell();
        let is_new = self.visits.last().is_none_or(|&(_, x, y)| (x, y) != (cell.x, cell.y));
        if is_new && is_centre(position) {
            self.visits.push((self.frames.len(), cell.x, cell.y));
        }
        // A mouse senses nothing beyond the squares next to it, so only those can be new.
        let (row, column) = seen.row_and_column(position);
        for (squares, frames) in seen.rows().zip(&mut self.seen_at).skip(row - 1).take(3) {
            for (square, frame) in squares.iter().zip(frames).skip(column - 1).take(3) {
                if *square != Square::Unknown {
                    frame.get_or_insert(self.frames.len());
                }
            }
        }
    }
}

fn is_centre(position: Position) -> bool {
    position.x % 2 == 1 && position.y % 2 == 1
}
