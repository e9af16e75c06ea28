//! The running figures of a batch of runs, or of runs made one by one.

use std::collections::{BTreeMap, HashMap};

use maze_mouse::Ending;

use super::comparison::{Comparison, UNITS, in_units};
use super::plan::RunPlan;
use super::record::{Measure, RunRecord, RunRow};
use super::summary::{BotSummary, ContestSummary, NotableRun, Summary, Verdict};
use super::warnings;
use crate::batch::{Copies, Roster, SeatResult, Standing, Tally, name_some};
use crate::bot::Bot;
use crate::record::agree;
use crate::stats::{
    Estimate, GainTest, Ratings, Ratio, SprtStatus, UnorderedRatio, clearly_lower, keep_order,
    rank_duel,
};

const DETOURS_SHOWN: usize = 3;
/// A sequential test waits for this many mazes, or half of the batch's, since a rare failure
/// outweighs any gain. A bot that fails in one maze of twenty does so in 60 with a chance of 95%.
const MAZES_BEFORE_A_TEST: u64 = 60;

/// Each bot's moves, endings and worst runs so far.
#[derive(Default)]
pub struct Scoreboard {
    plan: Option<RunPlan>,
    roster: Roster,
    bots: Vec<BotCounts>,
    /// Each maze's number, by its content, so that a copy of a maze adds no certainty.
    mazes: HashMap<u64, u64>,
    /// The measure that all the runs so far share, or `Moves` if they differ.
    measure: Option<Measure>,
    rows: u64,
    unsolvable: u64,
    /// The runs so far from the latest start, each with its bot.
    rivals: Vec<(usize, RunRow)>,
    ratings: Ratings,
    copies: Copies,
    sprt: Option<SprtStatus<GainTest>>,
}

#[derive(Clone, Default)]
struct BotCounts {
    runs: u64,
    solved: u64,
    failed: u64,
    bumps: u64,
    /// For each planted reading, in how many runs it was never taken.
    unmet_plants: BTreeMap<String, u64>,
    moves: UnorderedRatio,
    shortest: Ratio,
    cost: UnorderedRatio,
    score: UnorderedRatio,
    touches: u64,
    /// The best run, the fastest route and the search time of each contest that it finished.
    contest_times: [Ratio; 3],
    by_cost: Comparison,
    by_score: Comparison,
    endings: BTreeMap<Ending, u64>,
    first_failures: BTreeMap<Ending, RunRow>,
    /// The runs that lost most against a perfect one, the worst first.
    detours: Vec<RunRow>,
}

impl Tally for Scoreboard {
    type Plan = RunPlan;
    type Entry = RunRecord;
    type Row = RunRow;
    type TableRow = RunRow;
    type Summary = Summary;

    fn new(plan: Option<&RunPlan>) -> Self {
        let Some(plan) = plan else { return Self::default() };
        Self {
            plan: Some(plan.clone()),
            roster: plan.roster().clone(),
            bots: vec![BotCounts::default(); plan.bots.len()],
            measure: plan.config.contest.map(|_| Measure::Contest),
            unsolvable: plan.unsolvable_starts,
            sprt: plan.config.test().map(|test| test.weigh(&Ratio::default())),
            ..Self::default()
        }
    }

    fn replay(plan: Option<&RunPlan>, record: RunRecord) -> Result<RunRow, String> {
        let mut row = record.verify()?;
        if let Some(plan) = plan {
            row.bot = plan.roster().check(&row.bot, plan.run(row.index).1, "bot")?.to_owned();
            agree("rules", record.trace.rules, plan.config.rules())?;
        } else {
            let motions = record.trace.motions.to_string();
            row.identity = Copies::identity((&row.bot, row.maze_id, &row.start, motions));
        }
        Ok(row)
    }

    fn index(row: &RunRow) -> u64 {
        row.index
    }

