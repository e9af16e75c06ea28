//! The referee's proxy for a player at the other end of a pipe or a socket.

use std::time::Duration;

use maze_labyrinth::{Call, Coordinate, Fault, FaultKind, Player, State, Turn};
use serde::de::DeserializeOwned;

use super::connection::{Connection, WireError};
use super::message::{self, Outgoing, Void, WinReply, violation};
use crate::bot::{
    BotCommand, Cap, ChannelError, Clock, EXIT_GRACE, Limit, LogEntry, Pool, StartError, Stop,
};
use crate::os::Activity;

/// A command or a TCP client, for one game.
///
/// It keeps its own time and checks its own turns, so it needs no guard, and each [`Fault`] tells
/// what was received, which rule that broke, and the end of a command's standard error. The first
/// fault ends the process or closes the connection.
///
/// A requested [`Stop`] fails every call. The player is not at fault, so discard the game.
#[derive(Debug)]
pub struct RemotePlayer {
    name: String,
    clock: Clock,
    /// How many turns it has taken.
    turns: u32,
    /// `None` after a fault.
    connection: Option<Connection>,
    /// `None` for a TCP client.
    origin: Option<Origin>,
    /// Whether the process has played an earlier game, and has not yet been called in this one.
    is_reused: bool,
    /// See [`Self::take_start_up`].
    has_started: bool,
    /// Whether it has answered `win`, and if so whether with `"again"`.
    asks_again: Option<bool>,
    /// What was received in the call that failed.
    rejected: Vec<u8>,
    /// Whether that call failed because its sandbox was killed from outside.
    is_lost: bool,
    log: Vec<LogEntry>,
}

/// The command and pool of a process, for restarting or keeping it.
#[derive(Debug)]
struct Origin {
    command: BotCommand,
    pool: Option<Pool>,
    stop: Stop,
}

impl RemotePlayer {
    /// A process that plays under `clock`. It is taken from `pool`, and put back if it
    /// asks to be kept; otherwise it is a fresh one, and ends with this player.
    pub fn start(
        command: &BotCommand,
        clock: impl Into<Clock>,
        pool: Option<&Pool>,
        stop: &Stop,
    ) -> Result<Self, StartError> {
        let kept = pool.and_then(|pool| pool.take(stop));
        let is_reused = kept.is_some();
        let mut channel = kept.map_or_else(|| command.start(stop), Ok)?;
        channel.pause();
        let mut player = Self::new(command.name().to_owned(), Connection::new(channel), clock);
        let origin = Origin { command: command.clone(), pool: pool.cloned(), stop: stop.clone() };
        player.origin = Some(origin);
        (player.is_reused, player.has_started) = (is_reused, !is_reused);
        Ok(player)
    }

    pub(super) fn new(name: String, connection: Connection, clock: impl Into<Clock>) -> Self {
        Self {
            name,
            clock: clock.into(),
            turns: 0,
            connection: Some(connection),
            origin: None,
            is_reused: false,
            has_started: false,
            asks_again: None,
            rejected: Vec::new(),
            is_lost: false,
            log: Vec::new(),
        }
    }

    /// Waits until a new process is ready for its first call, as far as the system shows that.
    pub(super) fn wait_for_start(&mut self) {
        self.connection.iter_mut().for_each(|connection| connection.channel.wait_for_start());
    }

    /// Whether a new process has been started since this was last asked.
    pub(super) fn take_start_up(&mut self) -> bool {
        std::mem::take(&mut self.has_started)
    }

    /// Tags the process's standard error from now on as coming after `turns` turns.
    pub(super) fn mark_log(&mut self, turns: u32) {
        self.connection.iter_mut().for_each(|connection| connection.channel.mark_log(turns));
    }

    pub(super) fn rejected(&self) -> &[u8] {
        &self.rejected
    }

    /// Fails if the bot's sandbox was killed from outside during a call.
    pub(super) fn check_sandbox(&self) -> Result<(), StartError> {
        if self.is_lost { Err(StartError::lost_sandbox(&self.name)) } else { Ok(()) }
    }

    /// Ends its game, and gives what the process wrote to standard error.
    pub(super) fn finish(&mut self) -> Vec<LogEntry> {
        let Some(mut connection) = self.connection.take() else {
            return std::mem::take(&mut self.log);
        };
        // Surplus output would be taken for a reply in the next game.
        let is_kept = self.asks_again == Some(true) && connection.unread().is_empty();
        match self.origin.as_ref().and_then(|origin| origin.pool.as_ref()) {
            Some(pool) if is_kept => {
                let log = connection.channel.end_game().log;
                connection.channel.take(connection.channel.unread().len());
                pool.put(connection.channel);
                log
            }
            _ if self.asks_again.is_some() => connection.channel.finish(EXIT_GRACE).log,
            _ => connection.channel.finish(Duration::ZERO).log,
        }
    }

