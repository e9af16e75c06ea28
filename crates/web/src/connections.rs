//! Accepts connections, and keeps idle clients from using up the server's file descriptors.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};
use std::time::Duration;
use std::{io, net, thread};

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinHandle;

/// Enough for two requests from each of 256 entrants. The usual limit of 1,024 files must also cover
/// bots and records.
const MAX_CONNECTIONS: usize = 512;

struct Connection {
    task: JoinHandle<hyper::Result<()>>,
    priority: Priority,
}

/// A connection's priority: the lowest is evicted first. Requests carry it as an extension.
#[derive(Clone, Default)]
pub(crate) struct Priority(Arc<AtomicU8>);

impl Priority {
    /// The priority once the client has sent a complete request head. Before that it is 0.
    const ASKED: u8 = 1;

    /// Makes this connection one of the last to be closed, until its next request.
    pub(crate) fn protect(&self) {
        self.0.store(Self::ASKED + 1, Ordering::Relaxed);
    }
}

/// Serves `router` on a new thread, until the process ends.
pub(crate) fn spawn(listener: net::TcpListener, router: Router) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let listener = runtime.block_on(async { TcpListener::from_std(listener) })?;
    let serve = move || runtime.block_on(serve(listener, router));
    thread::Builder::new().name("web".to_owned()).spawn(serve)?;
    Ok(())
}

/// Accepts connections. At the limit it closes an old one, so that a new client never waits.
async fn serve(listener: TcpListener, router: Router) {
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

/// Closes the oldest connection of the lowest priority, if there is any.
async fn evict(open: &mut VecDeque<Connection>) -> bool {
    let lowest = (0..open.len()).min_by_key(|&it| open[it].priority.0.load(Ordering::Relaxed));
    let Some(Connection { task, .. }) = open.remove(lowest.unwrap_or(0)) else { return false };
    task.abort();
    let _ = task.await;
    true
}

impl Connection {
    fn spawn(stream: TcpStream, router: Router) -> Self {
        let priority = Priority::default();
        let (own, router) = (priority.clone(), TowerToHyperService::new(router));
        let service = service_fn(move |mut request: hyper::Request<_>| {
            own.0.store(Priority::ASKED, Ordering::Relaxed);
            request.extensions_mut().insert(own.clone());
            router.call(request)
        });
        let served = http1::Builder::new().serve_connection(TokioIo::new(stream), service);
        Self { task: tokio::spawn(served), priority }
    }
}
