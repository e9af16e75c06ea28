//! The running standings of a match, or of games played one by one.

use std::collections::BTreeMap;

use maze_labyrinth::FaultKind;

use super::plan::MatchPlan;
use super::record::{CallTimes, EjectionRecord, GameRecord};
use super::result::{Details, GameResult};
use super::summary::{BotSummary, CallSummary, EjectionExample, GameRow, Summary};
use crate::batch::{MAX_BOTS, Plan, Roster, Tally};
use crate::stats::{Estimate, Ratings, Ratio, SprtStatus, elo};

/// The points for a win: the least number that any 16 winners or fewer can share exactly.
const WIN: u32 = 720_720;

/// Scores, ratings and ejections so far.
pub struct Standings {
    plan: Option<MatchPlan>,
    roster: Roster,
    counts: Counts,
    sprt: Option<SprtStatus>,
}

struct Counts {
    games: u64,
    turns: u64,
    bots: Vec<BotCounts>,
    /// The first bot's score against the second alone. A game that nobody wins is a draw.
    duel: Ratio,
    /// Kept unless there are just two bots.
    ratings: Option<Ratings>,
}

#[derive(Clone, Default)]
struct BotCounts {
    games: u64,
    score: Ratio,
    /// For each reason: how often, and the first time with the index of its game.
    ejections: BTreeMap<FaultKind, (u64, u64, EjectionRecord)>,
    times: CallTimes,
}

impl Tally for Standings {
    type Plan = MatchPlan;
    type Entry = GameRecord;
    type Row = GameResult;
    type TableRow = GameRow;
    type Summary = Summary;

    fn new(plan: Option<&MatchPlan>) -> Self {
        let roster = plan.map(|it| it.roster.clone()).unwrap_or_default();
        let rated = plan.map_or(MAX_BOTS, |it| it.bots.len());
        let counts = Counts {
            games: 0,
            turns: 0,
            bots: vec![BotCounts::default(); roster.len()],
            duel: Ratio::default(),
            ratings: (rated > 2).then(|| Ratings::new(rated, WIN.into())),
        };
        let sprt = plan.and_then(|it| it.config.sprt).map(|test| test.weigh(&counts.duel));
        Self { plan: plan.cloned(), roster, counts, sprt }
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
        let (deal, bots) = plan.game(result.index);
        self.counts.add(result.index, deal, bots, result);
        if let Some(status) = &mut self.sprt
            && (result.index + 1).is_multiple_of(plan.stride())
        {
            *status = status.test.weigh(&self.counts.duel);
        }
    }

    #[inline]
    fn failure(&self, result: &GameResult) -> Option<String> {
        let EjectionRecord { seat, method, detail, .. } = result.ejections().first()?;
        let GameRow { index, players, .. } = self.row(result);
        Some(format!("{} in game {index}, in {method}: {detail}", players[*seat]))
    }

    #[inline]
    fn is_settled(&self) -> bool {
        self.sprt.as_ref().is_some_and(|status| status.accepted.is_some())
    }

    fn summary(&self) -> Summary {
        let Counts { games, turns, bots, duel, ratings } = &self.counts;
        let ratings = ratings.as_ref().filter(|_| bots.len() > 2 && *games > 0);
        let fitted = ratings.map(|ratings| ratings.fit(bots.len()));
        let bot_summary = |bot: usize| {
            let (rating, rating_interval) = Estimate::split(fitted.as_ref().map(|all| all[bot]));
            let against =
                |it: &Ratings| (0..bots.len()).map(|rival| it.head_to_head(bot, rival)).collect();
            let head_to_head = ratings.map(against);
            BotSummary { rating, rating_interval, head_to_head, ..self.unrated(bot) }
        };
        let lead = duel.share().filter(|_| bots.len() == 2).map(|score| score.map(elo));
        let (elo, elo_interval) = Estimate::split(lead);
        Summary {
            games: *games,
            turns: *turns,
            bots: (0..bots.len()).map(bot_summary).collect(),
            elo,
            elo_interval,
            sprt: self.sprt,
            seed: self.plan.as_ref().map(|it| it.config.seed),
            settings: self.plan.as_ref().map(|it| it.config.clone()),
        }
    }

