//! A hunt's loop: a round of the search, and then each new failure that it met.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use maze_mouse::{House, Kind, Pose, Reading};

use super::findings::{Failure, Progress, Worst};
use super::layout::{Case, start_index};
use super::options::HuntOptions;
use super::search::Search;
use super::tester::{Tester, cost, is_failure, unless_stopped};
use super::triage::Triage;
use crate::batch::{Error, InvalidSetting, Options, draw_seed, path_argument};
use crate::bot::{Bot, Stop};
use crate::mouse::batch::Config;
use crate::mouse::remote::Report;

/// A hunt under way.
pub struct Hunt {
    tester: Tester,
    search: Search,
    triage: Triage,
    max_runs: u64,
    /// Failed probes that are yet to be confirmed, by the chain that met them.
    suspects: BTreeMap<usize, (Case, Report)>,
}

impl Hunt {
    /// Starts a hunt, and its time limit, among mazes of one `kind`. `config` limits each run.
    pub fn new(
        bot: Bot<House>,
        kind: Kind,
        config: Config,
        options: &HuntOptions,
    ) -> Result<Self, InvalidSetting> {
        let side = options.validate(kind, &config)?;
        let threads = Options { threads: options.threads, ..Options::default() }.thread_count()?;
        let config = Config { seed: options.seed.unwrap_or_else(draw_seed), ..config };
        let deadline = Instant::now() + Duration::from(options.seconds);
        Ok(Self {
            search: Search::new(kind, side, matches!(bot, Bot::House(_)), threads, config.seed),
            tester: Tester::new(bot, config, side, threads, deadline, options.stop.clone()),
            triage: Triage::default(),
            max_runs: options.max_runs.unwrap_or(u64::MAX),
            suspects: BTreeMap::new(),
        })
    }

    /// Searches until it has shrunk a new failure, or until the hunt is over.
    pub fn next_failure(
        &mut self,
        mut on_progress: impl FnMut(Progress),
    ) -> Result<Option<Failure>, Error> {
        loop {
            while let Some((_, (case, probe))) = self.suspects.pop_first() {
                let failure = self.triage.examine(&mut self.tester, case, probe, &mut on_progress);
                if let Some(failure) = unless_stopped(failure)?.flatten() {
                    return Ok(Some(failure));
                }
            }
            if self.tester.is_over() || self.runs() >= self.max_runs {
                return Ok(None);
            }
            unless_stopped(self.play_round(&mut on_progress))?;
        }
    }

    /// The bot's costliest run so far, if it has reached a goal.
    pub fn worst(&self) -> Option<Worst> {
        let (_, Case { maze, start, layout, .. }, outcome) = self.tester.totals().worst.clone()?;
        let (moves, contest) = (outcome.moves, outcome.contest.map(|it| *it));
        Some(Worst { maze, start, misreads: layout.misreads, moves, contest })
    }

    /// How many runs hit a probe's short limits, and were not repeated under the real ones before
    /// the hunt ended. The bot may have hung in them, or only have been slow.
    pub fn unconfirmed(&self) -> u64 {
        self.triage.unconfirmed
    }

    /// The bot's runs so far, not counting those that shrink a failure.
    pub fn runs(&self) -> u64 {
        self.tester.totals().runs
    }

    /// The shell command that makes a run again, from `start` in the maze that is in `file`, with
    /// the finding's `misreads`.
    pub fn repeat(&self, file: &str, start: Pose, misreads: Option<&[Reading]>) -> Option<String> {
        let Tester { bot, config, .. } = &self.tester;
        config.with_misreads(misreads).repeat(
            &[&path_argument(file)],
            bot,
            start_index(start).into(),
        )
    }

    fn play_round(&mut self, on_progress: &mut impl FnMut(Progress)) -> Result<(), Error> {
        self.tester.update_limit();
        let Self { tester, search, triage, suspects, .. } = self;
        // Suspects are collected apart from the results, which an interrupted round discards.
        let suspects = Mutex::new(suspects);
        let advance = |chain, stop: &Stop| {
            search.advance(chain, stop, |case| {
                let probe = tester.probe(case, stop)?;
                tester.count(case, &probe);
                if !is_failure(&probe) {
                    return Ok(cost(&probe).map(|cost| (cost, probe.trace)));
                }
                if triage.is_new(&probe) {
                    suspects.lock().expect("no holder panics").insert(chain, (case.clone(), probe));
                }
                Ok(None)
            })
        };
        let tick = || on_progress(tester.progress(None));
        let chains = tester.map(search.chains.len(), tester.deadline, advance, tick)?;
        search.select(chains);
        Ok(())
    }
}
