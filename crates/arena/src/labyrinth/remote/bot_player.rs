//! The player of any kind of bot, for one game.

use std::sync::Arc;

use maze_labyrinth::{Answer, Call, House, Player, StrategyPlayer};

use super::player::RemotePlayer;
use crate::bot::{Bot, Clock, HouseBot, LogEntry, Pool, StartError, Stop};

impl HouseBot for House {
    /// Makes a player for one game, given its time limits.
    type Function = Arc<dyn Fn(Clock) -> Box<dyn Player + Send> + Send + Sync>;

    fn is_fixed(self) -> bool {
        matches!(self, Self::Riemann | Self::Euclid | Self::Random)
    }
}

/// A player that enforces its own time limit, and returns its failures as values.
pub enum BotPlayer {
    /// A house player, or one of the caller's own.
    InProcess(Box<dyn Player + Send>),
    /// A command or a TCP client.
    Remote(Box<RemotePlayer>),
}

impl BotPlayer {
    /// A player for one game by `bot`. A house player's random choices follow from `seed`. A command
    /// plays under `clock`, and is kept in `pool` between games if it asks for that.
    pub fn start(
        bot: &Bot<House>,
        seed: u64,
        clock: impl Into<Clock>,
        pool: Option<&Pool>,
        stop: &Stop,
    ) -> Result<Self, StartError> {
        Ok(match bot {
            Bot::House(house) => {
                let player = StrategyPlayer::new(house.to_string(), house.strategy(seed));
                Self::InProcess(Box::new(player))
            }
            Bot::Command(command) => {
                Self::Remote(Box::new(RemotePlayer::start(command, clock, pool, stop)?))
            }
            Bot::InProcess { name, play, .. } => {
                let play = play.as_ref().ok_or_else(|| StartError::only_recorded(name))?;
                Self::InProcess(play(clock.into()))
            }
        })
    }

    /// Waits until a command has started, so that a server's clock does not count that time.
    pub fn wait_for_start(&mut self) {
        if let Self::Remote(player) = self {
            player.wait_for_start();
        }
    }

    /// Makes `call`. `turns` is the number of turns so far in the game, which marks the log.
    pub fn call(&mut self, call: Call<'_>, turns: u32) -> Answer {
        match self {
            Self::InProcess(player) => player.call(call),
            Self::Remote(player) => {
                player.mark_log(turns);
                player.call(call)
            }
        }
    }

    /// Whether a new process has been started since this was last asked.
    pub(crate) fn take_start_up(&mut self) -> bool {
        if let Self::Remote(player) = self { player.take_start_up() } else { false }
    }

    /// Fails if a command's sandbox was killed from outside, so that its game must not count.
    pub(crate) fn check_sandbox(&self) -> Result<(), StartError> {
        self.as_remote().map_or(Ok(()), RemotePlayer::check_sandbox)
    }

    /// Ends its game in `seat`, and gives what a command wrote to standard error.
    pub fn finish(&mut self, seat: usize) -> Vec<LogEntry> {
        let Self::Remote(player) = self else { return Vec::new() };
        player.finish().into_iter().map(|entry| LogEntry { seat: Some(seat), ..entry }).collect()
    }

    pub(super) fn as_remote(&self) -> Option<&RemotePlayer> {
        if let Self::Remote(player) = self { Some(player) } else { None }
    }
}
