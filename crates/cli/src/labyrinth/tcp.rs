//! What the commands that play over TCP share.

use std::net::{SocketAddr, ToSocketAddrs};
use std::time::Duration;

use anyhow::Context;
use maze_arena::bot::Stop;
use maze_arena::labyrinth::remote::Lobby;

/// The protocol's bounds on the players in one game.
pub(super) const MIN_SEATS: usize = 2;
pub(super) const MAX_SEATS: usize = 6;

/// How many connections a server keeps open at once, unless told otherwise.
pub(super) const CONNECTION_LIMIT: usize = 2000;

pub(super) fn look_up(host: &str, port: u16) -> anyhow::Result<Vec<SocketAddr>> {
    let found = (host.trim_matches(['[', ']']), port).to_socket_addrs().map(Iterator::collect);
    found.with_context(|| format!("cannot find the host {host:?} (check its spelling)"))
}

pub(super) fn open_lobby(
    (host, port): (&str, u16),
    limit: usize,
    timeout: Duration,
    stop: &Stop,
) -> anyhow::Result<Lobby> {
    Lobby::open(&look_up(host, port)?[..], limit, timeout, stop)
        .with_context(|| format!("cannot listen on {host}:{port} (try another port or --host)"))
}
