//! Bounds the work that requests can cause. Each kind has its own queue, so a flood of one kind
//! holds up no other.

use std::io::ErrorKind::{QuotaExceeded, StorageFull};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::http::StatusCode;
use maze_league::League;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::error::{ApiError, Result};

/// A first-in, first-out queue that limits how many requests are served at once.
pub(super) struct Queue {
    permits: Arc<Semaphore>,
    timeout: Duration,
}

impl Queue {
    /// Serves `permits` requests at once, and refuses a request that has waited for `timeout`.
    pub(super) fn new(permits: usize, timeout: Duration) -> Self {
        Self { permits: Arc::new(Semaphore::new(permits)), timeout }
    }

    /// Waits for a permit. The work itself must hold it, since work continues if its client leaves.
    pub(super) async fn enter(&self) -> Result<OwnedSemaphorePermit> {
        let permit = tokio::time::timeout(self.timeout, Arc::clone(&self.permits).acquire_owned());
        let busy =
            || ApiError(StatusCode::TOO_MANY_REQUESTS, "the league is busy; try again".into());
        permit.await.ok().and_then(Result::ok).ok_or_else(busy)
    }
}

/// Connections to the league, one for each piece of work under way.
pub(super) struct Connections {
    pub(super) folder: PathBuf,
    idle: Mutex<Vec<League>>,
    /// Reports internal errors to the organiser. Entrants do not see them.
    on_error: fn(&maze_league::Error),
}

impl Connections {
    pub(super) fn new(folder: PathBuf, on_error: fn(&maze_league::Error)) -> Self {
        Self { folder, idle: Mutex::default(), on_error }
    }

    /// Does `work` on this thread.
    pub(super) fn with<T>(
        &self,
        work: impl FnOnce(&League) -> Result<T, maze_league::Error>,
    ) -> Result<T> {
        let idle = self.idle.lock().map_err(ApiError::internal)?.pop();
        let league = idle.map_or_else(|| League::open(&self.folder), Ok);
        let league = league.map_err(|error| self.explain(error))?;
        let done = work(&league).map_err(|error| self.explain(error));
        self.idle.lock().map_err(ApiError::internal)?.push(league);
        done
    }

    /// Does `work` on another thread, once `queue` has a permit for it.
    pub(super) async fn queued<T: Send + 'static>(
        self: &Arc<Self>,
        queue: &Queue,
        work: impl FnOnce(&League) -> Result<T, maze_league::Error> + Send + 'static,
    ) -> Result<T> {
        let permit = queue.enter().await?;
        self.unqueued(move |league| {
            let _permit = permit;
            work(league)
        })
        .await
    }

    /// Does `work` on another thread at once. The caller bounds how much of it there can be.
    pub(super) async fn unqueued<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&League) -> Result<T, maze_league::Error> + Send + 'static,
    ) -> Result<T> {
        let connections = Arc::clone(self);
        let work = move || connections.with(work);
        tokio::task::spawn_blocking(work).await.map_err(ApiError::internal)?
    }

    pub(super) fn explain(&self, error: maze_league::Error) -> ApiError {
        use maze_league::Error::{Database, File, Invalid, Sandbox};
        let is_full = match &error {
            File { cause, .. } => matches!(cause.kind(), StorageFull | QuotaExceeded),
            Database(cause) => cause.contains("disk is full"),
            _ => false,
        };
        let message = match &error {
            Invalid(message) => return ApiError::invalid(message),
            Sandbox(missing) => missing.to_string(),
            _ if is_full => {
                "the league's disk is full, and nothing was changed; tell the organiser".to_owned()
            }
            _ => {
                "the league's server failed; tell the organiser, whose log has the cause".to_owned()
            }
        };
        (self.on_error)(&error);
        ApiError(StatusCode::SERVICE_UNAVAILABLE, message)
    }
}
