//! Where TCP clients connect, give their names and wait for a seat.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::net::{SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fmt, io, iter, thread};

use super::bot_player::BotPlayer;
use super::connection::{Connection, WireError};
use super::identity::PlayerId;
use super::message::{self, Name, violation};
use super::player::RemotePlayer;
use crate::bot::{Channel, ChannelError, Stop};
use crate::os;

/// How long a client has to send its name.
const NAME_TIME: Duration = Duration::from_secs(2);

/// More than the longest name takes with every letter escaped.
const NAME_BYTES: usize = 256;

/// How many connections are accepted before names are read again.
const ACCEPT_BATCH: usize = 64;

/// File descriptors left for everything but connections.
const SPARE_FILES: usize = 64;

/// A listening socket and the clients who have not been seated yet.
///
/// One thread waits on every client at once, so a slow one holds up nobody.
#[derive(Debug)]
pub struct Lobby {
    listener: TcpListener,
    address: SocketAddr,
    limit: usize,
    timeout: Duration,
    stop: Stop,
    /// Cloned into each open connection, seated or not.
    slots: Arc<()>,
    accepted: u64,
    unnamed: Vec<Unnamed>,
    /// The waiting clients, oldest first. The protocol's age is the order of acceptance.
    signed_up: BTreeMap<u64, Waiting>,
}

/// A client who is waiting for a seat.
#[derive(Debug)]
struct Waiting {
    name: Name,
    id: PlayerId,
    address: SocketAddr,
    connection: Connection,
    slot: Arc<()>,
}

/// A client who has been taken for a game.
pub(super) struct Seated {
    pub(super) name: String,
    pub(super) id: PlayerId,
    pub(super) player: BotPlayer,
    /// Counts against the lobby's limit until it is dropped.
    pub(super) slot: Arc<()>,
}

/// A connection whose name is still to come.
#[derive(Debug)]
struct Unnamed {
    number: u64,
    address: SocketAddr,
    deadline: Instant,
    connection: Connection,
    slot: Arc<()>,
}

/// A sign-up or a refusal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrival {
    /// Where it came from.
    pub address: SocketAddr,
    /// The name it signed up with, or why it was closed.
    pub outcome: Result<Name, String>,
}

impl fmt::Display for Arrival {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.outcome {
            Ok(name) => write!(formatter, "{name} signed up from {}", self.address),
            Err(reason) => write!(formatter, "turned away {}: {reason}", self.address),
        }
    }
}

impl Lobby {
    /// Listens on `address` for clients, who will get `timeout` for each call.
    ///
    /// Connections beyond `limit` at once, seated ones included, are closed on arrival. The
    /// process's allowance of open files is raised to suit, or else the limit is lowered.
    pub fn open(
        address: impl ToSocketAddrs,
        limit: usize,
        timeout: Duration,
        stop: &Stop,
    ) -> io::Result<Self> {
        let listener = os::listen(address)?;
        listener.set_nonblocking(true)?;
        let mut lobby = Self {
            address: listener.local_addr()?,
            listener,
            limit,
            timeout,
            stop: stop.clone(),
            slots: Arc::new(()),
            accepted: 0,
            unnamed: Vec::new(),
            signed_up: BTreeMap::new(),
        };
        lobby.reserve_files(1);
        Ok(lobby)
    }

