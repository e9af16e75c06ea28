//! From a failed probe to a finding: is it new, is it real, and how simple can its maze be?

use maze_mouse::{Ending, Maze, Outcome, Reading};

use super::findings::{Failure, Progress};
use super::layout::{Case, Layout};
use super::shrink::{Oracle, shrink};
use super::tester::{Tester, is_by_limit, is_failure, unless_stopped};
use crate::batch::Error;
use crate::bot::Stop;
use crate::mouse::remote::Report;

/// The most failures with the same ending that are looked at.
const MAX_PER_ENDING: usize = 3;

/// The failures so far.
#[derive(Default)]
pub(super) struct Triage {
    /// Each probe's ending, and its [`symptom`] if the failure repeats.
    probes: Vec<(Ending, Option<String>)>,
    /// The maze and the wrong readings of each failure.
    found: Vec<(Maze, Vec<Reading>)>,
    /// How many probes hit a short limit, and were not repeated under the real limits in time.
    pub(super) unconfirmed: u64,
}

impl Triage {
    pub(super) fn is_new(&self, probe: &Report) -> bool {
        let alike = || self.probes.iter().filter(|(ending, _)| *ending == probe.outcome.ending);
        alike().count() < MAX_PER_ENDING && alike().all(|(_, seen)| *seen != Some(symptom(probe)))
    }

    /// The failure that `probe` met in `case`, unless it is known or was due to the short limits.
    pub(super) fn examine(
        &mut self,
        tester: &mut Tester,
        mut case: Case,
        probe: Report,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<Option<Failure>, Error> {
        if !self.is_new(&probe) {
            return Ok(None);
        }
        let (ending, symptom) = (probe.outcome.ending, symptom(&probe));
        // The wrong readings are fixed, since random ones would differ in each simpler maze.
        case.layout.misreads = Some(probe.trace.misreads.iter().map(|it| it.reading).collect());
        let mut shrinker = Shrinker { tester, ending, needs_misreads: false, on_progress };
        let failure = match unless_stopped(shrinker.confirm(&case))? {
            Some(report) if is_failure(&report) => shrinker.simplest(&case, report)?,
            confirmation if is_by_limit(ending) => {
                self.unconfirmed += u64::from(confirmation.is_none());
                return Ok(None);
            }
            confirmation => Failure { repeats: confirmation.is_none(), ..failure(&case, probe) },
        };
        self.probes.push((ending, failure.repeats.then_some(symptom)));
        let found = (failure.maze.clone(), failure.misreads.clone());
        let is_new = !self.found.contains(&found);
        self.found.push(found);
        Ok(is_new.then_some(failure))
    }
}

/// A key that tells apart failures with the same ending: the message's cause, and the letters of
/// the last line of standard error. It is empty after a limit, which can cut a bot off anywhere.
fn symptom(probe: &Report) -> String {
    let message = probe.message.as_deref().filter(|_| !is_by_limit(probe.outcome.ending));
    let mut lines = message.unwrap_or_default().lines();
    let cause = lines.next().and_then(|line| line.split(';').next()).unwrap_or_default();
    let last = lines.last().unwrap_or_default().chars().filter(|it| it.is_alphabetic());
    cause.chars().chain(last).collect()
}

fn failure(case: &Case, report: Report) -> Failure {
    let Report { outcome: Outcome { ending, .. }, message, .. } = report.naming_misreads();
    let (maze, start, misreads) = (case.maze.clone(), case.start, case.layout.fixed_misreads());
    Failure { maze, start, misreads, ending, message, is_shrunk: false, repeats: true }
}

/// Whether `case` has wrong readings, and the bot fails in it without them too.
fn fails_without_misreads(tester: &Tester, case: &Case, stop: &Stop) -> Result<bool, Error> {
    let misreads = case.layout.fixed_misreads();
    let clean = Case { layout: case.layout.without_misreads(&misreads), ..case.clone() };
    Ok(!misreads.is_empty() && is_failure(&tester.probe(&clean, stop)?))
}

/// Looks for simpler mazes in which a probe has the same `ending`.
struct Shrinker<'a> {
    tester: &'a mut Tester,
    ending: Ending,
    /// Whether the failure depends on its wrong readings. If so, a simpler one must too.
    needs_misreads: bool,
    on_progress: &'a mut dyn FnMut(Progress),
}

impl Shrinker<'_> {
    fn confirm(&mut self, case: &Case) -> Result<Report, Error> {
        let progress = self.tester.progress(Some(self.ending));
        self.tester.confirm(case, self.ending, || (self.on_progress)(progress))
    }

    /// Shrinks `original`, which gave `report`, and returns the simplest confirmed failure.
    fn simplest(&mut self, original: &Case, report: Report) -> Result<Failure, Error> {
        let fails = |_, stop: &Stop| fails_without_misreads(self.tester, original, stop);
        let failed = unless_stopped(self.tester.map(1, self.tester.deadline, fails, || ()))?;
        self.needs_misreads = failed.is_some_and(|failed| !failed[0]);
        loop {
            let (mut case, limits) = (original.clone(), self.tester.short.clone());
            let is_shrunk = unless_stopped(shrink(&mut case, self))?.is_some();
            if case.layout == original.layout {
                return Ok(Failure { is_shrunk, ..failure(original, report) });
            }
            match unless_stopped(self.confirm(&case))? {
                Some(report) if is_failure(&report) => {
                    return Ok(Failure { is_shrunk, ..failure(&case, report) });
                }
                // The short limits misled the shrinker, and have been raised.
                Some(_) if self.tester.short != limits => {}
                _ => return Ok(failure(original, report)),
            }
        }
    }
}

impl Oracle for Shrinker<'_> {
    fn first_failing(
        &mut self,
        layouts: impl Iterator<Item = Layout>,
    ) -> Result<Option<(usize, Case)>, Error> {
        let Self { tester, ending, needs_misreads, on_progress } = self;
        let mut cases = layouts.enumerate().filter_map(|(i, layout)| Some((i, layout.case()?)));
        loop {
            let batch: Vec<_> = cases.by_ref().take(tester.threads).collect();
            if batch.is_empty() {
                return Ok(None);
            }
            let fails = |index: usize, stop: &Stop| {
                let (_, case) = &batch[index];
                let probe = tester.probe(case, stop)?;
                Ok(is_failure(&probe)
                    && probe.outcome.ending == *ending
                    && !(*needs_misreads && fails_without_misreads(tester, case, stop)?))
            };
            let tick = || on_progress(tester.progress(Some(*ending)));
            let failed = tester.map(batch.len(), tester.deadline, fails, tick)?;
            if let Some((case, _)) = batch.into_iter().zip(failed).find(|&(_, failed)| failed) {
                return Ok(Some(case));
            }
        }
    }
}
