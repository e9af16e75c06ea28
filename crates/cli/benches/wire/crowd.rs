//! A thousand clients on one server at once, every tenth of them misbehaving.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use maze_arena::labyrinth::remote::{Client, SessionEnd};
use maze_labyrinth::{Euclid, StrategyPlayer};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::server::Server;

const CLIENTS: usize = 1000;
const WELL_BEHAVED: usize = CLIENTS - CLIENTS / 10;
const MEGABYTES: f64 = 200.0;

/// How many of the offences, from the first, take the place of a name.
const NAMELESS: usize = 2;

/// Each ends when the server hangs up, if not before.
const OFFENCES: [fn(TcpStream) -> io::Result<()>; 10] = [
    |socket| Ok(rustix::net::sockopt::set_socket_linger(socket, Some(Duration::ZERO))?),
    drip,
    |socket| drip(reach_turn(socket)?),
    |socket| reach_turn(socket).map(drop),
    |socket| reply(socket, &b""[..]),
    |socket| reply(socket, &br#"[0,"LE"#[..]),
    |socket| reply(socket, &b"I shall \xff pass\n"[..]),
    |socket| reply(socket, &br#"[0,"LEFT",45,{"row#":0,"column#":0}]"#[..]),
    |socket| reply(socket, io::repeat(b'[').take(1 << 20)),
    |socket| reply(socket, b"\"".chain(io::repeat(b'a').take(64 << 20))),
];

pub(crate) fn run() -> Result<()> {
    let limit = getrlimit(Resource::Nofile);
    let current = limit.current.map(|files| files.max(CLIENTS as u64 + 20));
    setrlimit(Resource::Nofile, Rlimit { current, ..limit })?;
    // Two seats make the most tables. The time for a call is the usual four seconds.
    let server = Server::start("--seats 2 --goals 50 --wait 2 --bot euclid")?;
    let (address, started, connected) = (server.address, &Gate::default(), &Gate::default());
    let run_client = |number: usize| {
        started.pass();
        match number % 10 {
            0 => misbehave(number / 10 % OFFENCES.len(), address, connected).map(|()| None),
            _ => behave(address, connected).map(Some),
        }
    };
    let start = Instant::now();
    let ends = thread::scope(|scope| {
        let clients: Vec<_> =
            (0..CLIENTS).map(|number| scope.spawn(move || run_client(number))).collect();
        let ends = clients.into_iter().map(|client| client.join().expect("no client panics"));
        ends.collect::<Result<Vec<_>>>()
    })?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(!ends.contains(&Some(SessionEnd::NoGame)), "a well-behaved client was turned away");

    let (mut reported, mut turns) = (0, 0);
    while reported < WELL_BEHAVED {
        let result = server.next_result()?;
        // Clients of one name are numbered, as in `bad#2`.
        let is_bad = |name: Option<&str>| name.is_some_and(|name| name.starts_with("bad"));
        let victim = result.ejected.iter().find(|ejection| !is_bad(ejection["name"].as_str()));
        ensure!(victim.is_none(), "a well-behaved client was ejected: {victim:?}");
        reported += result.players.iter().filter(|name| name.starts_with("good")).count();
        turns += result.turns;
    }
    let peak = server.peak_megabytes();
    writeln!(
        io::stdout(),
        "{CLIENTS} clients at once: all {WELL_BEHAVED} well-behaved ones played to the end, \
         {turns} turns in {seconds:.2} s; the server's peak memory was {}",
        peak.map_or("not measured".to_owned(), |peak| format!("{peak:.1} MB"))
    )?;
    ensure!(peak < Some(MEGABYTES), "the server should need under {MEGABYTES} MB");
    Ok(())
}

/// Holds every client back until the last has come. A `Barrier` would let them go one by one,
/// too slowly once the first are busy playing.
#[derive(Default)]
struct Gate {
    arrived: AtomicUsize,
    open: OnceLock<()>,
}

impl Gate {
    fn pass(&self) {
        if self.arrived.fetch_add(1, Ordering::Relaxed) + 1 == CLIENTS {
            self.open.get_or_init(|| ());
        }
        self.open.wait();
    }
}

fn behave(address: SocketAddr, gate: &Gate) -> Result<SessionEnd> {
    let client = TcpStream::connect(address).and_then(|socket| Client::sign_up(socket, "good"));
    gate.pass();
    Ok(client?.play(&mut StrategyPlayer::new("good", Euclid), drop)?)
}

fn misbehave(offence: usize, address: SocketAddr, gate: &Gate) -> Result<()> {
    let greeting = if offence < NAMELESS { "" } else { r#""bad""# };
    let socket = TcpStream::connect(address)
        .and_then(|mut socket| socket.write_all(greeting.as_bytes()).map(|()| socket));
    gate.pass();
    // An error here is the server hanging up, as it should.
    let _ = OFFENCES[offence](socket?);
    Ok(())
}

/// Answers `setup`, and waits to be asked for a turn.
fn reach_turn(mut socket: TcpStream) -> io::Result<TcpStream> {
    socket.write_all(br#""void""#)?;
    BufReader::new(&socket).lines().nth(1).transpose()?;
    Ok(socket)
}

fn reply(socket: TcpStream, mut text: impl Read) -> io::Result<()> {
    let mut socket = reach_turn(socket)?;
    io::copy(&mut text, &mut socket)?;
    io::copy(&mut socket, &mut io::sink()).map(drop)
}

/// Sends an endless string, slowly.
fn drip(mut socket: TcpStream) -> io::Result<()> {
    socket.write_all(b"\"")?;
    loop {
        thread::sleep(Duration::from_millis(100));
        socket.write_all(b"a")?;
    }
}
