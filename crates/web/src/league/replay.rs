//! Any finished game of a league, shown by the routes that show a record file.
//!
//! Game `N` is served as document `N`. It includes a bot's output only if the request bears that
//! entrant's token.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, to_bytes};
use axum::extract::{Request, State};
use axum::http::Method;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use hyper::service::Service;
use hyper_util::service::TowerToHyperService;
use tokio::sync::OnceCell;

use super::api::missing;
use super::queue::Queue;
use super::recent::Recent;
use super::site::{Site, token};
use crate::api::{self, Rivals, Source};
use crate::app::{App, Options};
use crate::error::{ApiError, Result};
use crate::files::Document;

/// How many games stay open, since a replay asks for one frame after another.
const OPEN_GAMES: usize = 16;
/// How many searches keep their responses for later viewers.
const KEPT_SEARCHES: usize = 32;

const FRAME_TIMEOUT: Duration = Duration::from_secs(10);
/// The wait allowed in the search queue. It is long, as a whole class may open games at once.
const SEARCH_TIMEOUT: Duration = Duration::from_secs(300);

/// The path segments of the requests that run a search, and so may take seconds.
const SEARCHES: [&str; 2] = ["analysis", "hint"];

/// Replay queues and caches. The caches are keyed by a game's record, not its id, since the record
/// depends on who asks, on the entrants' names, and on which final is published.
struct Replays {
    frames: Queue,
    searches: Queue,
    /// The routes that show each record.
    open: Recent<String, Router>,
    /// Cached search responses, keyed by URL and record.
    responses: Recent<String, Arc<OnceCell<Response<Bytes>>>>,
}

pub(super) fn routes(site: Arc<Site>) -> Router {
    Router::new()
        // The page asks for the lobby to learn that the server is back.
        .route("/lobby", get(Json(())))
        .fallback(replay)
        .with_state((site, Arc::new(Replays::new())))
}

fn open(id: usize, record: &str) -> Result<Router> {
    let mut file = tempfile::tempfile().map_err(ApiError::internal)?;
    file.write_all(record.as_bytes()).map_err(ApiError::internal)?;
    let document = Document::read(format!("Game {id}"), file).map_err(ApiError::internal)?;
    let mut app = App::new(Options::default());
    app.only_document = Some(Arc::new(document));
    Ok(api::routes().with_state(Arc::new(app)))
}

impl Replays {
    fn new() -> Self {
        Self {
            frames: Queue::new(2, FRAME_TIMEOUT),
            searches: Queue::new(1, SEARCH_TIMEOUT),
            open: Recent::new(OPEN_GAMES),
            responses: Recent::new(KEPT_SEARCHES),
        }
    }

    /// Runs `search` once for each `key`: concurrent and later requests share its response. A
    /// failure is not cached.
    async fn search_once(
        &self,
        key: String,
        search: impl Future<Output = Result<Response>>,
    ) -> Result<Response> {
        let kept = self.responses.get_or_insert(key, || Ok(Arc::default()))?;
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

/// Forwards only requests that read a finished game, so a stranger cannot start or store anything.
async fn replay(
    State((site, replays)): State<(Arc<Site>, Arc<Replays>)>,
    mut request: Request,
) -> Result<Response> {
    let (uri, is_get) = (request.uri().clone(), request.method() == Method::GET);
    let parts: Vec<&str> = uri.path().split('/').skip(1).collect();
    let ["labyrinth" | "mouse", source, ref rest @ ..] = parts[..] else {
        return Err(missing("page"));
    };
    // Asking what another turn would have led to changes nothing.
    let is_reading = is_get || rest.last() == Some(&"alternative");
    let (Ok(Source::File(id, _)), true) = (source.to_owned().try_into(), is_reading) else {
        return Err(missing("page"));
    };
    if rest == ["rivals"] {
        let rivals = site.league.queued(&replays.frames, move |it| it.rivals(id as i64)).await?;
        let runs = rivals.into_iter().map(|it| (it.name, Source::File(it.game as usize, 0)));
        return Ok(Json(Rivals::new(runs.collect())).into_response());
    }
    let is_analysis = rest == ["analysis"];
    let is_search = rest.iter().any(|part| SEARCHES.contains(part))
        || uri.query().is_some_and(|query| !query.is_empty());
    // Search results are shared, so searches use the public record. So does a wrong token.
    let token = if is_search { "" } else { token(request.headers()) }.to_owned();
    let record = site.league.queued(&replays.frames, move |league| {
        league.record(id as i64, league.authenticate(&token)?.as_ref())
    });
    let record = record.await?.ok_or_else(|| missing("game"))?;
    let shared = (is_search && is_get).then(|| format!("{uri} {record}"));
    // Clear this route's path parameters, or the inner router would take them for its own.
    request.extensions_mut().clear();
    let respond = async {
        let permit = if is_search { &replays.searches } else { &replays.frames }.enter().await?;
        let replays = Arc::clone(&replays);
        let work = async move {
            let _permit = permit;
            let find = move || replays.open.get_or_insert(record.clone(), || open(id, &record));
            let routes = tokio::task::spawn_blocking(find).await.map_err(ApiError::internal)??;
            TowerToHyperService::new(routes).call(request).await.map_err(ApiError::internal)
        };
        // An analysis stops with its request. Other work runs on, and must keep its permit.
        if is_analysis {
            return work.await;
        }
        tokio::spawn(work).await.map_err(ApiError::internal)?
    };
    match shared {
        Some(key) => replays.search_once(key, respond).await,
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
            tokio::spawn(async move { replays.search_once(game.to_string(), search).await.is_ok() })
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
