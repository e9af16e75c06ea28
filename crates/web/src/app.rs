//! The server's state: its games, runs and files.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use maze_arena::bot::Bot;
use maze_labyrinth::{Game, House, Referee};
use serde_json::json;

use crate::error::{ApiError, Result};
use crate::files::Document;
use crate::labyrinth::{Feed, GameSettings, LocalGame, Recorder};
use crate::league::LeagueGames;
use crate::mouse::HumanRun;
use crate::registry::Registry;

/// How many games of each kind, played on the page, are kept.
const MAX_GAMES: usize = 32;
const MAX_BROADCASTS: usize = 256;
const MAX_UPLOADS: usize = 64;

/// What a [`Server`](crate::Server) offers. The page can start no other command, and read no other
/// file than those that its user uploads.
pub struct Options {
    /// The port on 127.0.0.1, or 0 for any that is free.
    pub port: u16,
    /// Files to show.
    pub documents: Vec<Document>,
    /// Labyrinth opponents to offer besides the house players.
    pub bots: Vec<Bot<House>>,
    /// How long a command may take over one call.
    pub timeout: Duration,
    /// Where finished Labyrinth games go.
    pub recorder: Option<Recorder>,
}

impl Default for Options {
    fn default() -> Self {
        let timeout = Referee::TIMEOUT;
        Self { port: 0, documents: Vec::new(), bots: Vec::new(), timeout, recorder: None }
    }
}

pub(crate) struct App {
    pub(crate) bots: Vec<Bot<House>>,
    pub(crate) games: Registry<LocalGame>,
    pub(crate) broadcasts: Registry<Feed>,
    pub(crate) runs: Registry<Mutex<HumanRun>>,
    pub(crate) documents: Registry<Document>,
    /// Where the documents come from instead, on a league's server.
    pub(crate) league_games: Option<LeagueGames>,
    timeout: Duration,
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
        Self {
            bots,
            games: Registry::new(MAX_GAMES),
            broadcasts: Registry::new(MAX_BROADCASTS),
            runs: Registry::new(MAX_GAMES),
            documents: Registry::with_permanent(options.documents, MAX_UPLOADS),
            league_games: None,
            timeout: options.timeout,
            recorder: options.recorder,
        }
    }

    pub(crate) fn document(&self, id: usize) -> Result<Arc<Document>> {
        if let Some(games) = &self.league_games {
            return games.document(id);
        }
        self.documents.get(id).ok_or_else(|| ApiError::not_found("file"))
    }

    /// Starts `game` among `bots`, where none is the human, and returns its number.
    pub(crate) fn start_game(
        &self,
        game: Game,
        bots: Vec<Option<Bot<House>>>,
        seed: u64,
    ) -> Result<usize> {
        let settings =
            GameSettings { bots, seed, timeout: self.timeout, recorder: self.recorder.clone() };
        Ok(self.games.add(LocalGame::open(game, settings)?))
    }
}
