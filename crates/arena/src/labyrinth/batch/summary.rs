//! The figures of a match, as `--json` prints them. Every interval is a 95% one, over deals.

use std::collections::BTreeMap;

use maze_labyrinth::{FaultKind, Method};
use serde::Serialize;

use crate::batch::Standing;
use crate::labyrinth::config::Config;
use crate::stats::SprtStatus;

/// The figures of a match.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    /// How many games were played.
    pub games: u64,
    /// How many `take-turn` calls were made, passes included.
    pub turns: u64,
    /// How many games were ended by the limit on rounds.
    pub round_limit_games: u64,
    /// Caveats about the figures, and the reasons why any are missing.
    pub warnings: Vec<String>,
    /// With two bots, which is stronger, as a sentence.
    pub verdict: Option<String>,
    /// The bots, in the order given.
    pub bots: Vec<BotSummary>,
    /// With two bots, the first one's lead in Elo. Infinite (in JSON, null) after a clean sweep.
    pub elo: Option<f64>,
    /// Its interval.
    pub elo_interval: Option<[f64; 2]>,
    /// The sequential test, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprt: Option<SprtStatus>,
    /// The seed; none for games played one by one.
    pub seed: Option<u64>,
    /// The match's settings; none for games played one by one.
    pub settings: Option<Config>,
}

/// The figures of one bot.
#[derive(Clone, Debug, PartialEq, Serialize, derive_more::Deref)]
pub struct BotSummary {
    /// Its rank and rating. Its score is the share of its games that it won.
    #[deref]
    #[serde(flatten)]
    pub standing: Standing,
    /// How often it was ejected for each reason.
    pub ejections: BTreeMap<FaultKind, u64>,
    /// The first ejection for each reason.
    pub first_ejections: Vec<EjectionExample>,
    /// How long its calls took, unless it is a house player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub calls: Option<CallSummary>,
    /// With more than two bots: for each, this one's share of the points between the two.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub head_to_head: Option<Vec<Option<f64>>>,
}

/// An ejection, and how to see it again.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EjectionExample {
    /// The game's index.
    pub index: u64,
    /// The call in which the bot failed.
    pub method: Method,
    /// The kind of failure.
    pub reason: FaultKind,
    /// What happened.
    pub detail: String,
    /// The command that plays the game again.
    pub repeat: Option<String>,
}

/// How long a bot took over its calls.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct CallSummary {
    /// How many calls it got.
    pub count: u64,
    /// The mean, in milliseconds, without the first call of each process.
    pub mean_ms: f64,
    /// The longest call, in milliseconds, also without the first of each process.
    pub worst_ms: f64,
    /// The mean of a process's first call, which includes its start-up.
    pub start_up_ms: Option<f64>,
}

/// One game, as a row of a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GameRow {
    /// Its index in its match, its number on its server, or else its position, from 0.
    pub index: u64,
    /// Which deal it is, from 0.
    pub deal: u64,
    /// How many `take-turn` calls were made.
    pub turns: u32,
    /// The players, by seat: their labels in a match, and else the names that were recorded.
    pub players: Vec<String>,
    /// Those who won.
    pub winners: Vec<String>,
    /// Those who were ejected, earliest first.
    pub ejected: Vec<String>,
    /// The kind of each one's failure.
    pub reasons: Vec<FaultKind>,
    /// What happened to each.
    pub details: Vec<String>,
}
