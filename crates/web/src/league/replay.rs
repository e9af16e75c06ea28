//! Any finished game of a league, shown by the routes that show a record file.
//!
//! Game `N` is the document `N`, and has no bot's output in it.

use std::collections::VecDeque;
use std::io::Write;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::Method;
use axum::middleware::Next;
use axum::response::Response;

use super::api::missing;
use super::queue::{Connections, Queue};
use crate::api;
use crate::app::{App, Options};
use crate::error::{ApiError, Result};
use crate::files::Document;

/// How many games stay open, since a replay asks for one frame after another.
const OPEN_GAMES: usize = 16;
const TIMEOUT: Duration = Duration::from_secs(10);

/// The parts of the paths that search, and so may take seconds.
const SEARCHES: [&str; 3] = ["analysis", "hint", "rivals"];

struct LeagueGames {
    league: Arc<Connections>,
    open: Mutex<VecDeque<(usize, Arc<Document>)>>,
}

struct Queues {
    frames: Queue,
    searches: Queue,
}

impl LeagueGames {
    fn document(&self, id: usize) -> Result<Arc<Document>> {
        let mut open = self.open.lock().map_err(ApiError::internal)?;
        if let Some((_, document)) = open.iter().find(|&&(game, _)| game == id) {
            return Ok(Arc::clone(document));
        }
        let record = self.league.with(|league| league.record(id as i64, None))?;
        let mut file = tempfile::tempfile().map_err(ApiError::internal)?;
        let record = record.ok_or_else(|| missing("game"))?;
        file.write_all(record.as_bytes()).map_err(ApiError::internal)?;
        let document = Document::read(format!("Game {id}"), file).map_err(ApiError::internal)?;
        open.truncate(OPEN_GAMES - 1);
        open.push_front((id, Arc::new(document)));
        Ok(Arc::clone(&open[0].1))
    }
}

pub(super) fn routes(league: Arc<Connections>) -> Router {
    let mut app = App::new(Options::default());
    let games = LeagueGames { league, open: Mutex::default() };
    app.find_document = Some(Box::new(move |id| games.document(id)));
    let queues = Queues { frames: Queue::new(2, TIMEOUT), searches: Queue::new(1, TIMEOUT) };
    let admit = axum::middleware::from_fn_with_state(Arc::new(queues), admit);
    api::routes().with_state(Arc::new(app)).route_layer(admit)
}

/// Lets through only what reads a finished game, so that a stranger can start and store nothing.
async fn admit(
    State(queues): State<Arc<Queues>>,
    request: Request,
    next: Next,
) -> Result<Response> {
    let parts: Vec<&str> = request.uri().path().split('/').skip(1).collect();
    let is_replay = match parts[..] {
        // The page asks for the lobby to learn that the server is back.
        ["lobby"] => true,
        ["labyrinth" | "mouse", source, ..] => source.starts_with("file-"),
        _ => false,
    };
    // Asking what another turn would have led to changes nothing.
    let is_reading = request.method() == Method::GET || parts.last() == Some(&"alternative");
    if !(is_replay && is_reading) {
        return Err(missing("page"));
    }
    let is_analysis = parts.last() == Some(&"analysis");
    let is_search = parts.iter().any(|part| SEARCHES.contains(part))
        || request.uri().query().is_some_and(|query| !query.is_empty());
    let permit = if is_search { &queues.searches } else { &queues.frames }.enter().await?;
    let work = async move {
        let _permit = permit;
        next.run(request).await
    };
    // An analysis ends when its request is dropped. Other work goes on, and must keep its place.
    if is_analysis {
        return Ok(work.await);
    }
    tokio::spawn(work).await.map_err(ApiError::internal)
}
