//! Cuts a run into the frames of a replay: the start, and then one for each motion, or for each
//! cell of a long advance.

use std::collections::HashSet;

use maze_arena::mouse::batch::Config;
use maze_mouse::{Effect, MappingRun, Maze, Motion, Position, Square, Trace};
use serde::Serialize;
use ts_rs::TS;

use crate::error::{ApiError, Result};

/// The limit on frames: one for each action that a run may have.
const MAX_FRAMES: usize = Config::MAX_ACTIONS as usize;

pub(super) struct Frames {
    replay: MappingRun,
    /// How many of the trace's motions have been replayed.
    performed: usize,
    pub(super) frames: Vec<RunFrame>,
    /// For each frame, how many motions are complete.
    pub(super) motions: Vec<u32>,
    /// For each square of the map, the first frame in which it is known.
    pub(super) seen_at: Vec<Vec<Option<usize>>>,
    /// Each time that the mouse's map of a square went wrong or came right: the frame, the row and
    /// the column.
    pub(super) flips: Vec<(usize, usize, usize)>,
    /// The squares that are currently wrong on the mouse's map.
    wrong: HashSet<(usize, usize)>,
    /// How many wrong readings the replay gives.
    misreads: usize,
    /// Each entry into a cell: the frame, and the cell's x and y.
    pub(super) visits: Vec<(usize, u8, u8)>,
}

/// A frame as it is sent, which is kept short since a run may have millions.
#[derive(Clone, Serialize, TS)]
pub(super) struct RunFrame {
    x: u8,
    y: u8,
    bearing: u8,
    moves: f64,
    /// How many motions are complete, if that is not the frame's number.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    motions: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    event: Option<Event>,
}

#[derive(Clone, Copy, Serialize, TS)]
#[serde(rename_all = "lowercase")]
enum Event {
    Bump,
    Reset,
}

impl Frames {
    pub(super) fn new(maze: &Maze, trace: &Trace) -> Result<Self> {
        let replay = trace.replay(maze).map_err(ApiError::invalid)?;
        let known_at_first = |square: &Square| (*square != Square::Unknown).then_some(0);
        let seen_at = replay.seen().rows().map(|row| row.iter().map(known_at_first).collect());
        let mut all = Self {
            frames: Vec::new(),
            motions: Vec::new(),
            seen_at: seen_at.collect(),
            flips: Vec::new(),
            wrong: HashSet::new(),
            misreads: trace.misreads.len(),
            visits: Vec::new(),
            replay,
            performed: 0,
        };
        all.add_square(trace.start.into());
        all.add_frame(trace.start.into(), 0.0, 0, None);
        all.extend(trace)?;
        Ok(all)
    }

    /// Adds the motions that the run's `trace` has gained.
    pub(super) fn extend(&mut self, trace: &Trace) -> Result<()> {
        if trace.misreads.len() != self.misreads {
            *self = Self::new(self.replay.run().maze(), trace)?;
        }
        for motion in trace.motions.iter().skip(self.performed) {
            self.push(motion);
            if self.frames.len() - 1 > MAX_FRAMES {
                let cause = format!("a run of over {MAX_FRAMES} steps is too long to show");
                return Err(ApiError::invalid(cause));
            }
        }
        Ok(())
    }

    /// The first frame in which so many `motions` are complete, or else the last.
    pub(super) fn after(&self, motions: u32) -> usize {
        self.motions.partition_point(|&complete| complete < motions).min(self.frames.len() - 1)
    }

    fn push(&mut self, motion: Motion) {
        self.performed += 1;
        let replay = &mut self.replay;
        let (mut moves, motions) = (replay.run().moves(), replay.run().actions());
        let (mut previous, mut half_steps) = (replay.run().position(), 0);
        let event = match (replay.perform(motion), motion) {
            (Effect::Blocked | Effect::CutShort, _) => Some(Event::Bump),
            (Effect::Done, Motion::Reset) => Some(Event::Reset),
            (Effect::Done, _) => None,
        };
        let end = replay.run().position();
        let passed: Vec<_> = replay.passed().iter().copied().filter(|&at| at != end).collect();
        for position in passed {
            self.add_square(position);
            // On a diagonal, the mouse passes beside the centre of each cell that it crosses.
            if position.bearing % 2 == 1 && is_centre(position) {
                continue;
            }
            half_steps += position.x.abs_diff(previous.x).max(position.y.abs_diff(previous.y));
            previous = position;
            if half_steps % 2 == 0 {
                moves += 1.0;
                self.add_frame(position, moves, motions, None);
            }
        }
        self.add_square(end);
        let (moves, motions) = (self.replay.run().moves(), self.replay.run().actions());
        self.add_frame(end, moves, motions, event);
    }

    fn add_frame(&mut self, position: Position, moves: f64, motions: u32, event: Option<Event>) {
        let Position { x, y, bearing } = position;
        self.motions.push(motions);
        let motions = (motions as usize != self.frames.len()).then_some(motions);
        self.frames.push(RunFrame { x, y, bearing, moves, motions, event });
    }

    /// Adds the visit and the sensing of a mouse at `position` to the next frame.
    fn add_square(&mut self, position: Position) {
        let (seen, cell) = (self.replay.seen(), position.cell());
        let is_new = self.visits.last().is_none_or(|&(_, x, y)| (x, y) != (cell.x, cell.y));
        if is_new && is_centre(position) {
            self.visits.push((self.frames.len(), cell.x, cell.y));
        }
        // A mouse senses nothing beyond the squares next to it, so only those can be new.
        let (row, column) = seen.row_and_column(position);
        let rows = seen.rows().zip(self.replay.run().maze().map().rows());
        for (row, (squares, truth)) in rows.enumerate().skip(row - 1).take(3) {
            for column in (column - 1..=column + 1).filter(|&it| squares[it] != Square::Unknown) {
                self.seen_at[row][column].get_or_insert(self.frames.len());
                let has_flipped = match squares[column] == truth[column] {
                    true => self.wrong.remove(&(row, column)),
                    false => self.wrong.insert((row, column)),
                };
                self.flips.extend(has_flipped.then_some((self.frames.len(), row, column)));
            }
        }
    }
}

fn is_centre(position: Position) -> bool {
    position.x % 2 == 1 && position.y % 2 == 1
}
