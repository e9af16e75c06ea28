//! Servers in the background, and a client whose every byte a test chooses.

use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpStream};
use std::thread;
use std::time::Duration;

use maze_labyrinth::{
    Coordinate, Deal, Euclid, Fault, FaultKind, Game, Method, Player, Referee, Size, State,
    Strategy, StrategyPlayer, Turn,
};
use serde_json::{Value, from_value, json};

use crate::running::{PATIENCE, Running, address_in};

impl Running {
    /// Starts a subcommand of `maze labyrinth`.
    pub(super) fn start(arguments: &str, input: &str) -> Self {
        Self::maze(&format!("labyrinth {arguments}"), input)
    }

    /// Starts a server on a free port.
    pub(super) fn listen(arguments: &str, input: &str) -> (Self, SocketAddr) {
        let server = Self::start(arguments, input);
        let address = address_in(&server.log("listening on"));
        (server, address)
    }

    pub(super) fn xserver(game: &Game, options: &str) -> (Self, SocketAddr) {
        Self::listen(&format!("harness xserver 0 {options}"), &json!(game).to_string())
    }
}

/// One end of a connection, written without the code under test.
pub(super) struct Peer {
    pub(super) socket: TcpStream,
    reader: BufReader<TcpStream>,
    goal: Coordinate,
}

impl Peer {
    pub(super) fn new(socket: TcpStream) -> Self {
        socket.set_nodelay(true).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        let reader = BufReader::new(socket.try_clone().unwrap());
        Self { socket, reader, goal: Coordinate::default() }
    }

    pub(super) fn connect(address: SocketAddr) -> Self {
        Self::new(TcpStream::connect(address).unwrap())
    }

    pub(super) fn named(address: SocketAddr, name: &str) -> Self {
        let mut peer = Self::connect(address);
        peer.send(json!(name).to_string());
        peer
    }

    /// Whether the other end was still there to take all of `bytes`.
    pub(super) fn send(&mut self, bytes: impl AsRef<[u8]>) -> bool {
        self.socket.write_all(bytes.as_ref()).is_ok()
    }

    pub(super) fn send_bytewise(&mut self, text: &str) {
        for byte in text.bytes() {
            self.send([byte]);
            thread::sleep(Duration::from_micros(200));
        }
    }

    /// Sends an endless string, a letter at a time, until the other end hangs up.
    pub(super) fn drip(&mut self) {
        self.send("\"");
        while self.send("a") {
            thread::sleep(Duration::from_millis(200));
        }
    }

    /// Closes with a reset instead of a goodbye.
    pub(super) fn reset(self) {
        rustix::net::sockopt::set_socket_linger(&self.socket, Some(Duration::ZERO)).unwrap();
    }

    /// The next line's value, unless the other end hangs up.
    pub(super) fn receive(&mut self) -> Option<Value> {
        let mut line = String::new();
        match self.reader.read_line(&mut line) {
            Err(error) if error.kind() != std::io::ErrorKind::ConnectionReset => panic!("{error}"),
            Ok(0) | Err(_) => None,
            Ok(_) => Some(serde_json::from_str(&line).unwrap()),
        }
    }

    /// Euclid's reply to `call`, with no newline.
    pub(super) fn reply_to(&mut self, call: &Value) -> String {
        if call[0] == "take-turn" {
            let state = from_value(call[1][0].clone()).unwrap();
            return json!(Euclid.choose(&state, self.goal)).to_string();
        }
        if call[0] == "setup" {
            self.goal = from_value(call[1][1].clone()).unwrap();
        }
        json!("void").to_string()
    }

    /// Plays well until a call of `method`, which it returns unanswered.
    pub(super) fn play_until(&mut self, method: &str) -> Option<Value> {
        while let Some(call) = self.receive() {
            if call[0] == method {
                return Some(call);
            }
            let reply = self.reply_to(&call);
            self.send(reply);
        }
        None
    }

    /// Plays well until the server hangs up.
    pub(super) fn play(mut self) {
        self.play_until("");
    }

    pub(super) fn play_in_background(self) {
        thread::spawn(|| self.play());
    }
}

/// A game long enough for everyone to get turns and later goals.
pub(super) fn game(players: usize) -> Game {
    Deal::new(Size::STANDARD, players, 6).unwrap().game(3)
}

/// What xserver should print for `game`, according to the referee in this process. Everyone plays
/// as Euclid, but for a player called "bad", who fails its first call of `fails`.
pub(super) fn expected(game: &Game, names: &[&str], fails: Option<Method>) -> Value {
    let player = |&name: &&str| {
        let inner = StrategyPlayer::new(name.to_owned(), Euclid);
        Box::new(Fallible { inner, fails: fails.filter(|_| name == "bad") }) as _
    };
    let players = names.iter().map(player).collect();
    let mut verdict = Referee::with_timeout(PATIENCE).run(players, game.clone()).unwrap();
    verdict.winners.sort();
    json!([verdict.winners, verdict.ejected.iter().map(|(name, _)| name).collect::<Vec<_>>()])
}

struct Fallible {
    inner: StrategyPlayer<Euclid>,
    fails: Option<Method>,
}

impl Fallible {
    fn enter(&mut self, method: Method) -> Result<&mut StrategyPlayer<Euclid>, Fault> {
        if self.fails == Some(method) {
            return Err(Fault::new(FaultKind::Crash, "as planned"));
        }
        Ok(&mut self.inner)
    }
}

impl Player for Fallible {
    fn name(&mut self) -> Result<String, Fault> {
        self.inner.name()
    }

    fn setup(&mut self, state: Option<&State>, goal: Coordinate) -> Result<(), Fault> {
        self.enter(Method::Setup)?.setup(state, goal)
    }

    fn take_turn(&mut self, state: &State) -> Result<Turn, Fault> {
        self.enter(Method::TakeTurn)?.take_turn(state)
    }

    fn win(&mut self, won: bool) -> Result<(), Fault> {
        self.enter(Method::Win)?.win(won)
    }
}
