//! The referee's proxy for a player at the other end of a pipe or a socket.

use std::sync::Arc;
use std::time::{Duration, Instant};

use maze_labyrinth::{
    Call, Coordinate, Fault, FaultKind, House, Player, State, StrategyPlayer, Turn,
};
use serde::de::DeserializeOwned;

use super::connection::{Connection, WireError};
use super::message::{self, Outgoing, Void, violation};
use crate::bot::{Bot, BotCommand, ChannelError, HouseBot, StartError, Stop};

/// How long a process has to exit by itself, once its game is over or its output has closed.
const EXIT_GRACE: Duration = Duration::from_millis(250);

impl HouseBot for House {
    /// Makes a player for one game, given the limit on a call.
    type Function = Arc<dyn Fn(Duration) -> Box<dyn Player + Send> + Send + Sync>;
}

/// A player for one game by `bot`. A house player's random choices follow from `seed`, and a
/// command has `timeout` for each call.
pub fn start_player(
    bot: &Bot<House>,
    seed: u64,
    timeout: Duration,
    stop: &Stop,
) -> Result<Box<dyn Player + Send>, StartError> {
    Ok(match bot {
        Bot::House(house) => Box::new(StrategyPlayer::new(house.to_string(), house.strategy(seed))),
        Bot::Command(command) => Box::new(RemotePlayer::start(command, timeout, stop)?),
        Bot::InProcess { name, play } => {
            play.as_ref().ok_or_else(|| StartError::only_recorded(name))?(timeout)
        }
    })
}

/// A command or a TCP client, for one game.
///
/// It keeps its own deadline and checks its own turns, so it needs no guard, and each [`Fault`]
/// tells what was received, which rule that broke, and the end of a command's standard error. The
/// first fault ends the process or closes the connection.
///
/// A requested [`Stop`] fails every call. The player is not at fault, so discard the game.
#[derive(Debug)]
pub struct RemotePlayer {
    name: String,
    timeout: Duration,
    /// `None` after a fault.
    connection: Option<Connection>,
    is_finished: bool,
}

impl RemotePlayer {
    /// Starts a fresh process, which gets `timeout` for each call and ends with this player.
    pub fn start(command: &BotCommand, timeout: Duration, stop: &Stop) -> Result<Self, StartError> {
        let connection = Connection::new(command.start(stop)?);
        Ok(Self::new(command.name().to_owned(), connection, timeout))
    }

    pub(super) fn new(name: String, connection: Connection, timeout: Duration) -> Self {
        Self { name, timeout, connection: Some(connection), is_finished: false }
    }

    /// Makes `call`, and gives its reply unless `check` finds a rule that it breaks.
    fn ask<T: DeserializeOwned>(
        &mut self,
        call: Call<'_>,
        check: impl FnOnce(&T) -> Result<(), String>,
    ) -> Result<T, Fault> {
        let Some(connection) = &mut self.connection else {
            return Err(Fault::new(FaultKind::Disconnected, "it failed an earlier call"));
        };
        exchange(connection, call, self.timeout, check).map_err(|fault| self.hang_up(fault))
    }

    /// Ends the conversation, and adds to `fault` what a process left behind.
    fn hang_up(&mut self, mut fault: Fault) -> Fault {
        let Some(connection) = self.connection.take() else { return fault };
        let is_closed = fault.kind == FaultKind::Disconnected;
        let ending = connection.channel.finish(if is_closed { EXIT_GRACE } else { Duration::ZERO });
        // A dead process only seems silent if a child of its own holds the pipe open.
        let is_silent = is_closed || fault.kind == FaultKind::Timeout;
        if let Some(status) = ending.status.filter(|_| is_silent) {
            fault.kind = if status.success() { fault.kind } else { FaultKind::Crash };
            fault.detail = format!("{} ({status})", fault.detail);
        }
        Fault { detail: ending.with_stderr(fault.detail), ..fault }
    }
}

fn exchange<T: DeserializeOwned>(
    connection: &mut Connection,
    call: Call<'_>,
    timeout: Duration,
    check: impl FnOnce(&T) -> Result<(), String>,
) -> Result<T, Fault> {
    let deadline = Instant::now() + timeout;
    let was_early = !connection.unread().is_empty();
    // A player who has gone may have left a reply, so it is the read that finds out.
    if connection.send(&Outgoing(call), deadline) == Err(ChannelError::TimedOut.into()) {
        let detail = format!("it did not read the call within {}", in_seconds(timeout));
        return Err(Fault::new(FaultKind::Timeout, detail));
    }
    let text = match connection.receive(deadline) {
        Ok(text) => text,
        Err(error) => return Err(no_reply(error, connection.unread(), timeout)),
    };
    let refuse = |kind, rule: String| {
        let hint =
            if was_early { " (it came before the call: send one reply to each)" } else { "" };
        Fault::new(kind, violation(text, rule + hint))
    };
    let reply = message::parse(text).map_err(|rule| refuse(FaultKind::BadReply, rule))?;
    check(&reply).map_err(|rule| refuse(FaultKind::IllegalTurn, rule))?;
    Ok(reply)
}

/// The fault of a player who sent only `partial` before `error`.
fn no_reply(error: WireError, partial: &[u8], timeout: Duration) -> Fault {
    let (kind, rule) = match error {
        WireError::Channel(ChannelError::TimedOut) => {
            (FaultKind::Timeout, format!("a whole reply is due within {}", in_seconds(timeout)))
        }
        WireError::Channel(ChannelError::Closed) => {
            (FaultKind::Disconnected, "it left without a whole reply".to_owned())
        }
        WireError::Channel(ChannelError::Stopped) => (FaultKind::Timeout, error.to_string()),
        WireError::Channel(ChannelError::TooLong) | WireError::TooDeep => {
            (FaultKind::BadReply, error.to_string())
        }
    };
    Fault::new(kind, violation(partial, rule))
}

fn in_seconds(duration: Duration) -> String {
    format!("{} s", duration.as_secs_f64())
}

impl Player for RemotePlayer {
    fn name(&mut self) -> Result<String, Fault> {
        Ok(self.name.clone())
    }

    fn setup(&mut self, state: Option<&State>, goal: Coordinate) -> Result<(), Fault> {
        self.ask(Call::Setup { state, goal }, |Void| Ok(())).map(drop)
    }

    fn take_turn(&mut self, state: &State) -> Result<Turn, Fault> {
        self.ask(Call::TakeTurn(state), |&turn| state.check(turn).map_err(|rule| rule.to_string()))
    }

    fn win(&mut self, won: bool) -> Result<(), Fault> {
        self.ask(Call::Win(won), |Void| Ok(()))?;
        self.is_finished = true;
        Ok(())
    }
}

impl Drop for RemotePlayer {
    /// After `win` a process gets time to save its state.
    fn drop(&mut self) {
        if let Some(connection) = self.connection.take().filter(|_| self.is_finished) {
            connection.channel.finish(EXIT_GRACE);
        }
    }
}