    /// Raises the open-file limit to allow `files` for each connection, or else lowers `limit`.
    pub(super) fn reserve_files(&mut self, files: usize) {
        let allowed = os::allow_open_files(self.limit.saturating_mul(files) + SPARE_FILES);
        self.limit = self.limit.min(allowed.saturating_sub(SPARE_FILES) / files);
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The most connections that may be open at once.
    pub fn limit(&self) -> usize {
        self.limit
    }

    /// Signs clients up until `wanted` are waiting, `deadline` passes or a stop is requested.
    /// Returns how many are waiting.
    pub fn wait_for(
        &mut self,
        wanted: usize,
        deadline: Instant,
        mut report: impl FnMut(Arrival),
    ) -> usize {
        while self.signed_up.len() < wanted && !self.stop.is_requested() {
            let left = deadline.saturating_duration_since(Instant::now());
            self.poll(left.min(Stop::CHECK_INTERVAL), &mut report);
            if left.is_zero() {
                break;
            }
        }
        self.signed_up.len()
    }

    /// Takes up to `seats` of those who have waited longest, each with its name, in the order of
    /// play: youngest first.
    pub fn seat(&mut self, seats: usize) -> Vec<(String, BotPlayer)> {
        self.take_oldest(seats)
            .into_iter()
            .rev()
            .map(|client| (client.name, client.player))
            .collect()
    }

    /// Takes up to `seats` of those who have waited longest, oldest first.
    pub(super) fn take_oldest(&mut self, seats: usize) -> Vec<Seated> {
        let oldest = iter::from_fn(|| self.signed_up.pop_first()).take(seats);
        let seat = |(_, Waiting { name, id, connection, slot, .. })| {
            let player = RemotePlayer::new(name.to_string(), connection, self.timeout);
            Seated { name: name.to_string(), id, player: BotPlayer::Remote(Box::new(player)), slot }
        };
        oldest.map(seat).collect()
    }

    /// Removes the clients that have disconnected, among the next `seats`, and counts them.
    pub(super) fn remove_disconnected(&mut self, seats: usize, report: impl Fn(Arrival)) -> usize {
        let next_in_line = self.signed_up.iter_mut().take(seats);
        let disconnected: Vec<_> = next_in_line
            .filter_map(|(&number, client)| client.connection.is_closed().then_some(number))
            .collect();
        for client in disconnected.iter().filter_map(|number| self.signed_up.remove(number)) {
            let outcome = Err(format!("{} hung up before getting a seat", client.name));
            report(Arrival { address: client.address, outcome });
        }
        disconnected.len()
    }

    /// Closes every connection that is not seated, now and until a stop is requested.
    pub fn refuse_all(mut self) {
        self.limit = 0;
        self.unnamed.clear();
        self.signed_up.clear();
        while !self.stop.is_requested() {
            self.poll(Stop::CHECK_INTERVAL, &mut drop);
        }
    }

    /// Waits up to `timeout` for names and connections, and handles them.
    fn poll(&mut self, timeout: Duration, report: &mut impl FnMut(Arrival)) {
        let inputs = self.unnamed.iter().map(|client| client.connection.channel.input());
        let is_ready = os::wait_for_clients(&self.listener, inputs, timeout);

        let now = Instant::now();
        for (client, is_ready) in std::mem::take(&mut self.unnamed).into_iter().zip(is_ready) {
            if is_ready || now >= client.deadline {
                self.read_name(client, report);
            } else {
                self.unnamed.push(client);
            }
        }
        self.accept(report);
    }

    fn read_name(&mut self, mut client: Unnamed, report: &mut impl FnMut(Arrival)) {
        let Some(outcome) = client.read_name() else { return self.unnamed.push(client) };
        let Unnamed { number, address, connection, slot, .. } = client;
        if let Ok(name) = &outcome {
            let id =
                PlayerId::of_client(&name.to_string(), address.ip(), connection.channel.unread());
            self.signed_up
                .insert(number, Waiting { name: name.clone(), id, address, connection, slot });
        }
        report(Arrival { address, outcome });
    }

    fn accept(&mut self, report: &mut impl FnMut(Arrival)) {
        for _ in 0..ACCEPT_BATCH {
            match self.listener.accept() {
                Ok((socket, address)) => {
                    if let Err(reason) = self.admit(socket, address) {
                        report(Arrival { address, outcome: Err(reason) });
                    }
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => return,
                Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
                // Most likely there are no files left, until a game ends.
                Err(_) => return thread::sleep(Stop::CHECK_INTERVAL),
            }
        }
    }

    fn admit(&mut self, socket: TcpStream, address: SocketAddr) -> Result<(), String> {
        let open = Arc::strong_count(&self.slots) - 1;
        if open >= self.limit {
            return Err(format!("the limit of {} connections is reached", self.limit));
        }
        let channel = Channel::to_socket(socket, &self.stop).map_err(|error| error.to_string())?;
        let (connection, slot) = (Connection::new(channel), Arc::clone(&self.slots));
        self.accepted += 1;
        let deadline = Instant::now() + NAME_TIME;
        self.unnamed.push(Unnamed { number: self.accepted, address, deadline, connection, slot });
        Ok(())
    }
}

impl Unnamed {
    /// Reads what has arrived, without waiting. `None` if the name may yet come.
    fn read_name(&mut self) -> Option<Result<Name, String>> {
        let now = Instant::now();
        self.connection.channel.start_timer(Duration::ZERO);
        let error = match self.connection.receive() {
            Ok(text) => {
                let name = message::parse::<String>(text).and_then(|name| Ok(name.parse()?));
                return Some(name.map_err(|rule| violation(text, rule)));
            }
            Err(error) => error,
        };
        let partial = self.connection.unread();
        let rule = match error {
            _ if partial.len() > NAME_BYTES => "that is too long for a name".to_owned(),
            WireError::Channel(ChannelError::TimedOut) if now < self.deadline => return None,
            WireError::Channel(ChannelError::TimedOut) => {
                format!("a name is due, as a JSON string, within {} s", NAME_TIME.as_secs())
            }
            _ => error.to_string(),
        };
        Some(Err(violation(partial, rule)))
    }
}
