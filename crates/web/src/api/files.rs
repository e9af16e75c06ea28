//! Opening files, and listing what they hold.

use std::future::poll_fn;
use std::io::Write;
use std::pin::Pin;

use axum::Json;
use axum::body::{Body, HttpBody};
use axum::extract::{Path, Query, State};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use super::request::{Shared, blocking};
use crate::error::{ApiError, Result};
use crate::files::{
    Content, Document, GameFigures, MAX_COPY_BYTES, OpenError, Paging, RecordLosses, RunFigures,
};

#[derive(Serialize, TS)]
pub(super) struct Description {
    id: usize,
    name: String,
    #[ts(type = "'games' | 'runs' | 'state' | 'maze'")]
    kind: &'static str,
    entries: usize,
    warnings: Vec<String>,
}

impl Description {
    pub(super) fn new(id: usize, document: &Document) -> Self {
        let (kind, entries) = match &document.content {
            Content::Games(games) => ("games", games.listing.lines.len()),
            Content::Runs(runs) => ("runs", runs.listing.lines.len()),
            Content::State(_) => ("state", 1),
            Content::Maze(_) => ("maze", 1),
        };
        let (name, warnings) = (document.name.clone(), document.warnings());
        Self { id, name, kind, entries, warnings }
    }
}

#[derive(Deserialize)]
pub(super) struct Upload {
    /// The file's name, which is only displayed and never opened as a path.
    name: String,
}

/// Receives a file that the user picked, into an anonymous temporary file and not into memory.
pub(super) async fn upload(
    State(app): Shared,
    Query(Upload { name }): Query<Upload>,
    mut body: Body,
) -> Result<Json<Description>> {
    let write_error =
        |cause| ApiError::internal(format!("{name}: {cause}; give its path to maze web"));
    let mut copy = tempfile::tempfile().map_err(write_error)?;
    let mut length = 0;
    while let Some(frame) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {
        let bytes = frame.map_err(ApiError::invalid)?.into_data().unwrap_or_default();
        length += bytes.len() as u64;
        if length + body.size_hint().lower() > MAX_COPY_BYTES {
            return Err(ApiError::invalid(OpenError::too_long(&name)));
        }
        copy.write_all(&bytes).map_err(write_error)?;
    }
    blocking(move || {
        let id = app.documents.add(Document::read(name, copy).map_err(ApiError::invalid)?);
        Ok(Description::new(id, &*app.document(id)?))
    })
    .await
}

pub(super) async fn describe(
    State(app): Shared,
    Path(id): Path<usize>,
) -> Result<Json<Description>> {
    Ok(Json(Description::new(id, &*app.document(id)?)))
}

pub(super) async fn figures(State(app): Shared, Path(id): Path<usize>) -> Result<Json<Value>> {
    blocking(move || match &app.document(id)?.content {
        Content::Games(games) => Ok(json!(GameFigures::new(&games.summary))),
        Content::Runs(runs) => Ok(json!(RunFigures::new(runs))),
        Content::State(_) | Content::Maze(_) => Err(ApiError::not_found("record")),
    })
    .await
}

pub(super) async fn losses(
    State(app): Shared,
    Path(id): Path<usize>,
) -> Result<Json<RecordLosses>> {
    blocking(move || match &app.document(id)?.content {
        Content::Games(games) => games.analyse_more(),
        _ => Err(ApiError::not_found("record")),
    })
    .await
}

pub(super) async fn rows(
    State(app): Shared,
    Path(id): Path<usize>,
    Query(paging): Query<Paging>,
) -> Result<Json<Value>> {
    blocking(move || match &app.document(id)?.content {
        Content::Games(games) => Ok(json!(games.rows(&paging))),
        Content::Runs(runs) => Ok(json!(runs.rows(&paging))),
        Content::State(_) | Content::Maze(_) => Err(ApiError::not_found("record")),
    })
    .await
}
