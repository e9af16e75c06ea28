//! Hosting game after game, each table on a thread of its own.

use std::sync::mpsc::{self, SyncSender};
use std::time::{Duration, Instant};
use std::{io, thread};

use maze_labyrinth::{Answer, Deal, DealError, Game, House, Size};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::lobby::{Arrival, Lobby};
use super::player::start_player;
use super::table::{Played, Table};
use crate::bot::{Bot, StartError, Stop};

/// How far reporting may fall behind before new games wait for it.
const EVENT_BACKLOG: usize = 4096;

/// The house rules of a server.
///
/// A table starts as soon as clients fill its seats. Otherwise it starts `wait` after its first
/// client signed up, with the `fillers` in empty seats, or as soon after that as it has two players.
/// A client who hangs up while waiting gets no seat.
#[derive(Clone, Debug)]
pub struct Host {
    /// The most players at a table.
    pub seats: usize,
    /// The size of every board.
    pub size: Size,
    /// The extra goals of every game.
    pub extra_goals: usize,
    /// With its number and its count of players, this decides a game's deal.
    pub seed: u64,
    /// How long a table waits for clients.
    pub wait: Duration,
    /// Each takes one seat that is still empty after the wait.
    pub fillers: Vec<Bot<House>>,
    /// How long a filler's command may take over one call.
    pub timeout: Duration,
    /// How many games to host.
    pub games: u64,
}

/// News from a running [`Host`].
#[derive(Clone, Debug)]
pub enum Event {
    /// A client signed up or was turned away.
    Arrived(Arrival),
    /// The game with this number, counted from 0 in the order of starting, is over.
    Finished(u64, Box<Played>),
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
    #[error("cannot start a table: {0}; allow fewer connections")]
    Thread(#[from] io::Error),
}

impl Host {
    /// Finds out now, and not at the first table, whether every filler can be started.
    pub fn rehearse(&self, stop: &Stop) -> Result<(), StartError> {
        for bot in &self.fillers {
            start_player(bot, 0, self.timeout, stop)?;
        }
        Ok(())
    }

    /// Hosts the clients of `lobby` until the last game ends or `stop`, the lobby's own token, is
    /// requested. Games that a stop cuts short are not reported.
    ///
    /// `report` gets each event on this thread, and an error from it requests the stop. `watch` is
    /// shown each new table, and gives the witness for [`Table::play`].
    pub fn run<W, E>(
        &self,
        lobby: Lobby,
        stop: &Stop,
        watch: impl Fn(u64, &Table) -> W + Sync,
        report: impl FnMut(Event) -> Result<(), E>,
    ) -> Result<(), E>
    where
        W: FnMut(&Game, &Answer),
        E: From<HostError>,
    {
        let (news, events) = mpsc::sync_channel(EVENT_BACKLOG);
        thread::scope(|scope| {
            let usher = scope.spawn(|| self.run_tables(lobby, stop, &watch, news));
            let reported = events.into_iter().try_for_each(report).inspect_err(|_| stop.request());
            let hosted = usher.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            reported.and(hosted.map_err(E::from))
        })
    }

    fn run_tables<W: FnMut(&Game, &Answer)>(
        &self,
        mut lobby: Lobby,
        stop: &Stop,
        watch: &(impl Fn(u64, &Table) -> W + Sync),
        news: SyncSender<Event>,
    ) -> Result<(), HostError> {
        // A send fails only after `report` has, by when everything is stopping.
        let tell = &|event| drop(news.send(event));
        let mut seeds = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        thread::scope(move |scope| {
            for number in 0..self.games {
                self.gather(&mut lobby, stop, |arrival| tell(Event::Arrived(arrival)));
                if stop.is_requested() {
                    break;
                }
                let table = self.lay_table(seeds.next_u64(), &mut lobby, stop)?;
                thread::Builder::new().name("table".to_owned()).spawn_scoped(scope, move || {
                    let witness = watch(number, &table);
                    let played = table.play(witness);
                    if !stop.is_requested() {
                        tell(Event::Finished(number, Box::new(played)));
                    }
                })?;
            }
            Ok(())
        })
    }

    /// Waits until the next table can start, or a stop is requested.
    fn gather(&self, lobby: &mut Lobby, stop: &Stop, note: impl Fn(Arrival)) {
        let wait_for_at_least = |lobby: &mut Lobby, wanted| loop {
            let waiting = lobby.wait_for(wanted, Instant::now() + Duration::from_secs(60), &note);
            if waiting >= wanted || stop.is_requested() {
                break waiting;
            }
        };
        let mut deadline = None;
        while !stop.is_requested() {
            wait_for_at_least(lobby, 1);
            let due = *deadline.get_or_insert_with(|| Instant::now() + self.wait);
            let mut waiting = lobby.wait_for(self.seats, due, &note);
            if self.fillers.is_empty() {
                waiting = wait_for_at_least(lobby, 2);
            }
            match lobby.dismiss_leavers(self.seats, &note) {
                0 => return,
                leavers if leavers == waiting => deadline = None,
                // Those who stay keep their deadline, however many come and go.
                _ => {}
            }
        }
    }

    fn lay_table(&self, seed: u64, lobby: &mut Lobby, stop: &Stop) -> Result<Table, HostError> {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let deal_seed = rng.next_u64();
        let mut players = lobby.seat(self.seats);
        for bot in self.fillers.iter().take(self.seats - players.len()) {
            players.push(start_player(bot, rng.next_u64(), self.timeout, stop)?);
        }
        let game = Deal::new(self.size, players.len(), self.extra_goals)?.game(deal_seed);
        Ok(Table::new(game, players))
    }
}
