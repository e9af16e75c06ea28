//! Any finished game of a league, shown by the routes that show a record file.
//!
//! Game `N` is the document `N`, and has no bot's output in it.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes, to_bytes};
use axum::extract::{Request, State};
use axum::http::{Method, Uri};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use tokio::sync::OnceCell;

use super::api::missing;
use super::queue::{Connections, Queue};
use super::recent::Recent;
use crate::api;
use crate::app::{App, Options};
use crate::error::{ApiError, Result};
use crate::files::Document;

/// How many games stay open, since a replay asks for one frame after another.
const OPEN_GAMES: usize = 16;
/// How many searches keep their responses for later viewers.
const KEPT_SEARCHES: usize = 32;

const FRAME_TIMEOUT: Duration = Duration::from_secs(10);
/// Each member of a class may open a different game at once.
const SEARCH_TIMEOUT: Duration = Duration::from_secs(300);

/// The parts of the paths that search, and so may take seconds.
const SEARCHES: [&str; 3] = ["analysis", "hint", "rivals"];

struct Replays {
    frames: Queue,
    searches: Queue,
    responses: Recent<Uri, Arc<OnceCell<Response<Bytes>>>>,
}

pub(super) fn routes(league: Arc<Connections>) -> Router {
    let (mut app, open) = (App::new(Options::default()), Recent::new(OPEN_GAMES));
    app.find_document = Some(Box::new(move |id| open.get_or_insert(id, || read_game(&league, id))));
    let admit = axum::middleware::from_fn_with_state(Arc::new(Replays::new()), admit);
    api::routes().with_state(Arc::new(app)).route_layer(admit)
}

fn read_game(league: &Connections, id: usize) -> Result<Arc<Document>> {
    let record = league.with(|league| league.record(id as i64, None))?;
    let mut file = tempfile::tempfile().map_err(ApiError::internal)?;
    let record = record.ok_or_else(|| missing("game"))?;
    file.write_all(record.as_bytes()).map_err(ApiError::internal)?;
    Document::read(format!("Game {id}"), file).map(Arc::new).map_err(ApiError::internal)
}

impl Replays {
    fn new() -> Self {
        Self {
            frames: Queue::new(2, FRAME_TIMEOUT),
            searches: Queue::new(1, SEARCH_TIMEOUT),
            responses: Recent::new(KEPT_SEARCHES),
        }
    }

    /// Awaits `search` unless another request for `uri` has its response, or is waiting for it.
    /// A finished game never changes. A failure is not kept.
    async fn search_once(
        &self,
        uri: Uri,
        search: impl Future<Output = Result<Response>>,
    ) -> Result<Response> {
        let kept = self.responses.get_or_insert(uri, || Ok(Arc::default()))?;
        let response = kept.get_or_try_init(async || {
            let (head, body) = search.await.into_response().into_parts();
            let body = to_bytes(body, usize::MAX).await.map_err(ApiError::internal)?;
            if !head.status.is_success() {
                return Err(ApiError(head.status, String::from_utf8_lossy(&body).into_owned()));
            }
            Ok(Response::from_parts(head, body))
        });
        Ok(response.await?.clone().map(Body::from))
    }
}

/// Lets through only what reads a finished game, so that a stranger can start and store nothing.
async fn admit(
    State(replays): State<Arc<Replays>>,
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
    let shared = (is_search && request.method() == Method::GET).then(|| request.uri().clone());
    let respond = async {
        let permit = if is_search { &replays.searches } else { &replays.frames }.enter().await?;
        let work = async move {
            let _permit = permit;
            next.run(request).await
        };
        // An analysis ends when its request is dropped. Other work goes on, and must keep its place.
        if is_analysis {
            return Ok(work.await);
        }
        tokio::spawn(work).await.map_err(ApiError::internal)
    };
    match shared {
        Some(uri) => replays.search_once(uri, respond).await,
        None => respond.await,
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};

    use super::*;

    #[test]
    fn thirty_viewers_of_a_game_cost_one_search_and_a_failure_is_not_kept() {
        let (replays, searches) = (Arc::new(Replays::new()), Arc::new(AtomicU32::new(0)));
        let view = |game: usize| {
            let (replays, searches) = (Arc::clone(&replays), Arc::clone(&searches));
            let search = async move {
                let earlier = searches.fetch_add(1, Ordering::Relaxed);
                tokio::task::yield_now().await;
                if earlier == 0 { Err(missing("game")) } else { Ok(().into_response()) }
            };
            let uri = format!("/{game}").parse().unwrap();
            tokio::spawn(async move { replays.search_once(uri, search).await.is_ok() })
        };
        tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(async {
            assert!(!view(0).await.unwrap());
            for viewer in [0; 30].map(view) {
                assert!(viewer.await.unwrap());
            }
            assert_eq!(searches.load(Ordering::Relaxed), 2);
            for game in (1..=KEPT_SEARCHES).chain([1, 0]) {
                view(game).await.unwrap();
            }
            assert_eq!(searches.load(Ordering::Relaxed), 3 + KEPT_SEARCHES as u32);
        });
    }
}
