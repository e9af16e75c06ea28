//! A server's results are right and whole, whatever its clients, its reader and its limits do.

use std::io::{self, BufRead, BufReader, Write};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use super::support::Peer;
use crate::running::{Running, address_in, eventually};
use crate::scratch::Scratch;
use crate::{MAZE, maze, stdout};

/// `serve` in `folder`, after the shell command `first`.
fn command(folder: &Path, first: &str, options: &str) -> Command {
    let line = format!(r#"{first}; exec "$0" labyrinth serve --port 0 --timeout 120 {options}"#);
    let mut shell = Command::new("sh");
    shell.args(["-c", &line, MAZE]).current_dir(folder);
    shell
}

fn serve(folder: &Path, first: &str, options: &str) -> (Running, SocketAddr) {
    let server = Running::spawn(command(folder, first, options), Some(""));
    let address = address_in(&server.log("listening on"));
    (server, address)
}

/// A server whose output nobody reads, but for its first line.
fn serve_unread(folder: &Path, options: &str, out: impl Into<Stdio>) -> (Child, SocketAddr) {
    let mut command = command(folder, ":", options);
    let mut server = command.stdout(out).stderr(Stdio::piped()).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(server.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
    (server, address_in(&line))
}

#[test]
fn a_client_and_a_filler_take_turns_to_go_first() {
    let (server, address) = serve(".".as_ref(), ":", "--bot euclid --wait 0 --json");
    let mut firsts = [(); 6].map(|()| {
        Peer::named(address, "euclid").play();
        server.json()["players"][0].as_str().unwrap().to_owned()
    });
    firsts.sort();
    assert_eq!(firsts, ["euclid", "euclid", "euclid", "euclid#2", "euclid#2", "euclid#2"]);
}

#[test]
fn two_bots_of_one_name_keep_their_own_results_across_a_restart() {
    let scratch = Scratch::new();
    for bots in [["euclid", "random"], ["random", "euclid"]] {
        let options = "--seats 2 --goals 7 --games 5 --seed 1 --out out.jsonl --resume";
        let (mut server, address) = serve(scratch.as_ref(), ":", options);
        let _clients = bots.map(|bot| {
            let connect = format!("connect {address} --bot {bot} --name ada --games 5");
            let client = Running::start(&connect, "");
            server.log("ada signed up");
            client
        });
        assert_eq!(server.exit_code(), Some(0));
    }
    let games = scratch.entries("out.jsonl");
    for (number, game) in games.iter().enumerate() {
        assert_eq!(game["players"][game["winners"][0].as_u64().unwrap() as usize], "ada");
        assert_eq!(games.iter().filter(|other| other["dealt"] == game["dealt"]).count(), 1);
        assert!(games.iter().any(|other| other["hosted"]["number"] == number));
    }
    let report = maze("report --json").arg(scratch.path("out.jsonl")).assert().success();
    assert_eq!(stdout(&report).parse::<Value>().unwrap()["bots"].as_array().unwrap().len(), 2);
}

#[test]
fn idle_clients_cannot_use_up_the_files() {
    let options = r#"--bot "x='$0' labyrinth bot euclid" --wait 0"#;
    let server = Running::spawn(command(".".as_ref(), "ulimit -n 304", options), Some(""));
    let address = address_in(&server.log("for up to 40 connections"));
    // Each has a game against the command to itself, and never replies.
    let seated = || {
        let mut client = Peer::named(address, "idle");
        client.receive().map(|_| client)
    };
    let idle: Vec<_> = std::iter::from_fn(seated).collect();
    assert_eq!(idle.len(), 40);
    server.log("the limit of 40 connections is reached");
    drop(idle);
    eventually("another client gets a game", || seated().is_some());
}

#[test]
fn games_are_recorded_while_nobody_reads_the_output() {
    let scratch = Scratch::new();
    let (mut server, address) =
        serve_unread(scratch.as_ref(), "--bot euclid --wait 0 --out out.jsonl", Stdio::piped());
    // Each gives a long line, so that both pipes fill.
    for _ in 0..400 {
        let mut unnamed = Peer::named(address, &"-".repeat(200));
        let mut ejected = Peer::named(address, "bad");
        ejected.send(json!("?".repeat(200)).to_string());
        while ejected.receive().is_some() || unnamed.receive().is_some() {}
    }
    let lines = || scratch.read("out.jsonl").lines().count();
    eventually("every game is recorded", || lines() == 401);
    kill_process(Pid::from_child(&server), Signal::INT).unwrap();
    assert_eq!(server.wait().unwrap().code(), Some(0));
}

#[test]
fn a_closed_output_is_an_error_unless_there_is_a_record() {
    for (options, code, message) in
        [("", 1, "results were lost"), ("--games 3 --out out.jsonl", 0, "not every result")]
    {
        let scratch = Scratch::new();
        let (reader, mut writer) = io::pipe().unwrap();
        drop(reader);
        // A process that another test is starting may hold the reader for a moment.
        eventually("the pipe is closed", || writer.write(b"\n").is_err());
        let (server, address) =
            serve_unread(scratch.as_ref(), &format!("--bot euclid --wait 0 {options}"), writer);
        (0..if code == 0 { 3 } else { 1 }).for_each(|_| Peer::named(address, "ada").play());
        let output = server.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(code));
        assert!(String::from_utf8_lossy(&output.stderr).contains(message), "{output:?}");
    }
}

#[test]
fn a_limit_on_the_size_of_files_leaves_whole_lines_and_an_error() {
    let scratch = Scratch::new();
    let options = "--bot euclid --wait 0 --out out.jsonl";
    let (mut server, address) = serve(scratch.as_ref(), "ulimit -f 4", options);
    let client = thread::spawn(move || {
        while let Ok(socket) = std::net::TcpStream::connect(address) {
            let mut peer = Peer::new(socket);
            peer.send(r#""ada""#);
            peer.play();
        }
    });
    server.log("File too large");
    assert_eq!(server.exit_code(), Some(1));
    client.join().unwrap();
    assert!((1..server.rest_of_output().len()).contains(&scratch.entries("out.jsonl").len()));
}

#[test]
fn connect_lets_the_host_see_why_its_bot_failed() {
    let illegal = r#"[1,"LEFT",0,{"row#":0,"column#":0}]"#;
    for (reply, reason) in [(illegal, "illegal turn"), ("oops", "bad reply"), ("[0,", "timeout")] {
        let (server, address) =
            Running::listen("serve --port 0 --bot euclid --wait 0 --timeout 3", "");
        let script = format!(r#"read a; echo '"void"'; read a; echo '{reply}'; read a"#);
        let bot = format!("ada={}", shell_words::join(["sh", "-c", &script]));
        maze(&format!("labyrinth connect {address} --timeout 2 --bot")).arg(bot).assert().code(1);
        server.line();
        let ejection = server.line();
        assert!(
            ejection.starts_with(&format!("  ada was ejected in take-turn: {reason}")),
            "{ejection}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn connect_signs_up_once_its_bot_has_started() {
    let (_server, address) =
        Running::listen("serve --port 0 --bot euclid --wait 0 --timeout 2", "");
    let script = format!("sleep 3; {} labyrinth bot euclid", shell_words::quote(MAZE));
    let bot = format!("ada={}", shell_words::join(["sh", "-c", &script]));
    maze(&format!("labyrinth connect {address} --bot")).arg(bot).assert().success();
}
