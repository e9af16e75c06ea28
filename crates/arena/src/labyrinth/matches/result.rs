//! What the standings need to know of one game.

use serde::{Deserialize, Serialize};

use super::record::{CallTimes, EjectionRecord, GameRecord};
use super::schedule::Schedule;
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
    /// The names by seat, unless a schedule gives them.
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

    #[inline]
    pub(super) fn with(self, details: Details) -> Self {
        Self { details: (details != Details::default()).then(|| Box::new(details)), ..self }
    }

    /// The result of `record`, if it replays and has the place in `schedule` that it claims.
    pub(super) fn of(mut record: GameRecord, schedule: Option<&Schedule>) -> Result<Self, String> {
        record.verify()?;
        if let Some(schedule) = schedule {
            let index = record.index.filter(|&index| index < schedule.items());
            let (deal, bots) = schedule.game(index.ok_or("it has no \"index\" within the match")?);
            agree("deal", record.deal, Some(deal))?;
            let due: Vec<&str> = bots.iter().map(|&bot| schedule.roster.label(bot)).collect();
            agree("players", record.players.iter().map(String::as_str).collect(), due)?;
            record.players = Vec::new();
        } else if record.players.len() > MAX_BOTS {
            return Err(format!("a report takes games of at most {MAX_BOTS} players"));
        }
        let GameRecord { index, turns, winners, players, ejections, call_times, .. } = record;
        let result = Self::new(index.unwrap_or_default(), turns, winners.into_iter());
        Ok(result.with(Details { players, ejections, call_times }))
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
