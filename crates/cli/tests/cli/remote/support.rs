//! A `maze` in the background, and a client whose every byte a test chooses.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use maze_labyrinth::{
    Coordinate, Deal, Euclid, Fault, FaultKind, Game, Mechanism, Method, Player, Referee, Size,
    State, Strategy, Turn,
};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, from_value, json};

use crate::{MAZE, repository};

/// Longer than anything that works takes, on any machine.
pub(super) const PATIENCE: Duration = Duration::from_secs(120);

pub(super) fn eventually(what: &str, mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !condition() {
        assert!(Instant::now() < deadline, "still waiting until {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

/// A running `maze labyrinth`, killed on drop.
pub(super) struct Running {
    pub(super) child: Child,
    stdout: Receiver<String>,
    stderr: Receiver<String>,
}

impl Running {
    pub(super) fn start(arguments: &str, input: &str) -> Self {
        let mut child = Command::new(MAZE)
            .arg("labyrinth")
            .args(shell_words::split(arguments).unwrap())
            .current_dir(repository())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let stdout = lines(child.stdout.take().unwrap());
        let stderr = lines(child.stderr.take().unwrap());
        Self { child, stdout, stderr }
    }

    /// Starts a server on a free port.
    pub(super) fn listen(arguments: &str, input: &str) -> (Self, SocketAddr) {
        let server = Self::start(arguments, input);
        let address = server.remark("listening on").split(' ').nth(2).unwrap().parse().unwrap();
        (server, address)
    }

    pub(super) fn xserver(game: &Game, options: &str) -> (Self, SocketAddr) {
        Self::listen(&format!("harness xserver 0 {options}"), &json!(game).to_string())
    }

    /// The next line of standard output.
    pub(super) fn line(&self) -> String {
        self.stdout.recv_timeout(PATIENCE).unwrap()
    }

    pub(super) fn rest_of_output(&self) -> Vec<String> {
        self.stdout.iter().collect()
    }

    pub(super) fn json(&self) -> Value {
        serde_json::from_str(&self.line()).unwrap()
    }

    /// Waits for a line of standard error that has `text` in it.
    #[track_caller]
    pub(super) fn remark(&self, text: &str) -> String {
        let mut others = Vec::new();
        loop {
            match self.stderr.recv_timeout(PATIENCE) {
                Ok(line) if line.contains(text) => return line,
                Ok(line) => others.push(line),
                Err(_) => panic!("{text:?} is not in {others:#?}"),
            }
        }
    }

    pub(super) fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    pub(super) fn exit_code(&mut self) -> Option<i32> {
        eventually("maze exits", || self.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn lines(pipe: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || BufReader::new(pipe).lines().try_for_each(|l| sender.send(l.unwrap())));
    receiver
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
        let inner = Mechanism::new(name.to_owned(), Euclid);
        Box::new(Fallible { inner, fails: fails.filter(|_| name == "bad") }) as _
    };
    let players = names.iter().map(player).collect();
    let mut verdict = Referee::with_timeout(PATIENCE).run(players, game.clone()).unwrap();
    verdict.winners.sort();
    json!([verdict.winners, verdict.ejected.iter().map(|(name, _)| name).collect::<Vec<_>>()])
}

struct Fallible {
    inner: Mechanism<Euclid>,
    fails: Option<Method>,
}

impl Fallible {
    fn enter(&mut self, method: Method) -> Result<&mut Mechanism<Euclid>, Fault> {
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
