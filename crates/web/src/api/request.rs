//! What all the handlers share.

use std::fmt;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};

use crate::app::App;
use crate::refusal::{Refusal, Result};

pub(super) type Shared = State<Arc<App>>;

/// Does `work` on another thread, so that other requests are answered meanwhile.
pub(super) async fn aside<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<Json<T>> {
    tokio::task::spawn_blocking(work).await.map_err(Refusal::failed)?.map(Json)
}

/// Where a game or a run is found. Its text, such as `file-2-17`, is part of the page's address.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) enum Source {
    /// A Labyrinth game that this server referees.
    Table(usize),
    /// One that is refereed elsewhere.
    Live(usize),
    /// A game of the hidden maze.
    Walk(usize),
    /// A document, and which of its entries.
    File(usize, usize),
}

impl TryFrom<String> for Source {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let mut words = text.split('-');
        let kind = words.next();
        let numbers: Result<Vec<usize>, _> = words.map(str::parse).collect();
        match (kind, numbers.as_deref()) {
            (Some("table"), Ok(&[id])) => Ok(Self::Table(id)),
            (Some("live"), Ok(&[id])) => Ok(Self::Live(id)),
            (Some("walk"), Ok(&[id])) => Ok(Self::Walk(id)),
            (Some("file"), Ok(&[id, entry])) => Ok(Self::File(id, entry)),
            _ => Err("that is not the address of a game"),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Table(id) => write!(f, "table-{id}"),
            Self::Live(id) => write!(f, "live-{id}"),
            Self::Walk(id) => write!(f, "walk-{id}"),
            Self::File(id, entry) => write!(f, "file-{id}-{entry}"),
        }
    }
}

impl From<Source> for String {
    fn from(source: Source) -> Self {
        source.to_string()
    }
}