    /// Makes `call`, and gives its reply unless `check` finds a rule that it breaks.
    fn ask<T: DeserializeOwned>(
        &mut self,
        call: Call<'_>,
        check: impl Fn(&T) -> Result<(), String>,
    ) -> Result<T, Fault> {
        let mut reply = self.exchange(call, &check);
        // A kept process that exited between games is not at fault, so a fresh one is started.
        if std::mem::take(&mut self.is_reused)
            && reply.as_ref().is_err_and(|fault| fault.kind == FaultKind::Disconnected)
            && let Some(Origin { command, stop, .. }) = &self.origin
            && let Ok(channel) = command.start(stop)
        {
            (self.connection, self.has_started) = (Some(Connection::new(channel)), true);
            reply = self.exchange(call, &check);
        }
        reply.map_err(|fault| self.hang_up(fault))
    }

    fn exchange<T: DeserializeOwned>(
        &mut self,
        call: Call<'_>,
        check: impl Fn(&T) -> Result<(), String>,
    ) -> Result<T, Fault> {
        let Some(connection) = &mut self.connection else {
            return Err(Fault::new(FaultKind::Disconnected, "it failed an earlier call"));
        };
        let limit = connection.channel.start_move(&self.clock, self.turns);
        let was_early = !connection.unread().is_empty();
        // A player that hung up may have left a reply, so only the read reports a disconnection.
        if connection.send(&Outgoing(call)) == Err(ChannelError::TimedOut.into()) {
            let limit = connection.channel.with_wait(limit);
            let detail = format!("it did not read the call within {limit}");
            return Err(Fault::new(FaultKind::Timeout, detail));
        }
        let text = match connection.receive() {
            Ok(text) => text,
            Err(error) => {
                self.rejected = connection.unread().to_vec();
                let limit = connection.channel.with_wait(limit);
                return Err(no_reply(error, &self.rejected, connection.channel.activity(), limit));
            }
        };
        let mut refuse = |kind, rule: String| {
            self.rejected = text.to_vec();
            let hint =
                if was_early { " (it came before the call: send one reply to each)" } else { "" };
            Fault::new(kind, violation(text, rule + hint))
        };
        let reply = message::parse(text).map_err(|rule| refuse(FaultKind::BadReply, rule))?;
        check(&reply).map_err(|rule| refuse(FaultKind::IllegalTurn, rule))?;
        if matches!(call, Call::TakeTurn(_)) {
            connection.channel.note_move();
            self.turns += 1;
        }
        connection.channel.pause();
        Ok(reply)
    }

    /// Closes the connection, and adds to `fault` a process's status and last output.
    fn hang_up(&mut self, mut fault: Fault) -> Fault {
        let Some(connection) = self.connection.take() else { return fault };
        let is_closed = fault.kind == FaultKind::Disconnected;
        let exit = connection.channel.finish(if is_closed { EXIT_GRACE } else { Duration::ZERO });
        // A timeout may be a crash, if a child of the dead process holds the pipe open.
        let is_silent = is_closed || fault.kind == FaultKind::Timeout;
        if let Some(cap) = exit.cap {
            let kind = match cap {
                Cap::Memory(_) => FaultKind::Memory,
                Cap::Processes(_) => FaultKind::Processes,
                Cap::Disk(_) => FaultKind::Disk,
                Cap::Output(_) => FaultKind::Output,
            };
            fault = Fault::new(kind, format_args!("it {cap}"));
        } else if let Some(status) = exit.status.filter(|_| is_silent) {
            fault.kind = if status.success() { fault.kind } else { FaultKind::Crash };
            fault.detail = format!("{} ({status})", fault.detail);
        }
        fault.detail = exit.with_stderr(fault.detail);
        (self.log, self.is_lost) = (exit.log, exit.is_lost);
        fault
    }
}

/// The fault of a player who sent only `partial` before `error`.
fn no_reply(error: WireError, partial: &[u8], activity: Activity, limit: Limit) -> Fault {
    let (kind, rule) = match error {
        WireError::Channel(ChannelError::TimedOut) => {
            let advice = match activity {
                _ if !partial.is_empty() => "",
                Activity::Busy => "; it was still busy, perhaps in an endless loop",
                Activity::Idle => "; it was asleep, or waiting for a thread or process of its own",
                _ => "; flush the output after each reply",
            };
            let advice = limit.advice().map_or(advice.to_owned(), |it| format!("; {it}"));
            (FaultKind::Timeout, format!("a whole reply is due within {limit}{advice}"))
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
        // Over TCP the only reply is "void".
        self.asks_again = Some(match self.origin {
            Some(_) => self.ask(Call::Win(won), |_: &WinReply| Ok(()))? == WinReply::Again,
            None => self.ask(Call::Win(won), |Void| Ok(())).map(|Void| false)?,
        });
        Ok(())
    }
}

impl Drop for RemotePlayer {
    fn drop(&mut self) {
        self.finish();
    }
}
