//! Carries a running game to the page, without the game ever waiting for it.

use std::sync::Arc;
use std::time::Duration;

use maze_arena::bot::LogEntry;
use maze_labyrinth::{Answer, Game, Observer};
use tokio::sync::watch;

use super::history::History;

/// How long a long poll waits for a change.
const POLL_TIMEOUT: Duration = Duration::from_secs(10);

/// Shows one game on the page as it is played: see [`Server::broadcast`](crate::Server::broadcast).
pub struct Broadcast(watch::Sender<Arc<History>>);

/// The page's end of a [`Broadcast`].
#[derive(Clone)]
pub(crate) struct Feed(watch::Receiver<Arc<History>>);

impl Broadcast {
    pub(crate) fn new(history: History) -> (Self, Feed) {
        let (sender, receiver) = watch::channel(Arc::new(history));
        (Self(sender), Feed(receiver))
    }

    /// Adds the answer to the game's next call. It never waits for the page, which reads
    /// snapshots.
    pub fn send(&self, answer: &Answer) {
        self.0.send_modify(|history| Arc::make_mut(history).push(answer));
    }

    /// Adds what the bots wrote, and why the game could not be recorded.
    pub(super) fn add_report(&self, stderr: Vec<LogEntry>, warning: Option<String>) {
        self.0.send_modify(|history| {
            let history = Arc::make_mut(history);
            (history.stderr, history.warning) = (stderr, warning);
        });
    }
}

impl Observer for Broadcast {
    fn answer(&mut self, answer: &Answer) {
        self.send(answer);
    }

    fn state(&mut self, _: &Game) {}

    fn end(&mut self, _: &Game) {}
}

impl Feed {
    /// A feed for a game that will get no more answers.
    pub(crate) fn finished(history: History) -> Self {
        Broadcast::new(history).1
    }

    pub(crate) fn snapshot(&self) -> Arc<History> {
        Arc::clone(&self.0.borrow())
    }

    /// Whether the game may still change.
    pub(crate) fn is_live(&self) -> bool {
        self.0.has_changed().is_ok() && !self.snapshot().is_over()
    }

    /// Waits up to [`POLL_TIMEOUT`] for the game to pass `version`.
    pub(crate) async fn wait_beyond(&mut self, version: usize) {
        let change = self.0.wait_for(|history| history.version() > version);
        let _ = tokio::time::timeout(POLL_TIMEOUT, change).await;
    }
}
