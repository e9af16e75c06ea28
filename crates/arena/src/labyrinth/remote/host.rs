//! Hosting game after game, each on a thread of its own.

use std::sync::mpsc::{self, SyncSender};
use std::time::{Duration, Instant};
use std::{io, thread};

use maze_labyrinth::{Answer, Deal, DealError, Game, House, Size};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::game::{FinishedGame, SeatedGame};
use super::lobby::{Arrival, Lobby};
use super::player::start_player;
use crate::bot::{Bot, StartError, Stop};

/// How far reporting may fall behind before new games wait for it.
const EVENT_BACKLOG: usize = 4096;

/// The settings of a server.
///
/// A game starts as soon as clients fill its seats. Otherwise it starts `wait` after its first
/// client signed up, with the `fillers` in empty seats, or as soon after that as it has two players.
/// A client who hangs up while waiting gets no seat.
#[derive(Clone, Debug)]
pub struct Host {
    /// The most players in a game.
    pub seats: usize,
    /// The size of every board.
    pub size: Size,
    /// The extra goals of every game.
    pub extra_goals: usize,
    /// With its number and its count of players, this decides a game's deal.
    pub seed: u64,
    /// How long a game waits for clients.
    pub wait: Duration,
    /// Each takes one seat that is still empty after the wait.
    pub fillers: Vec<Bot<House>>,
    /// How long a filler's command may take over one call.
    pub timeout: Duration,
    /// How many games to host.
    pub games: u64,
}

/// An event of a running [`Host`].
#[derive(Clone, Debug)]
pub enum Event {
    /// A client signed up or was turned away.
    Arrived(Arrival),
    /// The game with this number, counted from 0 in the order of starting, is over.
    Finished(u64, Box<FinishedGame>),
}

/// Why a [`Host`] cannot go on. No client can cause this.
#[derive(Debug, thiserror::Error)]
pub enum HostError {
    /// The seats do not fit the board.
    #[error(transparent)]
    Deal(#[from] DealError),
    /// A filler's command cannot be started.
    #[error(transparent)]
    Start(#[from] StartError),
    /// The system has no more threads.
    #[error("cannot start a game: {0}; allow fewer connections")]
    Thread(#[from] io::Error),
}

impl Host {
    /// Finds out now, and not at the first game, whether every filler can be started.
    pub fn check_fillers(&self, stop: &Stop) -> Result<(), StartError> {
        for bot in &self.fillers {
            start_player(bot, 0, self.timeout, stop)?;
        }
        Ok(())
    }

    /// Hosts the clients of `lobby` until the last game ends or `stop`, the lobby's own token, is
    /// requested. Games that a stop cuts short are not reported.
    ///
    /// `report` gets each event on this thread, and an error from it requests the stop. `watch` is
    /// shown each new game, and gives the callback for [`SeatedGame::play`].
    pub fn run<W, E>(
        &self,
        lobby: Lobby,
        stop: &Stop,
        watch: impl Fn(u64, &SeatedGame) -> W + Sync,
        report: impl FnMut(Event) -> Result<(), E>,
    ) -> Result<(), E>
    where
        W: FnMut(&Game, &Answer),
        E: From<HostError>,
    {
        let (sender, events) = mpsc::sync_channel(EVENT_BACKLOG);
        thread::scope(|scope| {
            let scheduler = scope.spawn(|| self.run_games(lobby, stop, &watch, sender));
            let reported = events.into_iter().try_for_each(report).inspect_err(|_| stop.request());
            let hosted = scheduler.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            reported.and(hosted.map_err(E::from))
        })
    }

    fn run_games<W: FnMut(&Game, &Answer)>(
        &self,
        mut lobby: Lobby,
        stop: &Stop,
        watch: &(impl Fn(u64, &SeatedGame) -> W + Sync),
        sender: SyncSender<Event>,
    ) -> Result<(), HostError> {
        // A send fails only after `report` has, by when everything is stopping.
        let send = &|event| drop(sender.send(event));
        let mut seeds = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        thread::scope(move |scope| {
            for number in 0..self.games {
                self.wait_for_players(&mut lobby, stop, |arrival| send(Event::Arrived(arrival)));
                if stop.is_requested() {
                    break;
                }
                let game = self.seat_game(seeds.next_u64(), &mut lobby, stop)?;
                thread::Builder::new().name("game".to_owned()).spawn_scoped(scope, move || {
                    let on_answer = watch(number, &game);
                    let played = game.play(on_answer);
                    if !stop.is_requested() {
                        send(Event::Finished(number, Box::new(played)));
                    }
                })?;
            }
            Ok(())
        })
    }

    /// Waits until the next game can start, or a stop is requested.
    fn wait_for_players(&self, lobby: &mut Lobby, stop: &Stop, report: impl Fn(Arrival)) {
        let wait_for_at_least = |lobby: &mut Lobby, wanted| loop {
            let waiting = lobby.wait_for(wanted, Instant::now() + Duration::from_secs(60), &report);
            if waiting >= wanted || stop.is_requested() {
                break waiting;
            }
        };
        let mut deadline = None;
        while !stop.is_requested() {
            wait_for_at_least(lobby, 1);
            let due = *deadline.get_or_insert_with(|| Instant::now() + self.wait);
            let mut waiting = lobby.wait_for(self.seats, due, &report);
            if self.fillers.is_empty() {
                waiting = wait_for_at_least(lobby, 2);
            }
            match lobby.remove_disconnected(self.seats, &report) {
                0 => return,
                disconnected if disconnected == waiting => deadline = None,
                // Those who stay keep their deadline, however many come and go.
                _ => {}
            }
        }
    }

    fn seat_game(
        &self,
        seed: u64,
        lobby: &mut Lobby,
        stop: &Stop,
    ) -> Result<SeatedGame, HostError> {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let deal_seed = rng.next_u64();
        let mut players = lobby.seat(self.seats);
        for bot in self.fillers.iter().take(self.seats - players.len()) {
            players.push(start_player(bot, rng.next_u64(), self.timeout, stop)?);
        }
        let game = Deal::new(self.size, players.len(), self.extra_goals)?.game(deal_seed);
        Ok(SeatedGame::new(game, players))
    }
}
