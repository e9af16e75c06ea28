//! What the standings need to know of one game.

use std::collections::BTreeSet;

use maze_labyrinth::Answer;
use serde::{Deserialize, Serialize};

use super::plan::{MAX_SEATS, MatchPlan};
use super::record::{CallTimes, EjectionRecord, GameRecord};
use crate::batch::Plan;
use crate::record::agree;

/// The points for a win: the least number that any 16 winners or fewer can share exactly.
pub(super) const WIN: i64 = 720_720;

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
    players: Vec<String>,
    /// Without a plan, the same for two games of the same players from the same start.
    pub(super) identity: u64,
    /// If anyone was ejected, the seats that played a legal turn.
    pub(super) played: BTreeSet<usize>,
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
        let played = if ejections.is_empty() { None } else { seats_that_played(record) };
        let mut details = Details {
            played: played.unwrap_or_default(),
            ejections: ejections.clone(),
            call_times: call_times.clone(),
            ..Details::default()
        };
        if index.is_none() {
            details.identity = record.identity();
            details.players = players.clone();
        }
        let details = (details != Details::default()).then(|| Box::new(details));
        Self { details, ..Self::new(index.unwrap_or_default(), *turns, winners.iter().copied()) }
    }

    /// The result of `record`, if it replays and has the index in `plan` that it claims.
    pub(super) fn replay(mut record: GameRecord, plan: Option<&MatchPlan>) -> Result<Self, String> {
        record.verify()?;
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
        Ok(Self::of(&record))
    }

    #[inline]
    pub(super) fn without_details(&self) -> Self {
        Self { details: None, ..*self }
    }

    /// A seat's share of the [`WIN`].
    #[inline]
    pub(super) fn points(&self, seat: usize) -> i64 {
        if self.winners >> seat & 1 == 1 {
            (WIN as u32 / self.winners.count_ones()).into()
        } else {
            0
        }
    }

    pub(super) fn players(&self) -> &[String] {
        self.details.as_ref().map_or(&[], |details| &details.players)
    }

    pub(super) fn ejections(&self) -> &[EjectionRecord] {
        self.details.as_ref().map_or(&[], |details| &details.ejections)
    }
}

fn seats_that_played(record: &GameRecord) -> Option<BTreeSet<usize>> {
    let transcript = record.transcript().ok()?;
    let (mut replay, mut played) = (transcript.replay(record.start().ok()?), BTreeSet::new());
    while let Some((seat, answer)) = replay.next() {
        let is_ejected = replay.game().ejections().last().is_some_and(|it| it.seat == seat);
        played.extend((matches!(answer, Answer::Turn(_)) && !is_ejected).then_some(seat));
    }
    Some(played)
}
