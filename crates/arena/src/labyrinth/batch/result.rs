//! What the standings need to know of one game.

use maze_labyrinth::Ending;
use serde::{Deserialize, Serialize};

use super::call_times::CallTimes;
use super::plan::{MAX_SEATS, MatchPlan};
use super::record::{EjectionRecord, GameRecord};
use crate::batch::Plan;
use crate::record::agree;
use crate::stats::{Placing, WIN};

/// The result of one game. The usual one, among house players, needs no allocation.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameResult {
    /// Its index in its match. Outside a match, its number on its server, or 0.
    pub(super) index: u64,
    /// How many `take-turn` calls were made.
    pub turns: u32,
    /// A bit for each seat.
    winners: u64,
    /// Why play stopped.
    pub ending: Option<Ending>,
    pub(super) details: Option<Box<Details>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Details {
    /// The names by seat, unless a plan gives them.
    players: Vec<String>,
    /// Whether a server gave it a number.
    pub(super) is_hosted: bool,
    /// A hash of the players and the start, for detecting duplicates. It is 0 in a match.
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
        Self { index, turns, winners, ending, details: None }
    }

    /// The result of `record`, in which the `unplayed` seats were ejected before a legal turn.
    pub(super) fn of(record: &GameRecord, unplayed: Vec<usize>) -> Self {
        let GameRecord { index, turns, winners, ending, players, ejections, call_times, .. } =
            record;
        let result = Self::new(
            record.number().unwrap_or_default(),
            *turns,
            winners.iter().copied(),
            *ending,
        );
        if index.is_some() && ejections.is_empty() && call_times.is_empty() {
            return result;
        }
        // A game of a match needs no names, as its plan has them.
        let (players, identity) =
            if index.is_some() { (Vec::new(), 0) } else { (players.clone(), record.identity()) };
        let (ejections, call_times) = (ejections.clone(), call_times.clone());
        let is_hosted = record.hosted.is_some();
        let details = Details { players, is_hosted, identity, unplayed, ejections, call_times };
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

    /// A seat's share of the win.
    #[inline]
    pub(super) fn points(&self, seat: usize) -> u64 {
        if self.winners >> seat & 1 == 1 {
            (WIN as u32 / self.winners.count_ones()).into()
        } else {
            0
        }
    }

    /// A player beats every rival that was ejected before it, so that failing never pays. Among
    /// the survivors, a winner takes its share of the win from each.
    #[inline]
    pub(super) fn placing(&self, seat: usize) -> Placing {
        let ejections_since = self.ejections().iter().skip_while(|it| it.seat != seat).count();
        Placing { place: ejections_since as f64, points_if_level: self.points(seat) }
    }

    pub(super) fn players(&self) -> &[String] {
        self.details.as_ref().map_or(&[], |details| &details.players)
    }

    pub(super) fn ejections(&self) -> &[EjectionRecord] {
        self.details.as_ref().map_or(&[], |details| &details.ejections)
    }
}
