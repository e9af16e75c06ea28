//! Helpers that all the request handlers share.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use derive_more::Display;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::app::App;
use crate::error::{ApiError, Result};

pub(super) type Shared = State<Arc<App>>;

/// Does `work` on another thread, so that other requests are answered meanwhile.
pub(super) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<Json<T>> {
    tokio::task::spawn_blocking(work).await.map_err(ApiError::internal)?.map(Json)
}

/// Where a game or a run is found. Its text, such as `file-2-17`, is part of the page's address.
#[derive(Clone, Copy, Display, Serialize, Deserialize, TS)]
#[serde(try_from = "String", into = "String")]
#[ts(type = "string")]
pub(crate) enum Source {
    /// A Labyrinth game that this server referees.
    #[display("game-{_0}")]
    Game(usize),
    /// One that is refereed elsewhere.
    #[display("live-{_0}")]
    Live(usize),
    /// A run that a person makes on the page.
    #[display("run-{_0}")]
    Run(usize),
    /// A run that a bot makes on a workbench.
    #[display("bot-{_0}")]
    Bot(usize),
    /// A document, and which of its entries.
    #[display("file-{_0}-{_1}")]
    File(usize, usize),
}

impl TryFrom<String> for Source {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let mut words = text.split('-');
        let kind = words.next();
        let numbers: Result<Vec<usize>, _> = words.map(str::parse).collect();
        match (kind, numbers.as_deref()) {
            (Some("game"), Ok(&[id])) => Ok(Self::Game(id)),
            (Some("live"), Ok(&[id])) => Ok(Self::Live(id)),
            (Some("run"), Ok(&[id])) => Ok(Self::Run(id)),
            (Some("bot"), Ok(&[id])) => Ok(Self::Bot(id)),
            (Some("file"), Ok(&[id, entry])) => Ok(Self::File(id, entry)),
            _ => Err("that is not the address of a game"),
        }
    }
}

impl From<Source> for String {
    fn from(source: Source) -> Self {
        source.to_string()
    }
}
