//! A match's bots and checked settings.

use std::collections::BTreeMap;

use maze_labyrinth::{Deal, House};
use serde::{Deserialize, Serialize};

use super::schedule::Schedule;
use crate::batch::{
    InvalidSetting, MAX_BOTS, MAX_ITEMS, Plan, Roster, check_range, repeat_command,
};
use crate::bot::{Bot, Fingerprint};
use crate::labyrinth::config::Config;

/// The version of the schedule that a new match has.
pub(super) const SCHEDULE: u64 = 2;
/// A result keeps its winners as one bit for each seat.
pub(super) const MAX_SEATS: usize = u64::BITS as usize;

/// A match's bots and checked settings.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct MatchPlan {
    pub(super) bots: Vec<Bot<House>>,
    #[serde(flatten)]
    pub(super) config: Config,
    #[serde(skip)]
    pub(super) roster: Roster,
    #[serde(skip)]
    pub(super) deal: Deal,
    #[serde(skip)]
    pub(super) schedule: Schedule,
}

#[derive(Deserialize)]
struct Unchecked {
    bots: Vec<Bot<House>>,
    #[serde(flatten)]
    config: Config,
}

impl MatchPlan {
    pub(super) fn new(bots: Vec<Bot<House>>, config: Config) -> Result<Self, InvalidSetting> {
        let count = check_range("the number of bots", bots.len(), 2..=MAX_BOTS)?;
        let seats =
            check_range("`seats`", config.seats.unwrap_or(count), 2..=count.min(MAX_SEATS))?;
        let deal = config.deal.for_players(seats).map_err(|cause| match config.seats {
            None if config.deal.for_players(2).is_ok() => InvalidSetting::new(format_args!(
                "{cause}, or let the bots take turns with `seats=2`"
            )),
            _ => cause,
        })?;
        if let Some(test) = config.sprt {
            check_range("with `sprt`, the number of bots", count, 2..=2)?;
            test.validate().map_err(InvalidSetting::new)?;
        }
        // Two bots have only one order, so every version plays them alike.
        let version = if count == 2 { SCHEDULE } else { config.schedule.unwrap_or(1) };
        let schedule = match check_range("`schedule`", version, 1..=SCHEDULE)? {
            1 => Schedule::version_1(count, seats)?,
            _ if config.round_robin => Schedule::round_robin(count, seats, config.seed),
            _ => Schedule::new(count, seats, config.seed),
        };
        let roster = Roster::new(&bots);
        let cycle = schedule.games_a_cycle();
        let games = config
            .games
            .unwrap_or_else(|| usual_games(&bots, &config) * count as u64 / seats as u64);
        let games =
            check_range("`games`", games, 1..=MAX_ITEMS / cycle * cycle)?.next_multiple_of(cycle);
        let config =
            Config { games: Some(games), seats: Some(seats), schedule: Some(version), ..config };
        Ok(Self { bots, config, roster, deal, schedule })
    }

    /// The shell command that plays game `index` again.
    pub(super) fn repeat(&self, index: u64) -> Option<String> {
        self.config.schedule.filter(|&version| version == SCHEDULE && !self.config.round_robin)?;
        let config = Config { games: None, sprt: None, ..self.config.clone() };
        let usual = Config { seats: Some(self.bots.len()), ..Config::default() };
        repeat_command(&["maze", "labyrinth", "match"], &self.bots, [&config, &usual], index)
    }
}

impl Plan for MatchPlan {
    fn fingerprints(&self) -> BTreeMap<String, Fingerprint> {
        self.roster.fingerprints(&self.bots)
    }

    fn items(&self) -> u64 {
        self.config.games.unwrap_or_default()
    }

    #[inline]
    fn stride(&self) -> u64 {
        // A round robin can have too few cycles to share among shards.
        let Self { schedule, config, .. } = self;
        if config.round_robin { schedule.games_a_deal } else { schedule.games_a_cycle() }
    }
}

impl TryFrom<Unchecked> for MatchPlan {
    type Error = InvalidSetting;

    fn try_from(Unchecked { bots, config }: Unchecked) -> Result<Self, InvalidSetting> {
        Self::new(bots, config)
    }
}

/// The default number of games for each bot, which is lower if any bot may be slow.
fn usual_games(bots: &[Bot<House>], config: &Config) -> u64 {
    let is_quick = |bot| matches!(bot, &Bot::House(House::Euclid | House::Riemann | House::Random));
    match (config.sprt, bots.iter().all(is_quick)) {
        (Some(_), _) => 1_000_000,
        (None, true) => 2000,
        (None, false) => 200,
    }
}
