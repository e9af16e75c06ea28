//! The league's routes, and the requests that anyone may make. `page/js/league/api.js` is their other end.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::header::{AUTHORIZATION, CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use axum::routing::{get, post, put};
use axum::{Json, Router};
use maze_league::{Admission, Game, Leaderboard, Profile, RatingHistory, Selection};
use serde::Serialize;
use ts_rs::TS;

use super::briefing::{Briefing, starter};
use super::owner;
use super::site::{Shared, Site};
use super::upload::{restore, upload};
use crate::error::{ApiError, Result};

/// How long the cached front page is served before the league is read again.
const HOME_LIFETIME: Duration = Duration::from_millis(250);

/// The size limit for a name. It is small, since the body is read before the token is checked.
const MAX_NAME_BYTES: usize = 4 << 10;

/// The front page.
#[derive(Serialize, TS)]
#[ts(rename = "LeagueHome")]
pub(crate) struct Home {
    /// That of the final once it is published, and until then the term's.
    #[serde(flatten)]
    leaderboard: Leaderboard,
    /// The term's, once the final has taken its place.
    term: Option<Leaderboard>,
    history: Vec<RatingHistory>,
    admission: Admission,
    briefing: Briefing,
}

pub(super) fn routes(site: Arc<Site>) -> Router {
    Router::new()
        .route("/", get(home))
        .route("/entrants/{id}", get(profile))
        .route("/entrants/{id}/games", get(games))
        .route("/games/{id}", get(record))
        .route("/starter", get(starter_file))
        .route("/me", get(owner::read))
        .route("/me/name", put(owner::set_name).layer(DefaultBodyLimit::max(MAX_NAME_BYTES)))
        .route("/me/token", post(owner::replace_token))
        .route("/me/versions/{number}", get(owner::code).post(restore))
        .route("/me/uploads", get(owner::uploads))
        .route("/me/uploads/{file_name}", put(upload).post(upload))
        .with_state(site)
}

pub(super) fn missing(thing: &str) -> ApiError {
    ApiError(StatusCode::NOT_FOUND, format!("the league has no such {thing}"))
}

async fn home(State(site): Shared) -> Result<impl IntoResponse> {
    let mut home = site.home.lock().await;
    let json = match home.as_ref().filter(|(read, _)| read.elapsed() < HOME_LIFETIME) {
        Some((_, json)) => json.clone(),
        None => {
            let read = site.league.queued(&site.home_reads, |league| {
                let term = league.leaderboard()?;
                let history = league.leaders_history(&term)?;
                let (leaderboard, term) = match league.final_result()? {
                    Some(result) => (result, Some(term)),
                    None => (term, None),
                };
                let (admission, briefing) =
                    (league.admission(None)?, Briefing::new(&league.rules()?));
                Ok(serde_json::to_vec(&Home { leaderboard, term, history, admission, briefing })?)
            });
            let json = Bytes::from(read.await?);
            home.insert((Instant::now(), json)).1.clone()
        }
    };
    Ok(([(CONTENT_TYPE, "application/json")], json))
}

async fn profile(State(site): Shared, Path(id): Path<i64>) -> Result<Json<Profile>> {
    let found = site.league.queued(&site.public_reads, move |league| league.profile(id));
    found.await?.map(Json).ok_or_else(|| missing("entrant"))
}

async fn games(
    State(site): Shared,
    Path(id): Path<i64>,
    Query(selection): Query<Selection>,
) -> Result<Json<Vec<Game>>> {
    site.league
        .queued(&site.public_reads, move |league| league.games(id, selection))
        .await
        .map(Json)
}

async fn record(
    State(site): Shared,
    Path(id): Path<i64>,
    headers: HeaderMap,
) -> Result<impl IntoResponse> {
    let owner = headers.contains_key(AUTHORIZATION).then(|| site.authenticate(&headers));
    let owner = owner.transpose()?;
    let found = site.league.queued(&site.public_reads, move |it| it.record(id, owner.as_ref()));
    Ok(attachment(&format!("game-{id}.jsonl"), found.await?.ok_or_else(|| missing("game"))?.into()))
}

async fn starter_file(State(site): Shared) -> Result<impl IntoResponse> {
    let (_, name, text) = starter(&site.league.queued(&site.public_reads, |it| it.rules()).await?);
    Ok(attachment(name, text.into()))
}

/// A file that a browser saves, and never shows or runs.
pub(super) fn attachment(name: &str, content: Vec<u8>) -> impl IntoResponse + use<> {
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric() && !".-".contains(c), "_");
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(CONTENT_DISPOSITION, disposition)], content)
}
