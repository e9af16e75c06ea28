//! What the standings need to know of one game.

use maze_labyrinth::Ending;
use serde::{Deserialize, Serialize};

use super::call_times::CallTimes;
use super::plan::{MAX_SEATS, MatchPlan};
use super::record::{EjectionRecord, GameRecord};
use crate::batch::Plan;
use crate::record::agree;
use crate::stats::share_of_win;

/// The result of one game. The usual one, among house players, needs no allocation.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameResult {
    pub(super) index: u64,
    /// How many `take-turn` calls were made.
    pub turns: u32,
    /// A bit for each seat.
    winners: u64,
    pub(super) hit_round_limit: bool,
    pub(super) details: Option<Box<Details>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Details {
    /// The names by seat, unless a plan gives them.
    players: Vec<String>,
    /// Without a plan, the same for two games of the same players from the same start.
    pub(super) identity: u64,
    /// The seats that were ejected before they had played a legal turn.
    pub(super) unplayed: Vec<usize>,
    pub(super) ejections: Vec<EjectionRecord>,
    pub(super) call_times: Vec<CallTimes>,
}

impl GameResult {
    #[inline]
    pub(super) fn new(
        index: u64,
        turns: u32,
        winners: impl Iterator<Item = usize>,
        ending: Option<Ending>,
    ) -> Self {
        let winners = winners.fold(0, |bits, seat| bits | 1 << seat);
        let hit_round_limit = ending == Some(Ending::RoundLimit);
        Self { index, turns, winners, hit_round_limit, details: None }
    }

    /// The result of `record`, in which the `unplayed` seats were ejected before a legal turn.
    pub(super) fn of(record: &GameRecord, unplayed: Vec<usize>) -> Self {
        let GameRecord { index, turns, winners, ending, players, ejections, call_times, .. } =
            record;
        let result = Self::new(index.unwrap_or_default(), *turns, winners.iter().copied(), *ending);
        if index.is_some() && ejections.is_empty() && call_times.is_empty() {
            return result;
        }
        // A game of a match needs no names, as its plan has them.
        let (players, identity) =
            if index.is_some() { (Vec::new(), 0) } else { (players.clone(), record.identity()) };
        let (ejections, call_times) = (ejections.clone(), call_times.clone());
        let details = Details { players, identity, unplayed, ejections, call_times };
        Self { details: Some(Box::new(details)), ..result }
    }

    /// The result of `record`, if it replays and has the index in `plan` that it claims.
    pub(super) fn replay(mut record: GameRecord, plan: Option<&MatchPlan>) -> Result<Self, String> {
        let unplayed = record.ejected_unplayed()?;
        record.index = record.index.filter(|&index| plan.is_some_and(|plan| index < plan.items()));
        if let Some(plan) = plan {
            let index = record.index.ok_or("it has no \"index\" within the match")?;
            let (deal, bots) = plan.schedule.game(index);
            agree("deal", record.deal, Some(deal))?;
            agree("players", record.players.len(), bots.len())?;
            for (name, bot) in record.players.iter().zip(bots) {
                plan.roster.check(name, bot.into(), "players")?;
            }
        } else if record.players.len() > MAX_SEATS {
            return Err(format!("a report takes games of at most {MAX_SEATS} players"));
        }
        Ok(Self::of(&record, unplayed))
    }

    #[inline]
    pub(super) fn without_details(&self) -> Self {
        Self { details: None, ..*self }
    }

    /// A seat's share of the win.
    #[inline]
    pub(super) fn points(&self, seat: usize) -> u64 {
        if self.winners >> seat & 1 == 1 { share_of_win(self.winners.count_ones()) } else { 0 }
    }

    pub(super) fn players(&self) -> &[String] {
        self.details.as_ref().map_or(&[], |details| &details.players)
    }

    pub(super) fn ejections(&self) -> &[EjectionRecord] {
        self.details.as_ref().map_or(&[], |details| &details.ejections)
    }
}
