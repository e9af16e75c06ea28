//! The player's end of the protocol: answering a referee's calls.

use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};
use std::{io, thread};

use maze_labyrinth::{Answer, Call, Coordinate, Fault, FaultKind, House, Method, Player};
use serde::Serialize;
use serde_json::json;

use super::bot_player::BotPlayer;
use super::connection::{Connection, WireError};
use super::identity::tag;
use super::message::{self, Incoming, Name, violation};
use crate::bot::{Bot, Channel, ChannelError, Stop};

/// How long a referee has to take a reply, or to follow an invalid message with a call.
const REFEREE_TIMEOUT: Duration = Duration::from_secs(4);

/// How many messages in a row may be invalid.
const INVALID_LIMIT: usize = 10;

/// How long a server has to eject a bot whose failure was passed on to it.
const EJECTION_TIMEOUT: Duration = Duration::from_secs(60);

const DIAL_TIMEOUT: Duration = Duration::from_secs(5);
const REDIAL_PAUSE: Duration = Duration::from_millis(50);

/// Connects to any of `addresses`, trying again until `deadline`, or for ever without one.
pub fn dial(addresses: &[SocketAddr], deadline: Option<Instant>) -> io::Result<TcpStream> {
    let mut failure = io::ErrorKind::AddrNotAvailable.into();
    loop {
        for address in addresses {
            match TcpStream::connect_timeout(address, DIAL_TIMEOUT) {
                // Dialling a free local port can connect a socket to itself.
                Ok(socket) if socket.local_addr().is_ok_and(|ours| ours == *address) => {}
                Ok(socket) => return Ok(socket),
                Err(error) => failure = error,
            }
        }
        if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(failure);
        }
        thread::sleep(REDIAL_PAUSE);
    }
}

/// One game's conversation with a referee, whose messages are not trusted.
#[derive(Debug)]
pub struct Client {
    connection: Connection,
    goal: Option<Coordinate>,
}

/// How a [`Client`]'s game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SessionEnd {
    /// The referee told whether the player won.
    Finished(bool),
    /// The referee hung up before making any call.
    NoGame,
    /// The referee hung up in mid-game, as one does on a player it ejects.
    Dropped,
    /// The player failed a call, so the client hung up.
    Failed(Method, Fault),
}

/// A message from a referee that is not a call that a player can answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ProtocolError(String);

impl Client {
    /// Sends `name` to the server at the other end of `socket`, which decides whether it is valid.
    pub fn sign_up(socket: TcpStream, name: &str) -> io::Result<Self> {
        Self::introduce(socket, &json!(name).to_string())
    }

    /// As [`Self::sign_up`], with the tag by which a [`Host`](super::Host) tells `bot` from another
    /// of the same name.
    pub fn sign_up_bot(socket: TcpStream, name: &Name, bot: &Bot<House>) -> io::Result<Self> {
        Self::introduce(socket, &format!("\"{name}\"{}", tag(bot)))
    }

    fn introduce(socket: TcpStream, line: &str) -> io::Result<Self> {
        let mut channel = Channel::to_socket(socket, &Stop::new())?;
        channel.start_timer(REFEREE_TIMEOUT);
        // If the server has already hung up, the first read finds out.
        let _ = channel.send(format!("{line}\n").as_bytes());
        Ok(Self::new(channel))
    }

    /// Takes calls on standard input, and replies on standard output.
    pub fn on_stdio() -> io::Result<Self> {
        Channel::to_parent(&Stop::new()).map(Self::new)
    }

    fn new(channel: Channel) -> Self {
        Self { connection: Connection::new(channel), goal: None }
    }

    /// Has `player` answer calls until the game is over.
    ///
    /// An invalid message never reaches the player: it is shown to `skipped`, and play goes on if a proper
    /// call follows within four seconds and ten messages. If none does, it is the error.
    pub fn play(
        mut self,
        player: &mut dyn Player,
        skipped: impl FnMut(ProtocolError),
    ) -> Result<SessionEnd, ProtocolError> {
        self.answer_calls(|call| player.call(call), skipped)
    }

