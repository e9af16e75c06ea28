//! What the standings need to know of one game.

use serde::{Deserialize, Serialize};

use super::plan::MatchPlan;
use super::record::{CallTimes, EjectionRecord, GameRecord};
use crate::batch::{MAX_BOTS, Plan};
use crate::record::agree;

/// The result of one game. The usual one, among house players, needs no allocation.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameResult {
    pub(super) index: u64,
    /// How many `take-turn` calls were made.
    pub turns: u32,
    /// A bit for each seat.
    winners: u64,
    pub(super) details: Option<Box<Details>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Details {
    /// The names by seat, unless a plan gives them.
    pub(super) players: Vec<String>,
    pub(super) ejections: Vec<EjectionRecord>,
    pub(super) call_times: Vec<CallTimes>,
}

impl GameResult {
    #[inline]
    pub(super) fn new(index: u64, turns: u32, winners: impl Iterator<Item = usize>) -> Self {
        let winners = winners.fold(0, |bits, seat| bits | 1 << seat);
        Self { index, turns, winners, details: None }
    }

    /// The result of `record`. A game of a match needs no names, as its plan has them.
    pub(super) fn of(record: &GameRecord) -> Self {
        let GameRecord { index, turns, winners, players, ejections, call_times, .. } = record;
        let players = if index.is_some() { Vec::new() } else { players.clone() };
        let details =
            Details { players, ejections: ejections.clone(), call_times: call_times.clone() };
        let details = (details != Details::default()).then(|| Box::new(details));
        Self { details, ..Self::new(index.unwrap_or_default(), *turns, winners.iter().copied()) }
    }

    /// The result of `record`, if it replays and has the index in `plan` that it claims.
    pub(super) fn replay(mut record: GameRecord, plan: Option<&MatchPlan>) -> Result<Self, String> {
        record.verify()?;
        record.index = record.index.filter(|&index| plan.is_some_and(|plan| index < plan.items()));
        if let Some(plan) = plan {
            let (deal, bots) =
                plan.game(record.index.ok_or("it has no \"index\" within the match")?);
            agree("deal", record.deal, Some(deal))?;
            let due: Vec<&str> = bots.iter().map(|&bot| plan.roster.label(bot)).collect();
            agree("players", record.players.iter().map(String::as_str).collect(), due)?;
        } else if record.players.len() > MAX_BOTS {
            return Err(format!("a report takes games of at most {MAX_BOTS} players"));
        }
        Ok(Self::of(&record))
    }

    #[inline]
    pub(super) fn is_winner(&self, seat: usize) -> bool {
        self.winners >> seat & 1 == 1
    }

    #[inline]
    pub(super) fn winner_count(&self) -> u32 {
        self.winners.count_ones()
    }

    pub(super) fn players(&self) -> &[String] {
        self.details.as_ref().map_or(&[], |details| &details.players)
    }

    pub(super) fn ejections(&self) -> &[EjectionRecord] {
        self.details.as_ref().map_or(&[], |details| &details.ejections)
    }
}