    fn add(&mut self, row: &RunRow) {
        self.rows += 1;
        if self.plan.is_none() && self.copies.is_copy(row.identity) {
            return;
        }
        let Some(shortest) = row.shortest else { return self.unsolvable += 1 };
        let known_mazes = self.mazes.len() as u64;
        let maze = *self.mazes.entry(row.maze_id).or_insert(known_mazes);
        let is_mixed = self.measure.is_some_and(|measure| measure != row.measure);
        let measure = *self.measure.insert(if is_mixed { Measure::Moves } else { row.measure });
        let Some(plan) = &self.plan else {
            let bot = self.roster.numbers(std::slice::from_ref(&row.bot))[0];
            self.bots.resize_with(self.roster.len(), BotCounts::default);
            let numbered = self.row(row);
            return self.bots[bot].add(&numbered, shortest);
        };
        let (start, bot) = plan.run(row.index);
        let has_seen_enough = self.mazes.len() as u64 >= MAZES_BEFORE_A_TEST.min(plan.mazes / 2);
        let counts = &mut self.bots[bot];
        counts.add(row, shortest);
        if self.rivals.first().is_some_and(|(_, run)| plan.run(run.index).0 != start) {
            self.rivals.clear();
        }
        if let Some((0, first)) = self.rivals.first() {
            counts.by_cost.add(row, first, |run| Some(run.cost));
            counts.by_score.add(row, first, |run| run.outcome.score);
        }
        for (rival, run) in &self.rivals {
            self.ratings.add(maze, bot, *rival, row.placing().takes_from(run.placing()));
            self.ratings.add(maze, *rival, bot, run.placing().takes_from(row.placing()));
        }
        self.rivals.extend((bot + 1 < plan.bots.len()).then(|| (bot, row.clone())));
        // The test skips runs after a missing one: they finished soonest, so are a biased sample.
        if let Some(status) =
            self.sprt.filter(|it| bot == 1 && has_seen_enough && it.accepted.is_none())
            && self.bots[0].runs + self.bots[1].runs == row.index + 1
        {
            self.sprt = Some(status.test.weigh(&self.bots[1].comparison(measure).saved));
        }
    }

    fn failure(&self, row: &RunRow) -> Option<String> {
        let message =
            row.message.as_ref().filter(|_| row.has_failed() || !row.outcome.is_solved())?;
        Some(format!("{} in {}: {message}", row.bot, row.maze))
    }

    fn row(&self, row: &RunRow) -> RunRow {
        RunRow { index: self.number(row), ..row.clone() }
    }

    fn seats(&self, row: &RunRow) -> Vec<SeatResult> {
        vec![SeatResult {
            label: row.bot.clone(),
            score: row.score(),
            unsolved: !row.outcome.is_solved(),
            ejected: row.has_failed().then(|| row.outcome.ending.to_string()),
            placing: row.placing(),
        }]
    }

    fn number(&self, row: &RunRow) -> u64 {
        if self.plan.is_some() { row.index } else { self.rows - 1 }
    }

    fn standings(summary: &Summary) -> impl Iterator<Item = &Standing> {
        summary.bots.iter().map(|bot| &bot.standing)
    }

    fn summary(&self) -> Summary {
        let (measure, broken) = (self.measure.unwrap_or_default(), self.broken_bot());
        let bot_summary = |bot| self.bot_summary(bot, measure, broken.is_none());
        let mut bots: Vec<_> = (0..self.bots.len()).map(bot_summary).collect();
        if broken.is_none() {
            self.rank(&mut bots, measure);
        }
        let results = broken.map_or_else(|| warnings::of_results(&bots, measure), |it| vec![it]);
        let copies = self.copies.warning("runs", "the same motions in the same maze");
        Summary {
            warnings: results.into_iter().chain(self.unmet_plants()).chain(copies).collect(),
            measure,
            contest: self.plan.as_ref().and_then(|it| it.config.contest),
            misread: self.plan.as_ref().and_then(|it| it.config.misread),
            sprt: self.sprt,
            bots,
            mazes: self.mazes.len() as u64,
            unsolvable: self.unsolvable,
            seed: self.plan.as_ref().map(|it| it.config.seed),
        }
    }

    fn copies(&self) -> u64 {
        self.copies.count()
    }