    /// As [`Self::play`], but a command's bad reply, illegal turn or silence is passed on, so that
    /// the referee ejects it for the true reason.
    pub fn relay(
        mut self,
        player: &mut BotPlayer,
        skipped: impl FnMut(ProtocolError),
    ) -> Result<SessionEnd, ProtocolError> {
        let end = self.answer_calls(|call| player.call(call, 0), skipped)?;
        if let (SessionEnd::Failed(_, fault), Some(player)) = (&end, player.as_remote())
            && !matches!(fault.kind, FaultKind::Crash | FaultKind::Disconnected)
        {
            let channel = &mut self.connection.channel;
            channel.start_timer(EJECTION_TIMEOUT);
            let _ = channel.send(player.rejected()).and_then(|()| channel.receive());
        }
        Ok(end)
    }

    fn send(&mut self, message: &impl Serialize) -> Result<(), WireError> {
        self.connection.channel.start_timer(REFEREE_TIMEOUT);
        self.connection.send(message)
    }

    fn answer_calls(
        &mut self,
        mut answer: impl FnMut(Call) -> Answer,
        mut skipped: impl FnMut(ProtocolError),
    ) -> Result<SessionEnd, ProtocolError> {
        let mut end = SessionEnd::NoGame;
        while let Some(incoming) = self.next_call(&mut skipped)? {
            let call = incoming.as_call();
            // A referee that hung up may have left more calls, so only a read ends the game.
            let sent = match answer(call) {
                Answer::Done => self.send(&"void"),
                Answer::Turn(turn) => self.send(&turn),
                Answer::Failed(fault) => return Ok(SessionEnd::Failed(call.method(), fault)),
            };
            if let Call::Win(won) = call {
                return Ok(SessionEnd::Finished(won));
            }
            if sent == Err(ChannelError::TimedOut.into()) {
                return Err(ProtocolError(
                    "calls keep coming, but the replies are not read".to_owned(),
                ));
            }
            end = SessionEnd::Dropped;
        }
        Ok(end)
    }

    /// The next call that can be answered, or `None` if the referee hangs up cleanly.
    fn next_call(
        &mut self,
        skipped: &mut impl FnMut(ProtocolError),
    ) -> Result<Option<Incoming>, ProtocolError> {
        let mut invalid = Vec::new();
        while invalid.len() < INVALID_LIMIT {
            self.connection.channel.start_timer(REFEREE_TIMEOUT);
            match self.connection.receive() {
                Ok(text) => {
                    match message::parse(text).and_then(|call| admit(call, &mut self.goal)) {
                        Ok(call) => {
                            invalid.into_iter().for_each(skipped);
                            return Ok(Some(call));
                        }
                        Err(rule) => invalid.push(ProtocolError(violation(text, rule))),
                    }
                }
                Err(_) if !invalid.is_empty() => break,
                // Between calls, a referee may be silent for as long as it likes.
                Err(WireError::Channel(ChannelError::TimedOut)) => {}
                Err(error) => {
                    return match (error, self.connection.unread()) {
                        (WireError::Channel(ChannelError::Closed), []) => Ok(None),
                        (_, partial) => Err(ProtocolError(violation(partial, error))),
                    };
                }
            }
        }
        Err(invalid.swap_remove(0))
    }
}

/// Checks that a call's state has the player's avatar and contains its goal, and updates `goal`.
fn admit(call: Incoming, goal: &mut Option<Coordinate>) -> Result<Incoming, String> {
    let (state, new_goal) = match &call {
        Incoming::Setup(state, goal) => (state.as_ref(), *goal),
        Incoming::TakeTurn(state) => (Some(state), goal.ok_or("setup must come before a turn")?),
        Incoming::Win(_) => return Ok(call),
    };
    if let Some(state) = state {
        state.active().ok_or("plmt must list the player who is called")?;
        state.board().size().check(new_goal).map_err(|cause| format!("the goal {cause}"))?;
    }
    *goal = Some(new_goal);
    Ok(call)
}
