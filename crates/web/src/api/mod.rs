//! The requests that the page makes. `page/js/api.js` is their other end.

mod files;
mod labyrinth;
mod lobby;
mod mouse;
mod request;
mod workbench;

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
pub(crate) use mouse::Rivals;
pub(crate) use request::Source;
#[cfg(test)]
pub(crate) use {
    labyrinth::NewGame,
    lobby::Lobby,
    mouse::MazeChoice,
    workbench::{Advance, NewBotRun},
};

use crate::app::App;

/// Ample for any request but an upload, which has its own limit.
const MAX_REQUEST_BYTES: usize = 64 << 10;

pub(crate) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/lobby", get(lobby::lobby))
        .route("/labyrinth", post(labyrinth::start))
        .route("/labyrinth/{source}", get(labyrinth::log))
        .route("/labyrinth/{source}/analysis", get(labyrinth::analysis))
        .route("/labyrinth/{source}/frames/{frame}/alternative", post(labyrinth::alternative))
        .route("/labyrinth/{source}/frames/{frame}/preview", get(labyrinth::preview))
        .route("/labyrinth/{source}/frames/{frame}/hint", get(labyrinth::hint))
        .route("/labyrinth/{source}/frames/{frame}", get(labyrinth::frame).post(labyrinth::turn))
        .route("/labyrinth/{source}/frames/{frame}/state", get(labyrinth::state))
        .route("/mouse", post(mouse::start))
        .route("/mouse/{source}", get(mouse::view))
        .route("/mouse/{source}/actions/{action}", post(mouse::press))
        .route("/mouse/{source}/replay", get(mouse::replay))
        .route("/mouse/{source}/rivals", get(mouse::rivals))
        .route("/mouse/{source}/advance", post(workbench::advance))
        .route("/mouse/{source}/reset", post(workbench::reset))
        .route("/mouse/{source}/stop", post(workbench::stop))
        .route("/workbenches", post(workbench::open))
        .route("/workbenches/{id}", get(workbench::view).post(workbench::edit))
        .route("/workbenches/{id}/file/{format}", get(workbench::file))
        .route("/workbenches/{id}/runs", post(workbench::start))
        .route("/files", post(files::upload))
        .route("/files/{id}", get(files::describe))
        .route("/files/{id}/figures", get(files::figures))
        .route("/files/{id}/losses", post(files::losses))
        .route("/files/{id}/rows", get(files::rows))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
}
