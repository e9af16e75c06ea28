//! Playing a trace through the rules again.

use crate::mapping_run::MappingRun;
use crate::maze::Maze;
use crate::misread::SensorErrors;
use crate::run::Ending;
use crate::trace::{Outcome, Trace};
use crate::traced_run::TracedRun;

/// A trace that does not belong with its maze or its outcome.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ReplayError {
    /// The trace does not begin on one of the maze's starts.
    #[error("the run does not begin on a start of its maze")]
    NotAStart,
    /// The trace goes on after the run is over.
    #[error("the run is over after {0} actions, but more are recorded")]
    PastTheEnd(u32),
    /// The trace leads to another outcome.
    #[error("the run is recorded as {}, but replays as {}", describe(.recorded), describe(.replayed))]
    Differs {
        /// The outcome in the record.
        recorded: Box<Outcome>,
        /// The outcome of the replay.
        replayed: Box<Outcome>,
    },
}

fn describe(outcome: &Outcome) -> String {
    let Outcome { ending, moves, total_moves, actions, score, contest, .. } = outcome;
    let solved = moves.map_or("unsolved".to_owned(), |moves| format!("solved in {moves}"));
    let score = score.map(|score| format!(", score {score}")).unwrap_or_default();
    let contest = contest.as_ref().map_or(String::new(), |sheet| {
        let figure = |figure: Option<f64>| figure.map_or("none".to_owned(), |it| it.to_string());
        let runs = sheet.runs.iter().map(|run| format!(", {} at {}", figure(run.time), run.began));
        format!("; contest score {}{}", figure(sheet.score), runs.collect::<String>())
    });
    format!("{ending} ({solved}, {total_moves} moves, {actions} actions{score}{contest})")
}

impl Trace {
    /// Checks that playing the trace on `maze` gives the `recorded` outcome, and returns the
    /// replayed one. Only fields that every record has are compared, so old records still pass.
    pub fn verify(&self, maze: &Maze, recorded: &Outcome) -> Result<Outcome, ReplayError> {
        self.check_start(maze)?;
        let mut traced = TracedRun::new(maze, self.start, self.rules);
        for motion in self.motions.iter() {
            if traced.run().ending().is_some() {
                return Err(ReplayError::PastTheEnd(traced.run().actions()));
            }
            traced.perform(motion);
        }
        // Only the rules can end a run at the goal, or end a contest. Other endings are as recorded.
        let claimed = match recorded.ending {
            Ending::Goal | Ending::Over => Ending::Exit,
            ending => ending,
        };
        let stored = |it: &Outcome| {
            let contest = it.contest.as_ref().map(|sheet| (sheet.score, sheet.runs.clone()));
            (it.ending, it.moves, it.total_moves, it.actions, it.score, contest)
        };
        match traced.finish(claimed) {
            (replayed, _) if stored(&replayed) == stored(recorded) => Ok(replayed),
            (replayed, _) => Err(ReplayError::Differs {
                recorded: recorded.clone().into(),
                replayed: replayed.into(),
            }),
        }
    }

    /// The run before its first motion. Feed it the [`motions`](Self::motions).
    pub fn replay(&self, maze: &Maze) -> Result<MappingRun, ReplayError> {
        self.check_start(maze)?;
        let maze = maze.clone().with_sensor_errors(self.sensor_errors());
        Ok(MappingRun::new(&maze, self.start, self.rules))
    }

    /// The errors that give a mouse the same wrong readings again, and no others.
    pub fn sensor_errors(&self) -> SensorErrors {
        SensorErrors::only(self.misreads.iter().map(|misread| misread.reading))
    }

    fn check_start(&self, maze: &Maze) -> Result<(), ReplayError> {
        maze.starts().contains(&self.start).then_some(()).ok_or(ReplayError::NotAStart)
    }
}