    fn row(&self, result: &GameResult) -> GameRow {
        let (index, deal, players): (_, _, Vec<String>) = match &self.plan {
            Some(plan) => {
                let (deal, bots) = plan.game(result.index);
                (
                    result.index,
                    deal,
                    bots.iter().map(|&bot| self.roster.label(bot).into()).collect(),
                )
            }
            None => (self.counts.games - 1, self.counts.games - 1, result.players().to_vec()),
        };
        let winners = players.iter().enumerate().filter(|&(seat, _)| result.is_winner(seat));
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
}

impl Standings {
    /// Counts a game outside any match: a deal of its own, among whoever came.
    fn add_single(&mut self, result: &GameResult) {
        let bots: Vec<_> = result.players().iter().map(|name| self.roster.number(name)).collect();
        self.counts.bots.resize_with(self.roster.len(), BotCounts::default);
        if self.roster.len() > MAX_BOTS {
            self.counts.ratings = None;
        }
        self.counts.add(self.counts.games, self.counts.games, &bots, result);
    }

    fn unrated(&self, bot: usize) -> BotSummary {
        let BotCounts { games, score, ejections, times } = &self.counts.bots[bot];
        let (score, score_interval) = Estimate::split(score.share());
        let example = |&(_, index, ref first): &(u64, u64, EjectionRecord)| EjectionExample {
            index,
            method: first.method,
            reason: first.reason,
            detail: first.detail.clone(),
            repeat: self.plan.as_ref().and_then(|plan| plan.repeat(index)),
        };
        BotSummary {
            name: self.roster.name(bot).to_owned(),
            label: self.roster.label(bot).to_owned(),
            games: *games,
            score,
            score_interval,
            ejected: ejections.values().map(|(count, ..)| count).sum(),
            ejections: ejections.iter().map(|(&reason, &(count, ..))| (reason, count)).collect(),
            first_ejections: ejections.values().map(example).collect(),
            calls: (times.calls > 0).then(|| CallSummary {
                count: times.calls,
                mean_ms: times.total_us as f64 / times.calls as f64 / 1000.0,
                worst_ms: times.worst_us as f64 / 1000.0,
            }),
            rating: None,
            rating_interval: None,
            head_to_head: None,
        }
    }
}

impl Counts {
    /// Counts game `index`, in which `bots` had the seats.
    #[inline]
    fn add(&mut self, index: u64, deal: u64, bots: &[usize], result: &GameResult) {
        self.games += 1;
        self.turns += u64::from(result.turns);
        let share = WIN / result.winner_count().max(1);
        let points = |seat| i64::from(share) * i64::from(result.is_winner(seat));
        for (seat, &bot) in bots.iter().enumerate() {
            self.bots[bot].games += 1;
            self.bots[bot].score.add(deal, points(seat), WIN.into());
        }
        if let &[bot @ (0 | 1), rival] = bots
            && rival == 1 - bot
        {
            // Whichever way round they sit, bot 0 has seat `bot` and bot 1 has seat `rival`.
            let win = i64::from(WIN);
            self.duel.add(deal, win + points(bot) - points(rival), 2 * win);
        }
        if let Some(ratings) = &mut self.ratings {
            for (_, &winner) in bots.iter().enumerate().filter(|&(seat, _)| result.is_winner(seat))
            {
                let rivals = bots.iter().filter(|&&rival| rival != winner);
                rivals.for_each(|&rival| ratings.add(deal, winner, rival, share.into()));
            }
        }
        if let Some(details) = &result.details {
            self.add_details(index, bots, details);
        }
    }

    fn add_details(&mut self, index: u64, bots: &[usize], details: &Details) {
        for ejection in &details.ejections {
            let reason = self.bots[bots[ejection.seat]].ejections.entry(ejection.reason);
            reason.or_insert_with(|| (0, index, ejection.clone())).0 += 1;
        }
        for &times in &details.call_times {
            self.bots[bots[times.seat]].times.add(times);
        }
    }
}
