//! The local server.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::http::StatusCode;
use axum::response::Redirect;
use maze_arena::bot::Bot;
use maze_labyrinth::{Game, House};

use crate::api::{self, Source};
use crate::app::{App, Options};
use crate::guard::Hosts;
use crate::labyrinth::{Broadcast, History};
use crate::mouse::Drafts;
use crate::{connections, guard, page};

const NO_SECRET: &str = "this address lacks the secret, or maze has been restarted with a new one; \
    open the whole address that maze printed";

/// A running server, which serves until the process ends. Dropping it ends its games and their
/// bots.
pub struct Server {
    app: Arc<App>,
    /// The page's address, which ends in the secret.
    base: String,
}

/// Why a server, or a game on it, could not start.
#[derive(Debug, thiserror::Error)]
pub enum ServerError {
    /// The port is taken or not allowed.
    #[error("cannot serve the page on port {0}: {1}; choose another port, or leave it out")]
    Port(u16, io::Error),
    /// The players do not fit the game, or a command cannot be started.
    #[error("{0}")]
    Game(String),
}

impl Drop for Server {
    fn drop(&mut self) {
        self.app.games.clear();
        self.app.bot_runs.clear();
    }
}

impl Server {
    /// Starts to listen, on the loopback interface only. Each address holds a secret, without which
    /// every request is refused.
    pub fn start(options: Options) -> Result<Self, ServerError> {
        let port = options.port;
        Self::listen(options).map_err(|cause| ServerError::Port(port, cause))
    }

    fn listen(options: Options) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, options.port))?;
        let port = listener.local_addr()?.port();
        let mut app = App::new(options);
        app.drafts = Drafts::of_user();
        let app = Arc::new(app);
        let page = axum::Router::new()
            .nest("/api", api::routes().with_state(Arc::clone(&app)))
            .fallback(axum::routing::get(page::serve));
        // The secret is in the path, since a browser sends a cookie to every port of its host.
        let path = format!("/{:032x}/", rand::random::<u128>());
        let router = axum::Router::new()
            .nest_service(&path, page)
            .route(path.trim_end_matches('/'), axum::routing::get(Redirect::temporary(&path)))
            .fallback(async || (StatusCode::FORBIDDEN, NO_SECRET))
            .layer(axum::middleware::from_fn_with_state(
                Hosts::Loopback { port, url: None },
                guard::guard,
            ));
        connections::spawn(listener, router)?;
        Ok(Self { app, base: format!("http://127.0.0.1:{port}{path}") })
    }

    /// The address to open first: the only document, the list of several, or else the lobby.
    pub fn url(&self) -> String {
        self.address(match self.app.documents.all().len() {
            0 => "",
            1 => "files/1",
            _ => "watch",
        })
    }

    fn address(&self, view: &str) -> String {
        format!("{}#/{view}", self.base)
    }

    /// The address that shows each [broadcast](Self::broadcast), and waits for the first.
    pub fn live_url(&self) -> String {
        self.address("live")
    }

    /// Starts `game` with the human in its first seat and `opponents` in the rest, and returns its
    /// address. `seed` decides the random choices of house players.
    pub fn play(
        &self,
        game: Game,
        opponents: Vec<Bot<House>>,
        seed: u64,
    ) -> Result<String, ServerError> {
        let bots = [None].into_iter().chain(opponents.into_iter().map(Some)).collect();
        let id = self.app.start_game(game, bots, seed).map_err(|why| ServerError::Game(why.1))?;
        Ok(self.address(&format!("labyrinth/{}", Source::Game(id))))
    }

    /// Lists a game that is about to be refereed elsewhere, between players called `names`.
    ///
    /// # Panics
    /// Unless there is a name for each seat.
    pub fn broadcast(&self, names: Vec<String>, start: &Game) -> Broadcast {
        assert_eq!(names.len(), start.seats(), "each seat has a name");
        let (broadcast, feed) = Broadcast::new(History::new(names, None, start.clone()));
        self.app.broadcasts.add(feed);
        broadcast
    }
}
