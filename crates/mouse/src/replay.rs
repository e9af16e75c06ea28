//! Playing a trace through the rules again.

use crate::geometry::Position;
use crate::map::Map;
use crate::maze::Maze;
use crate::run::{Effect, Ending, Motion, Run};
use crate::trace::{Outcome, Trace};
use crate::traced_run::TracedRun;

/// A trace that does not belong with its maze or its outcome.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ReplayError {
    /// The trace begins somewhere else than on a start.
    #[error("the run does not begin on a start of its maze")]
    NotAStart,
    /// The trace goes on after the run is over.
    #[error("the run is over after {0} actions, but more are recorded")]
    PastTheEnd(u32),
    /// The trace leads to another outcome.
    #[error("the run is recorded as {}, but replays as {}", describe(.recorded), describe(.replayed))]
    Differs {
        /// What was claimed.
        recorded: Outcome,
        /// What the rules give.
        replayed: Outcome,
    },
}

fn describe(outcome: &Outcome) -> String {
    let Outcome { ending, moves, total_moves, actions, score } = outcome;
    let solved = moves.map_or("unsolved".to_owned(), |moves| format!("solved in {moves}"));
    let score = score.map(|score| format!(", score {score}")).unwrap_or_default();
    format!("{} ({solved}, {total_moves} moves, {actions} actions{score})", ending.name())
}

impl Trace {
    /// Checks that playing the trace on `maze` gives the `recorded` outcome.
    pub fn verify(&self, maze: &Maze, recorded: &Outcome) -> Result<(), ReplayError> {
        self.check_start(maze)?;
        let mut traced = TracedRun::new(maze, self.start, self.rules);
        for motion in self.motions.iter() {
            if traced.run().ending().is_some() {
                return Err(ReplayError::PastTheEnd(traced.run().actions()));
            }
            traced.perform(motion);
        }
        // Only the rules can say that the goal was reached; the other endings are the bot's doing.
        let claimed = if recorded.ending == Ending::Goal { Ending::Exit } else { recorded.ending };
        match traced.finish(claimed) {
            (replayed, _) if replayed == *recorded => Ok(()),
            (replayed, _) => Err(ReplayError::Differs { recorded: *recorded, replayed }),
        }
    }

    fn check_start(&self, maze: &Maze) -> Result<(), ReplayError> {
        maze.starts().contains(&self.start).then_some(()).ok_or(ReplayError::NotAStart)
    }
}

/// A run, a motion at a time, with what the mouse had in view along the way.
///
/// Feed it the [`motions`](Trace::motions) of its trace.
#[derive(Clone, Debug)]
pub struct Replay {
    run: Run,
    seen: Map,
    passed: Vec<Position>,
}

impl Replay {
    /// The run of `trace` before its first motion.
    pub fn new(maze: &Maze, trace: &Trace) -> Result<Self, ReplayError> {
        trace.check_start(maze)?;
        let run = Run::new(maze, trace.start, trace.rules);
        let mut seen = maze.unseen().clone();
        run.look(&mut seen);
        Ok(Self { run, seen, passed: Vec::new() })
    }

    /// Makes the next motion, looking around on every square that it crosses.
    pub fn perform(&mut self, motion: Motion) -> Effect {
        let mut position = self.run.position();
        let effect = self.run.perform(motion);
        self.passed.clear();
        while matches!(motion, Motion::Advance(_)) && position != self.run.position() {
            position = position.advanced(self.seen.square_length());
            self.run.look_from(position, &mut self.seen);
            self.passed.push(position);
        }
        self.run.look(&mut self.seen);
        effect
    }

    /// The run as it stands.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// What has come within range of the mouse's [`Senses`](crate::Senses) so far.
    pub fn seen(&self) -> &Map {
        &self.seen
    }

    /// Each square that the last motion entered, in order; none for a turn, a bump or a reset.
    pub fn passed(&self) -> &[Position] {
        &self.passed
    }
}
