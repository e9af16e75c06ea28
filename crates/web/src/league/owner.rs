//! The requests that need an entrant's token, besides its uploads.

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::HeaderMap;
use axum::response::IntoResponse;
use maze_league::{Admission, LoggedUpload, Output};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::api::{attachment, missing};
use super::site::Shared;
use crate::error::Result;

/// What only the holder of a token may see.
#[derive(Serialize, TS)]
#[ts(rename = "LeagueOwner")]
pub(crate) struct Owner {
    id: i64,
    /// What the organiser calls it.
    name: String,
    public_name: String,
    languages: Vec<&'static str>,
    outputs: Vec<Output>,
}

/// Whether an entrant may upload, and its log.
#[derive(Serialize, TS)]
#[ts(rename = "LeagueUploads")]
pub(crate) struct Uploads {
    admission: Admission,
    /// Latest first.
    uploads: Vec<LoggedUpload>,
    /// How many the whole log has.
    count: usize,
}

#[derive(Deserialize)]
pub(super) struct Latest {
    latest: Option<usize>,
}

pub(super) async fn read(State(site): Shared, headers: HeaderMap) -> Result<Json<Owner>> {
    let entrant = site.authenticate(&headers)?;
    let read = site.league.queued(&site.owner_reads, move |league| {
        let (outputs, languages) = (league.outputs(&entrant)?, maze_league::languages());
        let public_name = league.public_name(&entrant)?;
        Ok(Owner { id: entrant.id, name: entrant.name, public_name, languages, outputs })
    });
    read.await.map(Json)
}

pub(super) async fn uploads(
    State(site): Shared,
    Query(Latest { latest }): Query<Latest>,
    headers: HeaderMap,
) -> Result<Json<Uploads>> {
    let entrant = site.authenticate(&headers)?;
    let read = site.league.queued(&site.owner_reads, move |league| {
        let mut uploads = league.upload_log(&entrant)?;
        let count = uploads.len();
        uploads.truncate(latest.unwrap_or(count));
        Ok(Uploads { admission: league.admission(Some(&entrant))?, uploads, count })
    });
    read.await.map(Json)
}

/// Sets the entrant's name, and returns it as stored.
pub(super) async fn set_name(
    State(site): Shared,
    headers: HeaderMap,
    name: String,
) -> Result<Json<String>> {
    let entrant = site.authenticate(&headers)?;
    let stored = site.league.queued(&site.owner_reads, move |league| {
        league.set_public_name(&entrant, &name)?;
        league.public_name(&entrant)
    });
    let stored = stored.await?;
    site.forget_home().await;
    Ok(Json(stored))
}

pub(super) async fn replace_token(State(site): Shared, headers: HeaderMap) -> Result<Json<String>> {
    let entrant = site.authenticate(&headers)?;
    site.league.queued(&site.owner_reads, move |it| it.replace_token(&entrant)).await.map(Json)
}

pub(super) async fn code(
    State(site): Shared,
    Path(number): Path<u32>,
    headers: HeaderMap,
) -> Result<impl IntoResponse> {
    let entrant = site.authenticate(&headers)?;
    let found = site.league.queued(&site.owner_reads, move |it| it.code(&entrant, number));
    let (file_name, content) = found.await?.ok_or_else(|| missing("upload"))?;
    Ok(attachment(&file_name, content))
}
