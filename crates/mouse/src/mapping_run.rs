//! A run that keeps a map of what its mouse has sensed.

use crate::geometry::{Pose, Position};
use crate::map::{Kind, Map};
use crate::maze::Maze;
use crate::run::{Effect, Ending, Motion, Rules, Run};
use crate::trace::{Outcome, Trace};
use crate::traced_run::TracedRun;

/// A [`TracedRun`] that also maps all that has come within range of the mouse's
/// [`Senses`](crate::Senses): for a person's game, and for a [replay](Trace::replay).
#[derive(Clone, Debug)]
pub struct MappingRun {
    traced: TracedRun,
    seen: Map,
    passed: Vec<Position>,
    bumped: bool,
}

impl MappingRun {
    /// Puts a mouse on `start`, which is one of [`Maze::starts`].
    pub fn new(maze: &Maze, start: Pose, rules: Rules) -> Self {
        let (traced, seen) = (TracedRun::new(maze, start, rules), maze.unseen().clone());
        let mut run = Self { traced, seen, passed: Vec::new(), bumped: false };
        run.sense_from(start.into());
        run
    }

    /// As [`Run::perform`], sensing from every square that the mouse crosses.
    pub fn perform(&mut self, motion: impl Into<Motion>) -> Effect {
        let (mut position, motion) = (self.run().position(), motion.into());
        let effect = self.traced.perform(motion);
        self.bumped = effect != Effect::Done;
        self.passed.clear();
        while matches!(motion, Motion::Advance(_)) && position != self.run().position() {
            let next = position.advanced(self.seen.square_length());
            if let Some(centre) = cell_between(position, next) {
                self.sense(centre);
                self.passed.push(centre);
            }
            position = next;
            self.sense_from(position);
            self.passed.push(position);
        }
        self.sense_from(self.run().position());
        effect
    }

    fn sense_from(&mut self, position: Position) {
        let map = self.traced.run().maze().map();
        let ahead = position.advanced(map.square_length());
        let [right, left] = [2, 6].map(|eighths| position.turned(eighths).advanced(1));
        let in_range = if map.kind() == Kind::Walls { 4 } else { 2 };
        for &sensed in &[position, ahead, right, left][..in_range] {
            self.sense(sensed);
        }
    }

    fn sense(&mut self, position: Position) {
        let map = self.traced.run().maze().map();
        let index = map.index_under(position);
        self.seen.squares_mut()[index] = map.squares()[index];
    }

    /// Ends the run because the player gives up, unless it is over already.
    pub fn quit(&mut self) {
        self.traced.stop(Ending::Exit);
    }

    /// The run as it stands.
    pub fn run(&self) -> &Run {
        self.traced.run()
    }

    /// What the mouse has sensed so far.
    pub fn seen(&self) -> &Map {
        &self.seen
    }

    /// Each square that the last motion entered, in order; none for a turn, a bump or a reset.
    pub fn passed(&self) -> &[Position] {
        &self.passed
    }

    /// Whether the last motion hit something.
    pub fn bumped(&self) -> bool {
        self.bumped
    }

    /// The result and the trace. If the run is not over, the player gives up.
    pub fn finish(self) -> (Outcome, Trace) {
        self.traced.finish(Ending::Exit)
    }
}

/// The centre of the cell that a diagonal half-step crosses, from one of its edges to another.
fn cell_between(from: Position, to: Position) -> Option<Position> {
    let (x, y) = if from.x % 2 == 1 { (from.x, to.y) } else { (to.x, from.y) };
    (from.bearing % 2 == 1).then_some(Position { x, y, ..from })
}
