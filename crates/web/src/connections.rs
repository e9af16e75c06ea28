//! Accepts connections, and keeps idle clients from using up the server's file descriptors.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinHandle;

/// A browser opens six. The usual limit of 1,024 files must also cover bots and records.
const MAX_CONNECTIONS: usize = 256;

struct Connection {
    task: JoinHandle<hyper::Result<()>>,
    /// Whether the client has ever sent the whole head of a request.
    has_asked: Arc<AtomicBool>,
}

/// Serves `router` for ever. A new client is never kept waiting: an old one is closed instead.
pub(crate) async fn serve(listener: TcpListener, router: Router) {
    let mut open = VecDeque::new();
    loop {
        let accepted = listener.accept().await;
        open.retain(|connection: &Connection| !connection.task.is_finished());
        // An error most likely means that the process has run out of file descriptors.
        if (accepted.is_err() || open.len() >= MAX_CONNECTIONS) && !evict(&mut open).await {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
        open.extend(accepted.map(|(stream, _)| Connection::spawn(stream, router.clone())));
    }
}

/// Closes the oldest connection that has made no request, or else the oldest, if there is any.
async fn evict(open: &mut VecDeque<Connection>) -> bool {
    let silent = open.iter().position(|connection| !connection.has_asked.load(Ordering::Relaxed));
    let Some(Connection { task, .. }) = open.remove(silent.unwrap_or(0)) else { return false };
    task.abort();
    let _ = task.await;
    true
}

impl Connection {
    fn spawn(stream: TcpStream, router: Router) -> Self {
        let has_asked = Arc::new(AtomicBool::new(false));
        let (asked, router) = (Arc::clone(&has_asked), TowerToHyperService::new(router));
        let service = service_fn(move |request| {
            asked.store(true, Ordering::Relaxed);
            router.call(request)
        });
        let served = http1::Builder::new().serve_connection(TokioIo::new(stream), service);
        Self { task: tokio::spawn(served), has_asked }
    }
}