    fn broken_bot(&self) -> Option<String> {
        let is_forbidden = |bot: &BotCounts| bot.endings.get(&Ending::Forbidden) == Some(&bot.runs);
        // A sandboxed bot with rivals never counts as broken, so it cannot end a league's final.
        let is_rival = |bot: usize| {
            let bots = self.plan.as_ref().map_or(&[][..], |plan| &plan.bots);
            bots.len() > 1 && matches!(&bots[bot], Bot::Command(it) if it.sandbox.is_some())
        };
        let broken =
            (0..self.bots.len()).find(|&bot| is_forbidden(&self.bots[bot]) && !is_rival(bot));
        let name = self.roster.label(broken?);
        Some(format!(
            "{name} uses commands that only wall mazes have, so there is no verdict; give it wall mazes, or `suite=\"walls\"`"
        ))
    }

    fn has_passed(&self) -> bool {
        let is_flawless =
            |bot: &BotCounts| bot.runs > 0 && bot.solved == bot.runs && bot.failed == 0;
        self.sprt.map_or_else(|| self.bots.iter().all(is_flawless), |status| status.has_passed())
    }

    fn is_settled(&self) -> bool {
        self.sprt.as_ref().is_some_and(|status| status.accepted.is_some())
            || self.broken_bot().is_some()
    }
}

impl Scoreboard {
    /// Two mice are ranked by their verdict. Among more, one is clearly better than another if its
    /// mean is clearly lower, or if it wins clearly more often from the same starts and its mean is
    /// no worse. Ranks follow the means.
    fn rank(&self, bots: &mut [BotSummary], measure: Measure) {
        let mut ratings = self.ratings.fit(self.plan.as_ref().map_or(0, |plan| plan.bots.len()));
        // With too few mazes for an interval, a mean's spread is not known well enough to test.
        let mean = |(counts, bot): (&BotCounts, &BotSummary)| {
            bot.score_interval.and(counts.figure(measure).mean())
        };
        let means: Vec<_> = self.bots.iter().zip(&*bots).map(mean).collect();
        for ((rating, bot), lower) in ratings.iter_mut().zip(&*bots).zip(clearly_lower(&means)) {
            let Some(rating) = rating else { continue };
            rating.better.retain(|&rival| bots[rival].score <= bot.score);
            rating.better.extend(lower);
        }
        keep_order(&mut ratings, |bot, rival| bots[bot].score >= bots[rival].score);
        match bots {
            [only] => only.standing.rank = Some(1),
            [_, BotSummary { verdict, .. }] => {
                rank_duel(
                    &mut ratings,
                    [Verdict::Worse, Verdict::Better].map(|it| *verdict == Some(it)),
                );
            }
            _ => {}
        }
        for (bot, rating) in bots.iter_mut().zip(&ratings) {
            rating.iter().for_each(|rating| bot.standing.set_rating(rating));
        }
    }

    fn unmet_plants(&self) -> Option<String> {
        let names = self.bots.iter().enumerate().flat_map(|(bot, counts)| {
            let (label, runs) = (self.roster.label(bot), counts.runs);
            let name = move |(plant, unmet)| format!("{plant} by {label} in {unmet} of {runs}");
            counts.unmet_plants.iter().map(name)
        });
        Some(format!("a planted reading was never met, and tested nothing: {}", name_some(names)?))
    }

