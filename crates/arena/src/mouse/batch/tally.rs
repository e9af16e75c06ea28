//! The running figures of a batch of runs, or of runs made one by one.

use std::collections::BTreeMap;

use maze_mouse::Ending;

use super::plan::RunPlan;
use super::record::{RunRecord, RunRow};
use super::summary::{BotSummary, Difference, NotableRun, Summary};
use crate::batch::{Roster, Tally};
use crate::record::agree;
use crate::stats::{Estimate, Ratio};

/// Moves come in halves and scores in hundredths, so in these units every sum is exact.
const UNITS: i64 = 1000;
const DETOURS_SHOWN: usize = 3;

/// Each bot's moves, endings and worst runs so far.
pub struct Scoreboard {
    plan: Option<RunPlan>,
    roster: Roster,
    bots: Vec<BotCounts>,
    mazes: u64,
    last_maze: Option<u64>,
    unsolvable: u64,
    /// The latest start that the first bot solved, and its moves.
    baseline: Option<(u64, f64)>,
}

#[derive(Clone, Default)]
struct BotCounts {
    solved: u64,
    moves: Ratio,
    shortest: Ratio,
    score: Ratio,
    paired_starts: u64,
    difference: Ratio,
    endings: BTreeMap<Ending, u64>,
    first_failures: BTreeMap<Ending, RunRow>,
    /// The moves wasted, the maze and the run; the most wasteful first.
    detours: Vec<(f64, u64, RunRow)>,
}

impl Tally for Scoreboard {
    type Plan = RunPlan;
    type Entry = RunRecord;
    type Row = RunRow;
    type TableRow = RunRow;
    type Summary = Summary;

    fn new(plan: Option<&RunPlan>) -> Self {
        let roster = plan.map(|it| it.roster().clone()).unwrap_or_default();
        Self {
            plan: plan.cloned(),
            bots: vec![BotCounts::default(); roster.len()],
            roster,
            mazes: 0,
            last_maze: None,
            unsolvable: plan.map_or(0, |it| it.unsolvable_starts),
            baseline: None,
        }
    }

    fn replay(plan: Option<&RunPlan>, mut record: RunRecord) -> Result<RunRow, String> {
        record.row.outcome = record.verify()?;
        if let Some(plan) = plan {
            let (_, bot) = plan.run(record.row.index);
            agree("bot", record.row.bot.as_str(), plan.roster().label(bot))?;
            agree("rules", record.trace.rules, plan.config.rules())?;
        }
        Ok(record.row)
    }

    fn failure(&self, row: &RunRow) -> Option<String> {
        let message = row.message.as_ref().filter(|_| row.outcome.moves.is_none())?;
        Some(format!("{} in {}: {message}", row.bot, row.maze))
    }

    fn index(row: &RunRow) -> u64 {
        row.index
    }

    fn add(&mut self, row: &RunRow) {
        let Some(shortest) = row.shortest else { return self.unsolvable += 1 };
        let Some(plan) = &self.plan else {
            // Outside a batch nothing ties one run to another.
            let bot = self.roster.number(&row.bot);
            self.bots.resize_with(self.roster.len(), BotCounts::default);
            self.mazes += 1;
            return self.bots[bot].add(self.mazes, row, shortest);
        };
        let (maze, (start, bot)) = (row.maze_index, plan.run(row.index));
        self.mazes += u64::from(self.last_maze.replace(maze) != Some(maze));
        let counts = &mut self.bots[bot];
        counts.add(maze, row, shortest);
        match (row.outcome.moves, self.baseline) {
            (Some(moves), _) if bot == 0 => self.baseline = Some((start, moves)),
            (Some(moves), Some((solved_start, baseline))) if solved_start == start => {
                counts.paired_starts += 1;
                counts.difference.add(maze, in_units(moves - baseline), UNITS);
            }
            _ => {}
        }
    }

    fn row(&self, row: &RunRow) -> RunRow {
        row.clone()
    }

    fn summary(&self) -> Summary {
        Summary {
            bots: (0..self.bots.len()).map(|bot| self.bot_summary(bot)).collect(),
            mazes: self.mazes,
            unsolvable: self.unsolvable,
            seed: self.plan.as_ref().map(|it| it.config.seed),
        }
    }
}

impl Scoreboard {
    fn bot_summary(&self, bot: usize) -> BotSummary {
        let counts = &self.bots[bot];
        let (mean_moves, moves_interval) = Estimate::split(counts.moves.skewed_mean());
        let mean_shortest = counts.shortest.value();
        let ratio = mean_moves.zip(mean_shortest).map(|(moves, shortest)| moves / shortest);
        let difference = |Estimate { value: mean, interval }| Difference {
            starts: counts.paired_starts,
            mean,
            interval,
        };
        let notable = |run: &RunRow| NotableRun {
            run: run.clone(),
            repeat: self.plan.as_ref().and_then(|plan| plan.repeat(run)),
        };
        let detours = counts.detours.iter().map(|(.., run)| run);
        BotSummary {
            name: self.roster.name(bot).to_owned(),
            label: self.roster.label(bot).to_owned(),
            runs: counts.endings.values().sum(),
            solved: counts.solved,
            mean_moves,
            moves_interval,
            mean_shortest,
            moves_over_shortest: ratio.filter(|ratio| ratio.is_finite()),
            mean_score: counts.score.value(),
            difference: counts.difference.mean().map(difference),
            endings: counts.endings.clone(),
            worst: counts.first_failures.values().chain(detours).map(notable).collect(),
        }
    }
}

impl BotCounts {
    fn add(&mut self, maze: u64, row: &RunRow, shortest: u32) {
        let outcome = &row.outcome;
        *self.endings.entry(outcome.ending).or_default() += 1;
        let has_failed = outcome.moves.is_none() || row.message.is_some();
        let is_first_failure = has_failed && !self.first_failures.contains_key(&outcome.ending);
        if is_first_failure {
            self.first_failures.insert(outcome.ending, row.clone());
        }
        let Some(moves) = outcome.moves else { return };
        self.solved += 1;
        self.moves.add(maze, in_units(moves), UNITS);
        self.shortest.add(maze, shortest.into(), 1);
        if let Some(score) = outcome.score {
            self.score.add(maze, in_units(score), UNITS);
        }
        if !is_first_failure {
            self.note_detour(moves - f64::from(shortest), maze, row);
        }
    }

    /// A maze's starts are alike, so only its worst may be among the longest detours.
    fn note_detour(&mut self, wasted: f64, maze: u64, row: &RunRow) {
        let rank = self.detours.partition_point(|&(other, ..)| other >= wasted);
        let is_outdone = self.detours[..rank].iter().any(|&(_, other, _)| other == maze);
        if rank < DETOURS_SHOWN && !is_outdone {
            self.detours.retain(|&(_, other, _)| other != maze);
            self.detours.insert(rank, (wasted, maze, row.clone()));
            self.detours.truncate(DETOURS_SHOWN);
        }
    }
}

fn in_units(amount: f64) -> i64 {
    (amount * UNITS as f64).round() as i64
}
