//! Hosting game after game, each on a thread of its own.

use std::error::Error;
use std::sync::Arc;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use maze_labyrinth::{Answer, Game, House};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::arrangements::Arrangements;
use super::bot_player::BotPlayer;
use super::game::{FinishedGame, SeatedGame};
use super::history::{History, Hosted};
use super::identity::{Labels, PlayerId};
use super::lobby::{Arrival, Lobby};
use crate::batch::item_seed;
use crate::bot::{Bot, Pool, StartError, Stop};
use crate::labyrinth::config::DealConfig;
use crate::os::Process;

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
    /// The board and the extra goals of every game.
    pub deal: DealConfig,
    /// With the [`History`], this decides the deals.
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
    /// A game could not be started, for this reason, and its clients were disconnected.
    Cancelled(String),
    /// A game is over.
    Finished(Hosted, Box<FinishedGame>),
}

/// The server's state between games.
struct Scheduler<'a> {
    host: &'a Host,
    lobby: Lobby,
    labels: Labels,
    arrangements: Arrangements,
    /// Gives a seed for each game.
    seeds: Xoshiro256PlusPlus,
    /// The label, the id and the kept processes of each filler.
    fillers: Vec<(String, PlayerId, Pool)>,
    stop: &'a Stop,
}

impl Host {
    /// Starts each filler once, so that one that cannot start fails before the first game.
    pub fn check_fillers(&self, stop: &Stop) -> Result<(), StartError> {
        let start = |bot| BotPlayer::start(bot, 0, self.timeout, None, stop).map(drop);
        self.fillers.iter().try_for_each(start)
    }

    /// Reserves enough open files for every client to have its own game against the fillers. Lowers
    /// the limit of `lobby` if the system allows too few.
    pub fn reserve_files(&self, lobby: &mut Lobby) {
        let seated = self.fillers.iter().take(self.seats - 1);
        let commands = seated.filter(|bot| matches!(bot, Bot::Command(_))).count();
        lobby.reserve_files(1 + commands * Process::FILES);
    }

    /// Hosts the clients of `lobby` until the last game ends or `stop`, the lobby's own token, is
    /// requested. Games that a stop cuts short are not reported.
    ///
    /// `report` gets each event on this thread. `watch` is shown each new game, and gives the
    /// callback for [`SeatedGame::play`].
    pub fn run<W: FnMut(&Game, &Answer)>(
        &self,
        lobby: Lobby,
        history: History,
        stop: &Stop,
        watch: impl Fn(&SeatedGame) -> W + Sync,
        report: impl FnMut(Event),
    ) {
        let History { next_number: first, mut labels, .. } = history;
        let (mut fillers, mut seated) = (Vec::new(), Vec::new());
        for bot in &self.fillers {
            let id = PlayerId::of_bot(bot);
            let label = labels.assign(&bot.to_string(), id, &seated);
            seated.push(label.clone());
            fillers.push((label, id, Pool::default()));
        }
        let seed = if first == 0 { self.seed } else { item_seed(self.seed, first) };
        let (seeds, arrangements) =
            (Xoshiro256PlusPlus::seed_from_u64(seed), Arrangements::new(item_seed(seed, 0)));
        let scheduler = Scheduler { host: self, lobby, labels, arrangements, seeds, fillers, stop };
        let (sender, events) = mpsc::sync_channel(EVENT_BACKLOG);
        thread::scope(|scope| {
            // A send fails only if `report` has panicked.
            scope.spawn(|| scheduler.run(first, &watch, move |event| drop(sender.send(event))));
            events.into_iter().for_each(report);
        });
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
}

impl Scheduler<'_> {
    fn run<W: FnMut(&Game, &Answer)>(
        mut self,
        first: u64,
        watch: &(impl Fn(&SeatedGame) -> W + Sync),
        send: impl Fn(Event) + Sync,
    ) {
        let (host, stop, send) = (self.host, self.stop, &send);
        thread::scope(move |scope| {
            let mut number = first;
            while number.wrapping_sub(first) < host.games {
                host.wait_for_players(&mut self.lobby, stop, |it| send(Event::Arrived(it)));
                if stop.is_requested() {
                    break;
                }
                let started = self.seat_game(number).and_then(|(game, hosted, slots)| {
                    let play = move || {
                        let on_answer = watch(&game);
                        let finished = game.play(stop, on_answer);
                        // The slots outlast an ejected client, as the fillers' files do.
                        drop(slots);
                        if let Some(finished) = finished {
                            send(Event::Finished(hosted, Box::new(finished)));
                        }
                    };
                    Ok(thread::Builder::new().name("game".to_owned()).spawn_scoped(scope, play)?)
                });
                match started {
                    Ok(_) => number = number.wrapping_add(1),
                    Err(error) => send(Event::Cancelled(error.to_string())),
                }
            }
        });
    }

    /// Seats the longest-waiting clients for game `number`. Also returns their lobby slots.
    fn seat_game(&mut self, number: u64) -> Result<(SeatedGame, Hosted, Slots), Box<dyn Error>> {
        let Host { seats, deal, timeout, .. } = *self.host;
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(self.seeds.next_u64());
        let deal_seed = rng.next_u64();
        let (mut clients, mut slots, mut line_up) = (Vec::new(), Vec::new(), Vec::new());
        for client in self.lobby.take_oldest(seats) {
            let label = self.labels.assign(&client.name, client.id, &line_up);
            line_up.push(label.clone());
            slots.push(client.slot);
            // The youngest plays first.
            clients.insert(0, (client.id, (label, client.player)));
        }
        let mut fillers = Vec::new();
        let needed = self.host.fillers.iter().zip(&self.fillers).take(seats - clients.len());
        for (bot, (label, id, pool)) in needed {
            let player = BotPlayer::start(bot, rng.next_u64(), timeout, Some(pool), self.stop)?;
            fillers.push((*id, (label.clone(), player)));
        }
        let (ids, players): (_, Vec<_>) =
            self.arrangements.arrange(line_up, clients, fillers).into_iter().unzip();
        let game = deal.for_players(players.len())?.game(deal_seed);
        Ok((SeatedGame::new(game, players), Hosted { number, ids }, slots))
    }
}

type Slots = Vec<Arc<()>>;
