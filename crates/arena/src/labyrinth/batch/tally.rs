//! The running standings of a match, or of games played one by one.

use std::collections::BTreeMap;

use maze_labyrinth::{Ending, FaultKind};

use super::call_times::CallTotals;
use super::comparison::Comparison;
use super::plan::MatchPlan;
use super::record::{EjectionRecord, GameRecord};
use super::result::GameResult;
use super::summary::{BotSummary, EjectionExample, GameRow, Summary};
use super::verdict;
use crate::batch::{Copies, MAX_BOTS, Roster, SeatResult, Standing, Tally, labels};
use crate::stats::{Estimate, SprtStatus, WIN, elo, rank_duel};

/// A duel ends after this many games if a bot has not played a legal turn in any.
const GAMES_TO_PLAY_A_TURN: u64 = 6;

/// Scores, ratings and ejections so far.
#[derive(Default)]
pub struct Standings {
    plan: Option<MatchPlan>,
    roster: Roster,
    games: u64,
    turns: u64,
    round_limit_games: u64,
    bots: Vec<BotCounts>,
    comparison: Comparison,
    copies: Copies,
    sprt: Option<SprtStatus>,
}

#[derive(Clone, Default)]
struct BotCounts {
    games: u64,
    points: u64,
    /// The games from which it was ejected before it had played a legal turn.
    unplayed: u64,
    /// For each reason: the count, and the game index and record of the first such ejection.
    ejections: BTreeMap<FaultKind, (u64, u64, EjectionRecord)>,
    times: CallTotals,
}

impl Tally for Standings {
    type Plan = MatchPlan;
    type Entry = GameRecord;
    type Row = GameResult;
    type TableRow = GameRow;
    type Summary = Summary;

    fn new(plan: Option<&MatchPlan>) -> Self {
        let Some(plan) = plan else { return Self::default() };
        let comparison = Comparison::new(plan.roster.len());
        Self {
            plan: Some(plan.clone()),
            roster: plan.roster.clone(),
            bots: vec![BotCounts::default(); plan.roster.len()],
            sprt: plan.config.sprt.map(|test| test.weigh(&comparison.duel)),
            comparison,
            ..Self::default()
        }
    }

    fn replay(plan: Option<&MatchPlan>, record: GameRecord) -> Result<GameResult, String> {
        GameResult::replay(record, plan)
    }

    fn index(result: &GameResult) -> u64 {
        result.index
    }

    #[inline]
    fn add(&mut self, result: &GameResult) {
        let Some(plan) = &self.plan else { return self.add_single(result) };
        let (deal, bots) = plan.schedule.game(result.index);
        self.count(|seat| bots[seat].into(), bots.len(), result);
        // The test skips games after a missing one: they finished soonest, so are a biased sample.
        if self.comparison.add_scheduled(deal, bots, result)
            && self.games == result.index + 1
            && let Some(status) = self.sprt.as_mut().filter(|it| it.accepted.is_none())
        {
            *status = status.test.weigh(&self.comparison.duel);
        }
    }

    #[inline]
    fn failure(&self, result: &GameResult) -> Option<String> {
        let EjectionRecord { seat, method, detail, .. } = result.ejections().first()?;
        let (label, number) = (&self.seats(result)[*seat].label, self.number(result));
        Some(format!("{label} in game {number}, in {method}: {detail}"))
    }

    fn row(&self, result: &GameResult) -> GameRow {
        let (index, deal, players): (_, _, Vec<String>) = match &self.plan {
            Some(plan) => {
                let (deal, bots) = plan.schedule.game(result.index);
                let labels = bots.iter().map(|&bot| self.roster.label(bot.into()).to_owned());
                (result.index, deal, labels.collect())
            }
            None => {
                let number = self.number(result);
                (number, number, result.players().to_vec())
            }
        };
        let winners = players.iter().enumerate().filter(|&(seat, _)| result.points(seat) > 0);
        GameRow {
            index,
            deal,
            turns: result.turns,
            winners: winners.map(|(_, name)| name.clone()).collect(),
            ejected: result.ejections().iter().map(|it| players[it.seat].clone()).collect(),
            reasons: result.ejections().iter().map(|it| it.reason).collect(),
            details: result.ejections().iter().map(|it| it.detail.clone()).collect(),
            players,
        }
    }

    fn seats(&self, result: &GameResult) -> Vec<SeatResult> {
        let ejection = |seat| result.ejections().iter().find(|it| it.seat == seat);
        let seat = |(seat, label)| SeatResult {
            label,
            score: result.points(seat) as f64 / WIN as f64,
            unsolved: false,
            ejected: ejection(seat).map(|it| it.reason.to_string()),
            placing: result.placing(seat),
        };
        labels(&self.row(result).players).into_iter().enumerate().map(seat).collect()
    }

    fn number(&self, result: &GameResult) -> u64 {
        let has_number =
            self.plan.is_some() || result.details.as_ref().is_some_and(|it| it.is_hosted);
        if has_number { result.index } else { self.games + self.copies.count() - 1 }
    }

    fn standings(summary: &Summary) -> impl Iterator<Item = &Standing> {
        summary.bots.iter().map(|bot| &bot.standing)
    }

