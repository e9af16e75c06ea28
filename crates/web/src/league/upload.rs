//! Receiving an entrant's upload.

use std::fs::File;
use std::future::poll_fn;
use std::io::{Read, Seek, Write};
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{Path, State};
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderMap, StatusCode};
use axum::{Extension, Json};
use maze_league::{Arrival, Commands, Entrant, Error, League, MAX_UPLOAD_BYTES};
use serde::Serialize;
use ts_rs::TS;

use super::site::{Shared, Site};
use crate::connections::Priority;
use crate::error::{ApiError, Result};

/// An upload fails if no data arrives for this long.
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

/// Marks an entrant as having an upload under way, until it is dropped.
struct Uploading(Arc<Site>, i64);

impl Uploading {
    fn begin(site: &Arc<Site>, entrant: &Entrant) -> Result<Self> {
        if !site.uploading.lock().map_err(ApiError::internal)?.insert(entrant.id) {
            let advice = "your last upload is still being built; wait for its answer";
            return Err(ApiError(StatusCode::TOO_MANY_REQUESTS, advice.to_owned()));
        }
        Ok(Self(Arc::clone(site), entrant.id))
    }

    /// Logs the upload's arrival with `receive`, and then builds, tries and stores what `content`
    /// gives. That goes on if the client leaves.
    async fn finish(
        self,
        receive: impl FnOnce(&League) -> Result<Arrival, Error> + Send + 'static,
        content: impl FnOnce(&League) -> Result<Vec<u8>, Error> + Send + 'static,
    ) -> Result<Json<Accepted>> {
        let work = async move {
            let site = Arc::clone(&self.0);
            let arrival = site.league.unqueued(receive).await?;
            let permits = async { Ok((site.builds.enter().await?, site.uploads.enter().await?)) };
            let permits: Result<_> = permits.await;
            let entered = site.league.unqueued(move |league| {
                let _uploading = self;
                match permits {
                    Ok((building, _trying)) => {
                        league.upload(arrival, &content(league)?, || drop(building)).map(Ok)
                    }
                    Err(busy) => {
                        arrival.refuse(&busy.1);
                        Ok(Err(busy))
                    }
                }
            });
            let entered = entered.await??;
            site.forget_home().await;
            Ok(Json(Accepted { version: entered.number, commands: entered.commands }))
        };
        tokio::spawn(work).await.map_err(ApiError::internal)?
    }
}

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
    let copied = async {
        let entrant = site.authenticate(&headers)?;
        let copied = copy(&site, &entrant, &priority, &headers, &mut body).await;
        if let Err(ApiError(_, reason)) = &copied {
            let (entrant, name, reason) = (entrant.clone(), file_name.clone(), reason.clone());
            let log = move |league: &League| league.log_refusal(&entrant, &name, &reason);
            // Report the refusal even if logging it fails.
            let _ = site.league.queued(&site.owner_reads, log).await;
        }
        copied.map(|copied| (entrant, copied))
    }
    .await;
    // Drain the body, or a proxy that is cut off would report its own error and not ours.
    tokio::spawn(tokio::time::timeout(LINGER, async move {
        while let Ok(Some(_)) = next_bytes(&mut body).await {}
    }));
    let (entrant, (uploading, mut file)) = copied?;
    let content = move |league: &League| {
        let mut content = Vec::new();
        let read = file.rewind().and_then(|()| file.read_to_end(&mut content));
        read.map(|_| content).map_err(|cause| Error::File { path: league.folder().into(), cause })
    };
    uploading.finish(move |league| league.receive(&entrant, &file_name), content).await
}

/// Resubmits the code of an earlier version, as if it were uploaded again.
pub(super) async fn restore(
    State(site): Shared,
    Path(number): Path<u32>,
    Extension(priority): Extension<Priority>,
    headers: HeaderMap,
) -> Result<Json<Accepted>> {
    let entrant = site.authenticate(&headers)?;
    let (uploading, owner) = (Uploading::begin(&site, &entrant)?, entrant.clone());
    priority.protect();
    // The code is read again for its build, so that it takes no memory in the queue.
    let receive = move |league: &League| Ok(league.receive_earlier(&entrant, number)?.0);
    let content = move |league: &League| Ok(league.code(&owner, number)?.unwrap_or_default().1);
    uploading.finish(receive, content).await
}

async fn next_bytes(body: &mut Body) -> Result<Option<Bytes>> {
    let frame = poll_fn(|context| Pin::new(&mut *body).poll_frame(context));
    let frame = tokio::time::timeout(SILENCE, frame).await;
    let frame = frame.map_err(|_| ApiError::invalid("the upload stalled"))?.transpose();
    let frame = frame.map_err(|_| ApiError::invalid("the upload broke off before its end"))?;
    Ok(frame.map(|frame| frame.into_data().unwrap_or_default()))
}

/// Reads `body` into a nameless file, so that a queue of uploads takes no memory.
async fn copy(
    site: &Arc<Site>,
    entrant: &Entrant,
    priority: &Priority,
    headers: &HeaderMap,
    body: &mut Body,
) -> Result<(Uploading, File)> {
    if headers.get(CONTENT_TYPE).is_some_and(|it| it.as_bytes().starts_with(b"multipart/")) {
        return Err(ApiError::invalid("send the file itself and not a form, as `curl -T` does"));
    }
    let uploading = Uploading::begin(site, entrant)?;
    priority.protect();
    let folder = &site.league.folder;
    let refuse = |cause| site.league.explain(Error::File { path: folder.clone(), cause });
    let (mut file, mut length) = (tempfile::tempfile_in(folder).map_err(refuse)?, 0);
    loop {
        if length + body.size_hint().lower() > MAX_UPLOAD_BYTES as u64 {
            let limit = format!("an upload is at most {} MB", MAX_UPLOAD_BYTES >> 20);
            return Err(ApiError(StatusCode::PAYLOAD_TOO_LARGE, limit));
        }
        let Some(bytes) = next_bytes(body).await? else { return Ok((uploading, file)) };
        length += bytes.len() as u64;
        file.write_all(&bytes).map_err(refuse)?;
    }
}
