//! The league's requests. `page/js/league/api.js` is their other end.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use axum::http::header::{AUTHORIZATION, CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use axum::routing::{get, post, put};
use axum::{Json, Router};
use maze_league::{Game, Leaderboard, Output, Profile, RatingHistory, Selection};
use serde::Serialize;
use ts_rs::TS;

use super::queue::Connections;
use super::site::{Shared, Site};
use super::upload::upload;
use crate::error::{ApiError, Result};

/// How long one reading of the leaderboard serves everyone.
const HOME_LIFETIME: Duration = Duration::from_millis(250);

/// The front page.
#[derive(Serialize, TS)]
#[ts(rename = "LeagueHome")]
pub(crate) struct Home {
    #[serde(flatten)]
    leaderboard: Leaderboard,
    history: Vec<RatingHistory>,
}

/// What only the holder of a token may see.
#[derive(Serialize, TS)]
#[ts(rename = "LeagueOwner")]
pub(crate) struct Owner {
    id: i64,
    name: String,
    languages: Vec<&'static str>,
    outputs: Vec<Output>,
}

pub(super) fn routes(league: Arc<Connections>) -> Router {
    Router::new()
        .route("/", get(home))
        .route("/entrants/{id}", get(profile))
        .route("/entrants/{id}/games", get(games))
        .route("/games/{id}", get(record))
        .route("/me", get(owner))
        .route("/me/token", post(replace_token))
        .route("/me/versions/{number}", get(code))
        .route("/me/uploads/{file_name}", put(upload).post(upload))
        .with_state(Arc::new(Site::new(league)))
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
                let leaderboard = league.leaderboard()?;
                let history = league.leaders_history(&leaderboard)?;
                Ok(serde_json::to_vec(&Home { leaderboard, history })?)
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

async fn owner(State(site): Shared, headers: HeaderMap) -> Result<Json<Owner>> {
    let entrant = site.authenticate(&headers)?;
    let read = site.league.queued(&site.owner_reads, move |league| {
        let (outputs, languages) = (league.outputs(&entrant)?, maze_league::languages());
        Ok(Owner { id: entrant.id, name: entrant.name, languages, outputs })
    });
    read.await.map(Json)
}

async fn replace_token(State(site): Shared, headers: HeaderMap) -> Result<Json<String>> {
    let entrant = site.authenticate(&headers)?;
    site.league.queued(&site.owner_reads, move |it| it.replace_token(&entrant)).await.map(Json)
}

async fn code(
    State(site): Shared,
    Path(number): Path<u32>,
    headers: HeaderMap,
) -> Result<impl IntoResponse> {
    let entrant = site.authenticate(&headers)?;
    let found = site.league.queued(&site.owner_reads, move |it| it.code(&entrant, number));
    let (file_name, content) = found.await?.ok_or_else(|| missing("upload"))?;
    Ok(attachment(&file_name, content))
}

/// A file that a browser saves, and never shows or runs.
fn attachment(name: &str, content: Vec<u8>) -> impl IntoResponse + use<> {
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric() && !".-".contains(c), "_");
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(CONTENT_DISPOSITION, disposition)], content)
}