    fn bot_summary(&self, bot: usize, measure: Measure, is_compared: bool) -> BotSummary {
        let counts = &self.bots[bot];
        let (mean_moves, moves_interval) = Estimate::split(counts.moves.skewed_mean());
        let mean_shortest = counts.shortest.value();
        let ratio = mean_moves.zip(mean_shortest).map(|(moves, shortest)| moves / shortest);
        let notable = |run: &RunRow| NotableRun {
            run: run.clone(),
            repeat: self.plan.as_ref().and_then(|plan| plan.repeat(run)),
        };
        let comparison = |on: Measure| is_compared.then(|| counts.comparison(on));
        let (score, score_interval) = Estimate::split(counts.figure(measure).skewed_mean());
        let has_means = self.bots.len() == 1 || counts.solved == counts.runs;
        let [mean_best_run, mean_fastest, mean_search_time] =
            counts.contest_times.map(|times| times.value().filter(|_| has_means));
        let contest =
            score.filter(|_| measure == Measure::Contest).map(|mean_score| ContestSummary {
                mean_score,
                score_interval,
                finished: counts.solved,
                mean_best_run,
                mean_fastest,
                mean_search_time,
                touches: counts.touches,
            });
        let standing = Standing {
            name: self.roster.name(bot).to_owned(),
            label: self.roster.label(bot).to_owned(),
            games: counts.runs,
            ejected: counts.failed,
            score,
            score_interval,
            ..Standing::default()
        };
        BotSummary {
            standing,
            runs: counts.runs,
            solved: counts.solved,
            mean_moves,
            moves_interval,
            mean_shortest,
            moves_over_shortest: ratio.filter(|ratio| ratio.is_finite()),
            mean_cost: counts.cost.value(),
            mean_score: counts.score.value(),
            bumps: counts.bumps,
            contest,
            difference: comparison(Measure::Moves).and_then(Comparison::difference),
            score_difference: comparison(Measure::Score).and_then(Comparison::difference),
            verdict: comparison(measure).and_then(Comparison::verdict),
            endings: counts.endings.clone(),
            worst: counts.first_failures.values().chain(&counts.detours).map(notable).collect(),
        }
    }
}

impl BotCounts {
    fn figure(&self, measure: Measure) -> &UnorderedRatio {
        match measure {
            Measure::Moves | Measure::Contest => &self.cost,
            Measure::Score => &self.score,
        }
    }

    fn comparison(&self, measure: Measure) -> &Comparison {
        match measure {
            Measure::Moves | Measure::Contest => &self.by_cost,
            Measure::Score => &self.by_score,
        }
    }

    fn add(&mut self, row: &RunRow, shortest: u32) {
        let (outcome, maze) = (&row.outcome, row.maze_id);
        self.runs += 1;
        self.bumps += u64::from(outcome.bumps);
        for plant in &row.unmet_plants {
            *self.unmet_plants.entry(plant.to_string()).or_default() += 1;
        }
        *self.endings.entry(outcome.ending).or_default() += 1;
        self.cost.add(maze, in_units(row.cost), UNITS);
        if let Some(score) = outcome.score {
            self.score.add(maze, in_units(score), UNITS);
        }
        self.failed += u64::from(row.has_failed());
        let went_wrong = !outcome.is_solved() || row.message.is_some() || outcome.bumps > 0;
        let is_first_failure = went_wrong && !self.first_failures.contains_key(&outcome.ending);
        if is_first_failure {
            self.first_failures.insert(outcome.ending, row.clone());
        }
        self.solved += u64::from(outcome.is_solved());
        if let Some(sheet) = &outcome.contest {
            self.touches += u64::from(sheet.touches);
            let times =
                [sheet.best_run, sheet.fastest, sheet.search_time].map(Option::unwrap_or_default);
            for (mean, seconds) in
                self.contest_times.iter_mut().zip(times).filter(|_| outcome.is_solved())
            {
                mean.add(maze, in_units(seconds), UNITS);
            }
        }
        if row.extra.is_some() && !is_first_failure {
            self.add_detour(row);
        }
        let Some(moves) = outcome.moves else { return };
        // Release 0.1.0 recorded `shortest` without diagonals, so a run can be shorter.
        let shortest = moves.min(shortest.into());
        self.moves.add(maze, in_units(moves), UNITS);
        self.shortest.add(maze, in_units(shortest), UNITS);
    }

    /// Keeps the longest detours, at most one for each maze, since a maze's starts are alike.
    fn add_detour(&mut self, row: &RunRow) {
        let rank = self.detours.partition_point(|other| other.extra >= row.extra);
        let is_outdone = self.detours[..rank].iter().any(|other| other.maze_id == row.maze_id);
        if rank < DETOURS_SHOWN && !is_outdone {
            self.detours.retain(|other| other.maze_id != row.maze_id);
            self.detours.insert(rank, row.clone());
            self.detours.truncate(DETOURS_SHOWN);
        }
    }
}
