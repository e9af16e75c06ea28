//! A run whose score and trace are kept.

use crate::geometry::Pose;
use crate::map::Kind;
use crate::maze::Maze;
use crate::run::{Effect, Ending, Motion, Rules, Run};
use crate::score::Scorecard;
use crate::trace::{Motions, Outcome, Trace};

/// A [`Run`] that keeps its mms score and its [`Trace`].
#[derive(Clone, Debug)]
pub struct TracedRun {
    run: Run,
    rules: Rules,
    scorecard: Scorecard,
    motions: Motions,
    bumps: u32,
}

impl TracedRun {
    /// Puts a mouse on `start`, which is one of [`Maze::starts`].
    pub fn new(maze: &Maze, start: Pose, rules: Rules) -> Self {
        let run = Run::new(maze, start, rules);
        Self { run, rules, scorecard: Scorecard::default(), motions: Motions::default(), bumps: 0 }
    }

    /// The run as it stands.
    #[inline]
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Takes an [`Action`](crate::Action) or makes a [`Motion`], as [`Run::perform`] does.
    #[inline]
    pub fn perform(&mut self, motion: impl Into<Motion>) -> Effect {
        if self.run.ending().is_some() {
            return Effect::Blocked;
        }
        let (from, motion) = (self.run.position(), motion.into());
        let effect = self.run.perform(motion);
        self.scorecard.count(from, motion, effect, &self.run);
        self.motions.push(motion);
        self.bumps += u32::from(effect != Effect::Done);
        effect
    }

    pub(crate) fn stop(&mut self, ending: Ending) {
        self.run.stop(ending);
    }

    pub(crate) fn scorecard(&self) -> &Scorecard {
        &self.scorecard
    }

    /// The result and the trace. If the run is not over, it ends now, for the reason `otherwise`.
    pub fn finish(self, otherwise: Ending) -> (Outcome, Trace) {
        let Self { run, rules, scorecard, motions, bumps } = self;
        let outcome = Outcome {
            ending: run.ending().unwrap_or(otherwise),
            moves: run.moves_to_goal(),
            total_moves: run.moves(),
            actions: run.actions(),
            bumps,
            score: (run.maze().kind() == Kind::Walls).then(|| scorecard.score()),
            contest: run.referee().map(|it| Box::new(it.scoresheet(scorecard.score_at_finish))),
        };
        (
            outcome,
            Trace { start: run.start(), rules, motions, drawings: Vec::new(), drawings_cut: None },
        )
    }
}
