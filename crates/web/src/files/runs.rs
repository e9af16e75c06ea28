//! A record of runs through hidden mazes.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use maze_arena::batch::{MAX_BOTS, Plan, Tally};
use maze_arena::mouse::batch::{RunPlan, RunRecord, RunRow, Scoreboard, Summary};
use maze_arena::mouse::remote::Report;
use maze_arena::record::{self, Reader};
use maze_mouse::Ending;
use maze_mouse::contest::Contest;
use serde::Serialize;
use ts_rs::TS;

use super::listing::{Listing, Paging, Rows};
use crate::error::{ApiError, Result};
use crate::mouse::Snapshot;

pub(crate) struct Runs {
    pub(crate) listing: Listing<Line>,
    pub(crate) summary: Summary,
    /// The batch's plan. `None` for separate runs, and for a league game, whose seed is secret.
    plan: Option<RunPlan>,
}

#[derive(Clone, Serialize, TS)]
#[ts(rename = "RunRow")]
pub(crate) struct Line {
    bot: String,
    maze: String,
    start: Option<String>,
    #[ts(type = "RunEnding")]
    ending: Ending,
    /// Whether the bot's program failed.
    failed: bool,
    /// Its moves up to the goal, or the seconds of a contest's best run; none if it has none.
    result: Option<f64>,
    /// The seconds that a contest's search added to that run.
    search: Option<f64>,
    /// Those that its touches added.
    touches: Option<f64>,
    /// The least that is possible.
    best: Option<f64>,
    /// What it lost against a perfect run.
    extra: Option<f64>,
    /// The figure by which it is judged.
    score: f64,
}

impl Line {
    fn new(row: RunRow, contest: Option<&Contest>) -> Self {
        let parts = row.outcome.contest.as_ref().and_then(|sheet| sheet.parts(contest?));
        let (search, touches) = parts.map(|it| (it.search, it.touches)).unzip();
        let (result, best) = match &row.outcome.contest {
            Some(sheet) => (sheet.best_run, sheet.fastest),
            None => (row.outcome.moves, row.shortest.map(f64::from)),
        };
        let (ending, failed, score) = (row.outcome.ending, row.has_failed(), row.score());
        let RunRow { bot, maze, start, extra, .. } = row;
        Self { bot, maze, start, ending, failed, result, search, touches, best, extra, score }
    }
}

impl Runs {
    pub(super) fn read(reader: Reader) -> Result<Self, record::Error> {
        let plan = RunPlan::of(&reader)?;
        let contest = plan.as_ref().and_then(|plan| plan.config().contest.as_ref());
        let (mut listing, scores) =
            Listing::read::<Scoreboard>(reader, |_, row| Line::new(row, contest))?;
        let summary = scores.summary();
        listing.warnings.extend(summary.warnings.iter().map(|it| maze_arena::as_flags(it)));
        Ok(Self { listing, summary, plan })
    }

    pub(crate) fn rows(&self, paging: &Paging) -> Rows<Line> {
        let figure: Option<fn(&Line) -> Option<f64>> = match paging.sort.as_str() {
            "result" => Some(|line| line.result),
            "search" => Some(|line| line.search),
            "touches" => Some(|line| line.touches),
            "best" => Some(|line| line.best),
            "extra" => Some(|line| line.extra),
            "score" => Some(|line| Some(line.score)),
            _ => None,
        };
        let figure_of = |line: &Line| figure.map_or(Some(0.0), |figure| figure(line));
        let order = |a: &Line, b: &Line| match paging.sort.as_str() {
            "bot" => a.bot.cmp(&b.bot),
            "maze" => a.maze.cmp(&b.maze),
            "start" => a.start.cmp(&b.start),
            "ending" => (a.result.is_none(), a.ending).cmp(&(b.result.is_none(), b.ending)),
            _ => figure_of(a).partial_cmp(&figure_of(b)).unwrap_or(Ordering::Equal),
        };
        let wanted = |line: &Line| {
            (paging.bot.is_empty() || line.bot == paging.bot)
                && !(paging.failed && line.result.is_some() && !line.failed)
        };
        let lines = &self.listing.lines;
        let order =
            (paging.sort != "number").then_some(|a: usize, b: usize| order(&lines[a], &lines[b]));
        self.listing.page(paging, wanted, |entry| figure_of(&lines[entry]).is_none(), order)
    }

    /// The plot points of `bot`: each run's best possible result, its result and its entry. Of runs
    /// that share a point, only the first is listed.
    pub(super) fn points(&self, bot: &str) -> Vec<(f64, Option<f64>, usize)> {
        let mut points = BTreeMap::new();
        for (entry, line) in self.listing.lines.iter().enumerate().filter(|(_, it)| it.bot == bot) {
            if let Some(best) = line.best {
                let position = (best.to_bits(), line.result.map(f64::to_bits));
                points.entry(position).or_insert((best, line.result, entry));
            }
        }
        points.into_values().collect()
    }

    pub(crate) fn run(&self, entry: usize) -> Result<Snapshot> {
        let record: RunRecord = self.listing.entry(entry)?;
        record.verify().map_err(|_| ApiError::changed_file())?;
        let errors = self.plan.as_ref().map(|plan| plan.sensor_errors(&record));
        let RunRecord { row, layout, trace, stderr, .. } = record;
        let layout = layout.with_sensor_errors(errors.unwrap_or_else(|| trace.sensor_errors()));
        let report = Report { stderr, ..Report::new(row.outcome, trace, row.message) };
        let snapshot = Snapshot::finished(row.bot, row.maze, layout, report);
        Ok(Snapshot { recorded_shortest: row.shortest, ..snapshot })
    }

    /// The bot and the entry of each other run from the same start of the same maze.
    pub(crate) fn rivals(&self, entry: usize) -> Result<Vec<(String, usize)>> {
        let RunRecord { row, layout, .. } = self.listing.entry(entry)?;
        let rivals = self.listing.lines.iter().enumerate().filter(|&(other, rival)| {
            // Mazes can share a name, so compare layouts too. The name check avoids most reads.
            other != entry
                && (&rival.start, &rival.maze) == (&row.start, &row.maze)
                && self.listing.entry(other).is_ok_and(|other: RunRecord| other.layout == layout)
        });
        Ok(rivals.take(MAX_BOTS).map(|(other, rival)| (rival.bot.clone(), other)).collect())
    }
}
