//! A run whose score and trace are kept.

use crate::geometry::Pose;
use crate::map::Kind;
use crate::maze::Maze;
use crate::misread::Misread;
use crate::run::{Effect, Ending, Motion, Rules, Run, Senses};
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
    misreads: Vec<Misread>,
}

impl TracedRun {
    /// Puts a mouse on `start`, which is one of [`Maze::starts`].
    pub fn new(maze: &Maze, start: Pose, rules: Rules) -> Self {
        let run = Run::new(maze, start, rules);
        let (scorecard, motions) = Default::default();
        Self { run, rules, scorecard, motions, bumps: 0, misreads: Vec::new() }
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

    /// What the mouse senses now. The trace keeps any wrong reading.
    #[inline]
    pub fn sense(&mut self) -> Senses {
        self.run.sense(|misread| keep(&mut self.misreads, misread))
    }

    /// As [`Run::sense_within`]. The trace keeps any wrong reading.
    pub(crate) fn sense_within(&mut self, eighths: u8, half_steps: u32) -> bool {
        self.run.sense_within(eighths, half_steps, |misread| keep(&mut self.misreads, misread))
    }

    pub(crate) fn stop(&mut self, ending: Ending) {
        self.run.stop(ending);
    }

    pub(crate) fn scorecard(&self) -> &Scorecard {
        &self.scorecard
    }

    /// The result and the trace. If the run is not over, it ends now, for the reason `otherwise`.
    pub fn finish(self, otherwise: Ending) -> (Outcome, Trace) {
        let Self { run, rules, scorecard, motions, bumps, misreads } = self;
        let outcome = Outcome {
            ending: run.ending().unwrap_or(otherwise),
            moves: run.moves_to_goal(),
            total_moves: run.moves(),
            actions: run.actions(),
            bumps,
            score: (run.maze().kind() == Kind::Walls).then(|| scorecard.score()),
            contest: run.referee().map(|it| Box::new(it.scoresheet(scorecard.score_at_finish))),
        };
        let (start, drawings) = (run.start(), Vec::new());
        (outcome, Trace { start, rules, motions, misreads, drawings, drawings_cut: None })
    }
}

/// Adds `misread` to `misreads`, unless the mouse was given it earlier in the same stay.
#[cold]
fn keep(misreads: &mut Vec<Misread>, misread: Misread) {
    let stay = |it: &Misread| (it.reading.from, it.reading.visit);
    let mut of_this_stay = misreads.iter().rev().take_while(|it| stay(it) == stay(&misread));
    if misreads.len() < Trace::MAX_MISREADS && of_this_stay.all(|it| it.reading != misread.reading)
    {
        misreads.push(misread);
    }
}
