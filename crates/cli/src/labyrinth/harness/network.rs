//! The harnesses that play over TCP.

use std::io;
use std::net::TcpStream;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::Context;
use maze_arena::bot::Stop;
use maze_arena::labyrinth::remote::{Arrival, Client, SeatedGame, dial};
use maze_arena::os::has_hung_up;
use maze_labyrinth::referee::PLAYER_THREAD;
use maze_labyrinth::{Game, PlayerSpec, json};

use super::local::announce;
use crate::labyrinth::tcp::{CONNECTION_LIMIT, MAX_SEATS, MIN_SEATS, look_up, open_lobby};
use crate::log::log;
use crate::watch::Watch;

/// How long the first client waits for the server to come up.
const SERVER_TIMEOUT: Duration = Duration::from_secs(60);

pub(super) fn xserver(
    address: (&str, u16),
    wait: Duration,
    timeout: Duration,
    watch: &mut Watch,
) -> anyhow::Result<(Vec<String>, Vec<String>)> {
    let game: Game = json::read(io::stdin(), |values| values.take("the state"))?;
    let mut lobby = open_lobby(address, CONNECTION_LIMIT, timeout, &Stop::new())?;
    if address.1 == 0 {
        log(format_args!("listening on {}", lobby.address()));
    }
    watch.open()?;
    let wanted = if game.seats() < MIN_SEATS { MAX_SEATS } else { game.seats().min(MAX_SEATS) };
    let explain = |arrival: Arrival| {
        if arrival.outcome.is_err() {
            log(arrival);
        }
    };
    if lobby.wait_for(wanted, Instant::now() + wait, explain) < MIN_SEATS {
        lobby.wait_for(wanted, Instant::now() + wait, explain);
    }
    let players = lobby.seat(wanted.min(game.seats()));
    if players.len() < MIN_SEATS {
        return Ok(Default::default());
    }
    thread::spawn(|| lobby.refuse_all());
    let mut setup = game.to_setup();
    setup.players.truncate(players.len());
    let seated = SeatedGame::new(Game::new(setup)?, players);
    let on_answer = watch.on_answer(&seated);
    let finished = seated.play(&Stop::new(), on_answer).expect("nothing stops it");
    Ok(announce(finished.verdict()))
}

pub(super) fn xclients((host, port): (&str, u16), stagger: Duration) -> anyhow::Result<()> {
    let specs: Vec<PlayerSpec> = json::read(io::stdin(), |values| values.take("the player specs"))?;
    let addresses = look_up(host, port)?;
    let mut clients = Vec::new();
    let mut next_start = Instant::now();
    for spec in specs {
        thread::sleep(next_start.saturating_duration_since(Instant::now()));
        let socket = if clients.is_empty() {
            dial(&addresses, Some(Instant::now() + SERVER_TIMEOUT))
                .with_context(|| format!("no server came up at {host}:{port}; start xserver"))
        } else {
            dial(&addresses, Some(Instant::now())).map_err(Into::into)
        };
        match socket.and_then(|socket| Ok(start_client(&spec, socket)?)) {
            Ok(client) => {
                clients.push(client);
                next_start = Instant::now() + stagger;
            }
            Err(error) if clients.is_empty() => return Err(error),
            Err(error) => log(format_args!("skipped {}: {error}", spec.name.escape_debug())),
        }
    }
    // A player that hangs never notices that its connection has closed, so the socket is polled.
    for (socket, player) in clients {
        while !player.is_finished() && !has_hung_up(&socket, Duration::from_millis(20)) {}
    }
    Ok(())
}

/// Signs up and plays on a thread, whose panic closes the connection.
fn start_client(spec: &PlayerSpec, socket: TcpStream) -> io::Result<(TcpStream, JoinHandle<()>)> {
    let client = Client::sign_up(socket.try_clone()?, &spec.name)?;
    let (name, mut player) = (spec.name.escape_debug().to_string(), spec.player());
    let thread = thread::Builder::new().name(PLAYER_THREAD.to_owned()).spawn(move || {
        if let Err(error) = client.play(&mut *player, drop) {
            log(format_args!("{name} left the server: {error}"));
        }
    })?;
    Ok((socket, thread))
}
