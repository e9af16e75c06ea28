//! The server's state: its games, runs and files.

use std::sync::{Arc, Mutex};

use maze_arena::batch::{Seconds, labels};
use maze_arena::bot::Bot;
use maze_arena::mouse::batch::Config;
use maze_labyrinth::{Game, House, Referee};
use maze_mouse::contest::{Contest, Robot};
use serde_json::json;

use crate::error::{ApiError, Result};
use crate::files::Document;
use crate::labyrinth::{Feed, GameSettings, HUMAN, LocalGame, Recorder};
use crate::mouse::{BotRun, Drafts, HumanRun, Workbench};
use crate::registry::Registry;

/// How many games of each kind, played on the page, are kept.
const MAX_GAMES: usize = 32;
/// The limit on bot runs is low, since each may hold a paused process.
const MAX_BOT_RUNS: usize = 8;
const MAX_BROADCASTS: usize = 256;
const MAX_UPLOADS: usize = 64;

/// What a [`Server`](crate::Server) offers. The page can start no other command, and read no other
/// file than those that its user uploads.
#[derive(Default)]
pub struct Options {
    /// The port on 127.0.0.1, or 0 for any that is free.
    pub port: u16,
    /// Files to show.
    pub documents: Vec<Document>,
    /// Labyrinth opponents to offer besides the house players. The workbench offers the commands
    /// among them too.
    pub bots: Vec<Bot<House>>,
    /// How long a command may take over one call or move, if not its game's default.
    pub timeout: Option<Seconds>,
    /// The other limits on a maze run. Their `timeout` applies if the field above is `None`.
    pub run_limits: Config,
    /// Rules for the workbench to offer besides the presets.
    pub contest: Option<Contest>,
    /// A robot that replaces the robot of every contest in the workbench.
    pub robot: Option<Robot>,
    /// Records each finished Labyrinth game.
    pub recorder: Option<Recorder>,
}

pub(crate) struct App {
    pub(crate) bots: Vec<Bot<House>>,
    /// A unique name for each of `bots`, distinct from the human's too.
    pub(crate) labels: Vec<String>,
    pub(crate) explorers: Vec<Bot<maze_mouse::House>>,
    pub(crate) contests: Vec<Contest>,
    pub(crate) games: Registry<LocalGame>,
    pub(crate) broadcasts: Registry<Feed>,
    pub(crate) runs: Registry<Mutex<HumanRun>>,
    pub(crate) workbenches: Registry<Mutex<Workbench>>,
    pub(crate) drafts: Drafts,
    pub(crate) bot_runs: Registry<BotRun>,
    pub(crate) documents: Registry<Document>,
    /// If set, this document is served for every document number.
    pub(crate) only_document: Option<Arc<Document>>,
    timeout: Option<Seconds>,
    pub(crate) run_limits: Config,
    recorder: Option<Recorder>,
}

impl App {
    pub(crate) fn new(options: Options) -> Self {
        let mut bots: Vec<Bot<_>> = Vec::new();
        for bot in options.bots.into_iter().chain(House::ALL.into_iter().rev().map(Bot::House)) {
            if !bots.iter().any(|known| json!(known) == json!(bot)) {
                bots.push(bot);
            }
        }
        let commands = bots.iter().filter_map(|bot| match bot {
            Bot::Command(command) => Some(Bot::Command(command.clone())),
            _ => None,
        });
        let house = maze_mouse::House::ALL.iter().rev().copied().map(Bot::House);
        let explorers = commands.chain(house).collect();
        // Bots on a serial port cannot play Labyrinth, so do not offer them as opponents.
        bots.retain(|bot| !matches!(bot, Bot::Command(command) if command.port().is_some()));
        let names: Vec<_> =
            [HUMAN.to_owned()].into_iter().chain(bots.iter().map(Bot::to_string)).collect();
        let others = Contest::presets().filter(|&preset| Some(preset) != options.contest);
        let contests =
            options.contest.into_iter().chain(others).map(|it| it.with_robot(options.robot));
        Self {
            explorers,
            contests: contests.collect(),
            labels: labels(&names).split_off(1),
            bots,
            games: Registry::new(MAX_GAMES),
            broadcasts: Registry::new(MAX_BROADCASTS),
            runs: Registry::new(MAX_GAMES),
            workbenches: Registry::new(MAX_GAMES),
            drafts: Drafts::default(),
            bot_runs: Registry::new(MAX_BOT_RUNS),
            documents: Registry::with_permanent(options.documents, MAX_UPLOADS),
            only_document: None,
            timeout: options.timeout,
            run_limits: Config {
                timeout: options.timeout.unwrap_or(options.run_limits.timeout),
                ..options.run_limits
            },
            recorder: options.recorder,
        }
    }

    pub(crate) fn document(&self, id: usize) -> Result<Arc<Document>> {
        let found = self.only_document.clone().or_else(|| self.documents.get(id));
        found.ok_or_else(|| ApiError::not_found("file"))
    }

    /// Starts `game` among `bots`, in which `None` is the human, and returns its number.
    pub(crate) fn start_game(
        &self,
        game: Game,
        bots: Vec<Option<Bot<House>>>,
        seed: u64,
    ) -> Result<usize> {
        let label = |bot: &Bot<_>| {
            let offered = self.bots.iter().position(|offered| json!(offered) == json!(bot));
            offered.map_or_else(|| bot.to_string(), |index| self.labels[index].clone())
        };
        let names = bots.iter().map(|bot| bot.as_ref().map_or(HUMAN.to_owned(), label));
        let names = labels(&names.collect::<Vec<_>>());
        let timeout = self.timeout.map_or(Referee::TIMEOUT, Into::into);
        let settings = GameSettings { bots, names, seed, timeout, recorder: self.recorder.clone() };
        Ok(self.games.add(LocalGame::open(game, settings)?))
    }
}
