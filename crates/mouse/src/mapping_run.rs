//! A run that keeps a map of what its mouse has sensed.

use crate::geometry::{Pose, Position};
use crate::map::Map;
use crate::maze::Maze;
use crate::run::{Effect, Ending, Motion, Rules, Run, Senses};
use crate::seen::Seen;
use crate::trace::{Outcome, Trace};
use crate::traced_run::TracedRun;

/// A [`TracedRun`] that also maps all that has come within range of the mouse's
/// [`Senses`]: for a person's game, and for a [replay](Trace::replay).
#[derive(Clone, Debug)]
pub struct MappingRun {
    traced: TracedRun,
    seen: Seen,
    passed: Vec<Position>,
    bumped: bool,
}

impl MappingRun {
    /// Puts a mouse on `start`, which is one of [`Maze::starts`].
    pub fn new(maze: &Maze, start: Pose, rules: Rules) -> Self {
        let (traced, seen) = (TracedRun::new(maze, start, rules), Seen::new(maze.unseen()));
        let mut run = Self { traced, seen, passed: Vec::new(), bumped: false };
        run.sense();
        run
    }

    /// As [`Run::perform`], sensing from every square that the mouse crosses.
    pub fn perform(&mut self, motion: impl Into<Motion>) -> Effect {
        let (mut position, motion) = (self.run().position(), motion.into());
        let effect = self.traced.perform(motion);
        self.bumped = effect != Effect::Done;
        self.passed.clear();
        while matches!(motion, Motion::Advance(_)) && position != self.run().position() {
            let next = position.advanced(self.seen().square_length());
            if let Some(centre) = cell_between(position, next) {
                self.enter(centre);
            }
            position = next;
            self.enter(position);
            // The mouse takes no readings in passing, so this fills in unknown squares only.
            for &eighths in Senses::bearings(self.seen().kind()) {
                let from = position.turned(eighths);
                self.seen.fill(self.seen().index_ahead(from), self.run().is_blocked(from));
            }
        }
        if self.bumped && matches!(motion, Motion::Advance(_)) && self.run().is_blocked(position) {
            self.seen.hit(self.seen().index_ahead(position));
        }
        self.sense();
        effect
    }

    fn enter(&mut self, position: Position) {
        self.seen.mark(self.seen().index_under(position), false);
        self.passed.push(position);
    }

    fn sense(&mut self) {
        let (position, senses) = (self.run().position(), self.traced.sense());
        self.seen.mark(self.seen().index_under(position), false);
        for (eighths, is_wall) in senses.readings() {
            self.seen.mark(self.seen().index_ahead(position.turned(eighths)), is_wall);
        }
    }

    /// Ends the run because the player gives up, unless it is over already.
    pub fn quit(&mut self) {
        self.traced.stop(Ending::Exit);
    }

    /// The run as it stands.
    pub fn run(&self) -> &Run {
        self.traced.run()
    }

    /// Each square as the mouse last sensed it, drove through it or hit it.
    pub fn seen(&self) -> &Map {
        &self.seen.map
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
