//! Shared state for the league's request handlers.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::extract::State;
use axum::http::header::AUTHORIZATION;
use axum::http::{HeaderMap, StatusCode};
use maze_league::Entrant;

use super::queue::{Connections, Queue};
use crate::error::{ApiError, Result};

const READ_TIMEOUT: Duration = Duration::from_secs(3);
/// The wait allowed for a build. It is long, as every entrant may upload just before a deadline.
const BUILD_TIMEOUT: Duration = Duration::from_secs(1800);

pub(super) type Shared = State<Arc<Site>>;

pub(super) struct Site {
    pub(super) league: Arc<Connections>,
    pub(super) builds: Queue,
    /// Uploads that are being built or tried. A slow trial holds a place here, but none in `builds`.
    pub(super) uploads: Queue,
    /// The entrants who have an upload under way.
    pub(super) uploading: Mutex<HashSet<i64>>,
    pub(super) home: tokio::sync::Mutex<Option<(Instant, Bytes)>>,
    pub(super) home_reads: Queue,
    pub(super) public_reads: Queue,
    pub(super) owner_reads: Queue,
}

impl Site {
    pub(super) fn new(league: Arc<Connections>) -> Self {
        Self {
            league,
            builds: Queue::new(2, BUILD_TIMEOUT),
            uploads: Queue::new(12, BUILD_TIMEOUT),
            uploading: Mutex::default(),
            home: tokio::sync::Mutex::default(),
            home_reads: Queue::new(1, READ_TIMEOUT),
            public_reads: Queue::new(2, READ_TIMEOUT),
            owner_reads: Queue::new(2, READ_TIMEOUT),
        }
    }

    /// Finds the request's entrant. This is one indexed look-up, so it does not join a queue.
    pub(super) fn authenticate(&self, headers: &HeaderMap) -> Result<Entrant> {
        let token = token(headers);
        if let Some(entrant) = self.league.with(|league| league.authenticate(token))? {
            return Ok(entrant);
        }
        let advice = match token {
            "" => "no token was sent; it is the last part of your link",
            _ if self.league.with(|league| league.was_removed(token))? => {
                "the organiser has removed you from the league"
            }
            _ => "this token is wrong or has been replaced; ask the organiser for a link",
        };
        Err(ApiError(StatusCode::UNAUTHORIZED, advice.to_owned()))
    }

    /// Makes the next request read the front page afresh.
    pub(super) async fn forget_home(&self) {
        *self.home.lock().await = None;
    }
}

/// The token that a request bears, which is empty if it has none.
pub(super) fn token(headers: &HeaderMap) -> &str {
    let header = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok());
    let token = header.and_then(|it| it.split_once(' ')).map_or("", |(_, token)| token.trim());
    // Accept a whole link too, whose last segment is the token.
    token.rsplit('/').next().unwrap_or(token)
}
