//! The referee: runs one game to its end among players whom it does not trust.
//!
//! # Failures handled here
//!
//! In any call, a player may
//! - **cheat**: choose a turn that breaks a rule;
//! - **fail**: return a [`Fault`](crate::Fault), or panic;
//! - **stall**: take longer than the time limit, or never return.
//!
//! It is then ejected on the spot: it leaves the board, is never called again, and is reported
//! with the reason, while the others play on. A player gets copies of the public state, so it can
//! neither change the game nor see another's goal. An [`Observer`] that is slow, hangs or panics
//! has no effect on the game.
//!
//! # Failures left to the remote layer
//!
//! Malformed, oversized, partial or surplus replies, lost connections and dead processes belong to
//! the [`Player`] that stands for a connection or a command. It reports each as a `Fault`.
//!
//! # Failures that no in-process referee can contain
//!
//! Code in this process can abort or exit it, overflow its stack, exhaust its memory or, once
//! ejected, keep a core busy until it ends. Run a stranger's player as a command or over TCP.

use std::io;
use std::time::Duration;

use crate::deal::{Deal, DealError};
use crate::fault::Ejection;
use crate::game::{Answer, Call, Game};
use crate::geometry::Size;
use crate::guard::Guarded;
pub use crate::guard::PLAYER_THREAD;
use crate::observer::{Observer, ObserverThreads};
use crate::player::Player;

/// Runs one game, guarding every call. See the [module](self) for what it survives.
pub struct Referee {
    timeout: Duration,
    observers: Vec<Box<dyn Observer>>,
}

/// The result of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The winners' names, in the order of play.
    pub winners: Vec<String>,
    /// The names of those who misbehaved and how, earliest first.
    pub ejected: Vec<(String, Ejection)>,
}

impl Verdict {
    /// The result of a finished `game`, whose players are called `names`, by seat.
    pub fn new(game: &Game, names: &[String]) -> Self {
        let ejected = game.ejections().iter();
        Self {
            winners: game.winners().map(|seat| names[seat].clone()).collect(),
            ejected: ejected.map(|why| (names[why.seat].clone(), why.clone())).collect(),
        }
    }
}

/// Why a game could not begin. No player is to blame.
#[derive(Debug, thiserror::Error)]
pub enum RefereeError {
    /// The number of players differs from the number of seats.
    #[error("there are {players} player(s), but plmt lists {seats}: give one for each")]
    Seats {
        /// The number of players given.
        players: usize,
        /// The number of seats in the game.
        seats: usize,
    },
    /// There are too many players for the standard board.
    #[error(transparent)]
    Deal(#[from] DealError),
    /// A player's thread could not be started.
    #[error("cannot start a thread for each player ({0}): raise the limits on memory and threads")]
    Thread(io::Error),
}

impl Default for Referee {
    /// A referee who allows [`Referee::TIMEOUT`] for each call.
    fn default() -> Self {
        Self::with_timeout(Self::TIMEOUT)
    }
}

impl Referee {
    /// The usual limit on one call.
    pub const TIMEOUT: Duration = Duration::from_secs(4);

    /// A referee who allows `timeout` for each call.
    pub fn with_timeout(timeout: Duration) -> Self {
        Self { timeout, observers: Vec::new() }
    }

    /// Adds an observer. After the game, the observers get one call's time limit to catch up.
    pub fn watched_by(mut self, observer: impl Observer + 'static) -> Self {
        self.observers.push(Box::new(observer));
        self
    }

    /// Deals the standard game of `seed` and runs it. `players` are youngest first, which is the
    /// order of play.
    pub fn deal_and_run(
        self,
        players: Vec<Box<dyn Player + Send>>,
        seed: u64,
    ) -> Result<Verdict, RefereeError> {
        let game = Deal::new(Size::STANDARD, players.len(), 0)?.game(seed);
        self.run(players, game)
    }

    /// Runs `game`, new or saved, with one of `players` in each of its seats.
    pub fn run(
        self,
        players: Vec<Box<dyn Player + Send>>,
        mut game: Game,
    ) -> Result<Verdict, RefereeError> {
        if players.len() != game.seats() {
            return Err(RefereeError::Seats { players: players.len(), seats: game.seats() });
        }
        let (mut guarded, mut names) = (Vec::new(), Vec::new());
        for (player, number) in players.into_iter().zip(1..) {
            let mut player = Guarded::new(player, self.timeout).map_err(RefereeError::Thread)?;
            names.push(player.name().unwrap_or_else(|_| format!("player{number}")));
            guarded.push(player);
        }
        let mut observers = ObserverThreads::spawn(self.observers, &game);
        play_unguarded(&mut game, &mut guarded, |_, answer| observers.send(answer));
        observers.join(self.timeout);
        Ok(Verdict::new(&game, &names))
    }
}

/// Plays `game` to its end on this thread, and calls `on_answer` after each answer takes effect.
///
/// Every turn is checked and every fault ejects, but nothing here catches a panic or interrupts a
/// call. That suits house players, and players who keep their own deadline.
///
/// # Panics
/// If there are fewer `players` than seats.
#[inline]
pub fn play_unguarded<P: Player>(
    game: &mut Game,
    players: &mut [P],
    on_answer: impl FnMut(&Game, &Answer),
) {
    play_until(game, |seat, call| Some(players[seat].call(call)), on_answer);
}

/// As [`play_unguarded`], but `ask` makes each call. If `ask` returns `None`, play stops and that
/// call remains due.
#[inline]
pub fn play_until(
    game: &mut Game,
    mut ask: impl FnMut(usize, Call<'_>) -> Option<Answer>,
    mut on_answer: impl FnMut(&Game, &Answer),
) {
    while let Some(answer) = game.due().and_then(|(seat, call)| ask(seat, call)) {
        game.answer(&answer);
        on_answer(game, &answer);
    }
}
