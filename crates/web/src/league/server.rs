//! Starts a league's server.

use std::io;
use std::net::TcpListener;
use std::path::Path;
use std::sync::Arc;

use axum::Router;
use axum::routing::get;

use super::queue::Connections;
use super::site::Site;
use super::{api, replay};
use crate::guard::{Hosts, guard};
use crate::{connections, page};

/// Serves the league in `folder` until the process ends. `on_error` is given internal errors.
///
/// On loopback it answers only to that address and to `url`, where a proxy offers it.
pub fn serve_league(
    folder: &Path,
    listener: TcpListener,
    url: Option<&str>,
    on_error: fn(&maze_league::Error),
) -> io::Result<()> {
    let address = listener.local_addr()?;
    let hosts = match address.ip().is_loopback() {
        true => Hosts::Loopback { port: address.port(), url: url.map(Arc::from) },
        false => Hosts::Any,
    };
    let site = Arc::new(Site::new(Arc::new(Connections::new(folder.to_owned(), on_error))));
    let router = Router::new()
        .nest("/api/league", api::routes(Arc::clone(&site)))
        .nest("/api", replay::routes(site))
        .route("/", get(page::league))
        .fallback(get(page::serve))
        .layer(axum::middleware::from_fn_with_state(hosts, guard));
    connections::spawn(listener, router)
}