    fn summary(&self) -> Summary {
        let is_fair = self.plan.as_ref().is_none_or(|plan| plan.schedule.is_fair());
        let broken = self.broken_bot();
        let comparison = Some(&self.comparison).filter(|_| is_fair && broken.is_none());
        let mut bots: Vec<_> = (0..self.bots.len()).map(|bot| self.bot_summary(bot)).collect();
        let lead = comparison.filter(|_| bots.len() == 2).and_then(|it| it.duel.share());
        let (elo, elo_interval) = Estimate::split(lead.map(|score| score.map(elo)));
        let mut ratings =
            comparison.map_or(Vec::new(), |it| it.ratings.fit(self.bots.len().min(MAX_BOTS)));
        if let Some([low, high]) = elo_interval {
            rank_duel(&mut ratings, [low > 0.0, high < 0.0]);
        }
        for (bot, (summary, rating)) in bots.iter_mut().zip(ratings).enumerate() {
            let Some(rating) = rating else { continue };
            let (standing, Comparison { scores, ratings, .. }) =
                (&mut summary.standing, &self.comparison);
            standing.set_rating(&rating);
            let interval = scores[bot].share().and_then(|share| share.interval).zip(standing.score);
            standing.score_interval =
                interval.map(|([low, high], score)| [low.min(score), high.max(score)]);
            let rivals = (0..self.bots.len()).map(|rival| ratings.head_to_head(bot, rival));
            summary.head_to_head = (self.bots.len() > 2).then(|| rivals.collect());
        }
        let accepted = self.sprt.and_then(|status| status.accepted).filter(|_| broken.is_none());
        let sprt = self.sprt.map(|status| SprtStatus { accepted, ..status });
        let copies = self.copies.warning("games", "the same players on the same deal");
        let reasons = broken.or_else(|| verdict::unbalanced(&bots, is_fair));
        let reasons =
            reasons.or_else(|| verdict::unmatched(self.comparison.unmatched_games(), self.games));
        Summary {
            games: self.games,
            turns: self.turns,
            round_limit_games: self.round_limit_games,
            warnings: reasons.into_iter().chain(verdict::ejections(&bots)).chain(copies).collect(),
            verdict: verdict::of_duel(&bots, sprt),
            bots,
            elo,
            elo_interval,
            sprt,
            seed: self.plan.as_ref().map(|it| it.config.seed),
            settings: self.plan.as_ref().map(|it| it.config.clone()),
        }
    }

    fn copies(&self) -> u64 {
        self.copies.count()
    }

    fn broken_bot(&self) -> Option<String> {
        let bot = self.never_played()?;
        let (_, _, EjectionRecord { method, reason, .. }) =
            self.bots[bot].ejections.values().next()?;
        let name = self.roster.label(bot);
        Some(format!(
            "{name} has never played a legal turn ({reason} in {method}), so there is no verdict"
        ))
    }

    fn has_passed(&self) -> bool {
        self.sprt.is_some_and(|status| status.has_passed())
    }

    #[inline]
    fn is_settled(&self) -> bool {
        match self.never_played() {
            Some(_) => self.games >= GAMES_TO_PLAY_A_TURN,
            None => self.sprt.as_ref().is_some_and(|status| status.accepted.is_some()),
        }
    }
}

impl Standings {
    /// Counts a standalone game as a deal of its own, unless it duplicates an earlier one.
    fn add_single(&mut self, result: &GameResult) {
        if result.details.as_ref().is_some_and(|details| self.copies.is_copy(details.identity)) {
            return;
        }
        let bots = self.roster.numbers(result.players());
        self.bots.resize_with(self.roster.len(), BotCounts::default);
        self.comparison.add_single(self.games, &bots, result);
        self.count(|seat| bots[seat], bots.len(), result);
    }

    #[inline]
    fn count(&mut self, bot_in: impl Fn(usize) -> usize, seats: usize, result: &GameResult) {
        self.games += 1;
        self.turns += u64::from(result.turns);
        self.round_limit_games += u64::from(result.ending == Some(Ending::RoundLimit));
        for seat in 0..seats {
            let bot = &mut self.bots[bot_in(seat)];
            bot.games += 1;
            bot.points += result.points(seat);
        }
        let Some(details) = &result.details else { return };
        let index = self.number(result);
        for ejection in &details.ejections {
            let bot = &mut self.bots[bot_in(ejection.seat)];
            bot.unplayed += u64::from(details.unplayed.contains(&ejection.seat));
            bot.ejections
                .entry(ejection.reason)
                .or_insert_with(|| (0, index, ejection.clone()))
                .0 += 1;
        }
        for &times in &details.call_times {
            self.bots[bot_in(times.seat)].times.add(times);
        }
    }

    /// The bot of a duel that was always ejected before its first legal turn. `None` in a final.
    #[inline]
    fn never_played(&self) -> Option<usize> {
        let [_, _] = self.bots[..] else { return None };
        let broken = self.bots.iter().position(|bot| bot.unplayed > 0 && bot.unplayed == bot.games);
        broken.filter(|_| self.plan.as_ref().is_none_or(|plan| !plan.config.round_robin))
    }

    /// The figures of a bot that do not compare it with another.
    fn bot_summary(&self, bot: usize) -> BotSummary {
        let BotCounts { games, points, ejections, times, .. } = &self.bots[bot];
        let example = |&(_, index, ref first): &(u64, u64, EjectionRecord)| EjectionExample {
            index,
            method: first.method,
            reason: first.reason,
            detail: first.detail.clone(),
            repeat: self.plan.as_ref().and_then(|plan| plan.repeat(index)),
        };
        let standing = Standing {
            name: self.roster.name(bot).to_owned(),
            label: self.roster.label(bot).to_owned(),
            games: *games,
            score: (*games > 0).then(|| *points as f64 / (*games as f64 * WIN as f64)),
            ejected: ejections.values().map(|(count, ..)| count).sum(),
            ..Standing::default()
        };
        BotSummary {
            standing,
            ejections: ejections.iter().map(|(&reason, &(count, ..))| (reason, count)).collect(),
            first_ejections: ejections.values().map(example).collect(),
            calls: times.summary(),
            head_to_head: None,
        }
    }
}
