//! Receiving an entrant's upload.

use std::future::poll_fn;
use std::io::{self, Read, Seek, Write};
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{Path, State};
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderMap, StatusCode};
use axum::{Extension, Json};
use maze_league::{Commands, MAX_UPLOAD_BYTES};
use serde::Serialize;
use ts_rs::TS;

use super::site::{Shared, Site};
use crate::connections::Priority;
use crate::error::{ApiError, Result};

/// The longest silence within an upload.
const SILENCE: Duration = Duration::from_secs(30);

/// How long the rest of a refused upload is read and dropped.
const LINGER: Duration = Duration::from_secs(1);

/// An upload that has entered.
#[derive(Serialize, TS)]
#[ts(rename = "AcceptedUpload")]
pub(crate) struct Accepted {
    version: u32,
    #[serde(flatten)]
    commands: Commands,
}

/// An entrant's one upload under way, until it is dropped.
struct Uploading(Arc<Site>, i64);

impl Drop for Uploading {
    fn drop(&mut self) {
        if let Ok(mut uploading) = self.0.uploading.lock() {
            uploading.remove(&self.1);
        }
    }
}

/// Answers once the upload has been built, tried and stored, or refused.
pub(super) async fn upload(
    State(site): Shared,
    Path(file_name): Path<String>,
    Extension(priority): Extension<Priority>,
    headers: HeaderMap,
    mut body: Body,
) -> Result<Json<Accepted>> {
    let accepted = accept(site, file_name, &priority, &headers, &mut body).await;
    // A proxy that is cut off while it sends would report its own error in place of ours.
    tokio::spawn(tokio::time::timeout(LINGER, async move {
        while let Ok(Some(_)) = next_bytes(&mut body).await {}
    }));
    accepted.map(Json)
}

async fn next_bytes(body: &mut Body) -> Result<Option<Bytes>> {
    let frame = poll_fn(|context| Pin::new(&mut *body).poll_frame(context));
    let frame = tokio::time::timeout(SILENCE, frame).await;
    let frame = frame.map_err(|_| ApiError::invalid("the upload stalled"))?.transpose();
    Ok(frame.map_err(ApiError::invalid)?.map(|frame| frame.into_data().unwrap_or_default()))
}

async fn accept(
    site: Arc<Site>,
    file_name: String,
    priority: &Priority,
    headers: &HeaderMap,
    body: &mut Body,
) -> Result<Accepted> {
    let entrant = site.authenticate(headers)?;
    if headers.get(CONTENT_TYPE).is_some_and(|it| it.as_bytes().starts_with(b"multipart/")) {
        return Err(ApiError::invalid("send the file itself and not a form, as `curl -T` does"));
    }
    if !site.uploading.lock().map_err(ApiError::internal)?.insert(entrant.id) {
        let advice = "your last upload is still being built; wait for its answer";
        return Err(ApiError(StatusCode::TOO_MANY_REQUESTS, advice.to_owned()));
    }
    let uploading = Uploading(Arc::clone(&site), entrant.id);
    priority.protect();

    // It waits for its build in a nameless file, so a queue of uploads takes no memory.
    let folder = site.league.folder.clone();
    let unwritable =
        move |cause: io::Error| maze_league::Error::File { path: folder.clone(), cause };
    let refuse = |cause| site.league.explain(unwritable(cause));
    let mut copy = tempfile::tempfile_in(&site.league.folder).map_err(refuse)?;
    let mut length = 0;
    loop {
        if length + body.size_hint().lower() > MAX_UPLOAD_BYTES as u64 {
            let limit = format!("an upload is at most {} MB", MAX_UPLOAD_BYTES >> 20);
            return Err(ApiError(StatusCode::PAYLOAD_TOO_LARGE, limit));
        }
        let Some(bytes) = next_bytes(body).await? else { break };
        length += bytes.len() as u64;
        copy.write_all(&bytes).map_err(refuse)?;
    }

    let arrival = site.league.with(|league| league.receive(&entrant, &file_name))?;
    let building = site.builds.enter().await?;
    let entered = site.league.queued(&site.uploads, move |league| {
        let (_uploading, mut content) = (uploading, Vec::new());
        copy.rewind().and_then(|()| copy.read_to_end(&mut content)).map_err(unwritable)?;
        league.upload(arrival, &content, || drop(building))
    });
    let entered = entered.await?;
    *site.home.lock().await = None;
    Ok(Accepted { version: entered.number, commands: entered.commands })
}
