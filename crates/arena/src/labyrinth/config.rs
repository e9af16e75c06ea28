//! The settings of a match, as the command line, Python and a record's header all give them.
#![allow(missing_docs, reason = "clap would show a struct's as the command's summary")]

use maze_labyrinth::{Deal, DealError, Referee, Round, Size};
use serde::{Deserialize, Serialize};

use crate::batch::{InvalidSetting, Seconds};
use crate::bot::{BotCommand, Clock, TimeControl};
use crate::stats::Sprt;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, clap::Args)]
#[serde(default)]
pub struct Config {
    /// How many games, rounded up to whole deals (default: 2000 for each bot; 200 with a slow bot;
    /// with --sprt, up to a million)
    #[arg(long, value_name = "G")]
    pub games: Option<u64>,
    /// Decides every deal, and the choices of house players.
    #[arg(skip)]
    pub seed: u64,
    #[command(flatten)]
    #[serde(flatten)]
    pub deal: DealConfig,
    /// Players in each game; with more bots than seats, they take turns (default: all the bots)
    #[arg(long, value_name = "N")]
    pub seats: Option<usize>,
    /// How long a bot may take over one call
    #[arg(long, value_name = "SECONDS", default_value_t = Config::default().timeout)]
    pub timeout: Seconds,
    /// Seconds for each bot in a game, and seconds added after each of its turns (default: no limit)
    #[arg(long, value_name = "BASE+INCREMENT")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<TimeControl>,
    /// The most rounds in a game, up to 1000
    #[arg(long, value_name = "N", default_value_t = Round::LAST)]
    pub rounds: u32,
    #[command(flatten)]
    pub sprt: Option<Sprt>,
    /// The version of the schedule: 1 never shuffles the bots. A new match has the latest.
    #[arg(skip)]
    pub schedule: Option<u64>,
    /// Whether it is a league's final: every two bots meet equally often, and no bot's failures end it.
    #[arg(skip)]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub round_robin: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, clap::Args)]
#[serde(default)]
pub struct DealConfig {
    /// The board's rows and columns, each up to 64
    #[arg(long, default_value_t = DealConfig::default().size)]
    pub size: Size,
    /// Goals beyond each player's first; 7 tells bots apart far better than 0
    #[arg(long, value_name = "EXTRA", default_value_t = DealConfig::default().goals)]
    pub goals: usize,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            games: None,
            seed: 0,
            deal: DealConfig::default(),
            seats: None,
            timeout: Seconds(Referee::TIMEOUT.as_secs_f64()),
            time: None,
            rounds: Round::LAST,
            sprt: None,
            schedule: None,
            round_robin: false,
        }
    }
}

impl Config {
    /// Puts the limits on time and rounds in the environment of `command`.
    pub fn tell_limits(&self, command: &mut BotCommand) {
        command.environment = self.clock().environment().into();
        command.environment.push(("MAZE_ROUNDS", self.rounds.to_string()));
    }

    pub(crate) fn clock(&self) -> Clock {
        Clock { timeout: self.timeout.into(), time: self.time }
    }
}

impl Default for DealConfig {
    fn default() -> Self {
        Self { size: Size::STANDARD, goals: 0 }
    }
}

impl DealConfig {
    /// The [`Deal`] for this size, these goals and `players` players. An error names the setting.
    pub fn for_players(self, players: usize) -> Result<Deal, InvalidSetting> {
        Deal::new(self.size, players, self.goals).map_err(|cause| {
            let setting = if let DealError::TooManyGoals(_) = cause { "goals" } else { "size" };
            InvalidSetting::new(format_args!("`{setting}`: {cause}"))
        })
    }
}
