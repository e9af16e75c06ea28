//! `maze labyrinth serve`

use std::net::SocketAddr;

use maze_arena::labyrinth::batch::GameRecord;
use maze_arena::record::{self, Reader};
use rustix::process::Signal;
use serde_json::{Value, json};

use super::support::Peer;
use crate::running::Running;
use crate::{maze, stderr, stdout};

fn serve(options: &str) -> (Running, SocketAddr) {
    Running::listen(&format!("serve --port 0 --timeout 120 {options}"), "")
}

fn seat_two(address: SocketAddr, old: &str, young: &str) {
    Peer::named(address, old).play_in_background();
    Peer::named(address, young).play_in_background();
}

#[test]
fn latecomers_play_beside_a_stalled_table() {
    let (mut server, address) = serve("--seats 2 --games 2 --json");
    assert!(address.ip().is_loopback());
    let stalled = Peer::named(address, "a");
    Peer::named(address, "b").play_in_background();
    seat_two(address, "c", "d");
    assert_eq!(server.json()["players"], json!(["d", "c"]));
    stalled.play();
    let result = server.json();
    assert_eq!((&result["players"], &result["ejected"]), (&json!(["b", "a"]), &json!([])));
    assert_eq!(server.exit_code(), Some(0));
}

#[test]
fn a_seed_repeats_the_games_and_each_game_is_new() {
    let results = || {
        let (server, address) = serve("--seats 2 --seed 5 --goals 20");
        [(); 2].map(|()| {
            seat_two(address, "a", "b");
            server.line().split_once(':').unwrap().1.to_owned()
        })
    };
    let first = results();
    assert_ne!(first[0], first[1]);
    assert_eq!(first, results());
}

#[test]
fn house_players_and_commands_fill_empty_seats() {
    let starter = "'py=python3 bots/labyrinth/starter.py'";
    let (server, address) =
        serve(&format!("--seats 3 --wait 0 --json --bot riemann --bot {starter} --bot random"));
    Peer::named(address, "ada").play();
    let result = server.json();
    let mut players: Vec<String> = serde_json::from_value(result["players"].clone()).unwrap();
    players.sort();
    assert_eq!(players, ["ada", "py", "riemann"]);
    assert_eq!(result["ejected"], json!([]));
}

#[test]
fn a_lone_client_waits_for_a_second() {
    let (server, address) = serve("--wait 0 --json");
    Peer::named(address, "a").play_in_background();
    server.log("a signed up");
    Peer::named(address, "b").play();
    assert_eq!(server.json()["players"], json!(["b", "a"]));
}

#[test]
fn a_client_that_hangs_up_while_waiting_gets_no_seat() {
    for leave in [drop, Peer::reset] {
        let (server, address) = serve("--seats 2 --wait 120 --json");
        let mut ghost = Peer::named(address, "ghost");
        server.log("ghost signed up");
        ghost.send("\n");
        leave(ghost);
        seat_two(address, "a", "b");
        server.log("ghost hung up before getting a seat");
        assert_eq!(server.json()["players"], json!(["b", "a"]));
    }
}

#[test]
fn a_record_survives_a_kill_and_is_added_to_only_on_request() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.jsonl");
    let out = format!("--seats 2 --goals 3 --json --out '{}'", file.display());
    let mut turns = 0;
    for (resume, second) in [("", r#""b""#), ("--resume", r#""b" "hello""#)] {
        let (server, address) = serve(&format!("{out} {resume}"));
        Peer::named(address, "a").play_in_background();
        let mut peer = Peer::connect(address);
        peer.send(second);
        peer.play();
        turns += server.json()["turns"].as_u64().unwrap();
    }
    let refused = maze(&format!("labyrinth serve --port 0 {out}")).assert().code(1);
    assert!(stderr(&refused).contains("add --resume"), "{}", stderr(&refused));

    let report: Value =
        stdout(&maze("report --json").arg(&file).assert().success()).parse().unwrap();
    assert_eq!((&report["games"], &report["turns"]), (&json!(2), &json!(turns)));
    let replay = |game: GameRecord| Ok(game.verify().map(|_| game.ejections.len()));
    let mut ejections = Vec::new();
    let keep = |_, replayed: Result<_, _>| {
        ejections.push(replayed.unwrap());
        Ok::<_, record::Error>(())
    };
    Reader::open(&file).unwrap().scan(replay, keep).unwrap();
    assert_eq!(ejections, [0, 1]);
}

#[test]
fn a_result_explains_its_ejections() {
    let (server, address) = serve("--seats 2");
    Peer::named(address, "good").play_in_background();
    let mut bad = Peer::connect(address);
    bad.send(r#""bad" "hello""#);
    assert!(server.line().contains("(bad, good): good won"));
    assert!(
        server.line().starts_with(r#"  bad was ejected in setup: bad reply: received `"hello"`"#)
    );
}

#[test]
fn connections_beyond_the_limit_are_closed_until_others_end() {
    let (server, address) = serve("--seats 2 --max-connections 6 --json");
    let mut seated: Vec<_> = (0..6).map(|_| Peer::named(address, "seated")).collect();
    for first_to_play in seated.iter_mut().skip(1).step_by(2) {
        first_to_play.receive().unwrap();
    }
    assert_eq!(Peer::named(address, "surplus").receive(), None);
    server.log("the limit of 6 connections is reached");
    drop(seated);
    for _ in 0..3 {
        assert_eq!(server.json()["winners"], json!([]));
    }
    seat_two(address, "a", "b");
    assert_eq!(server.json()["players"], json!(["b", "a"]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_huge_reply_costs_little_memory() {
    let (server, address) = serve("--seats 2 --json");
    Peer::named(address, "good").play_in_background();
    assert!(!Peer::named(address, "bad").send(format!("[{}0]", "0,".repeat(32 << 20))));
    assert_eq!(server.json()["winners"], json!(["good"]));
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.child.id())).unwrap();
    let peak = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1).unwrap();
    assert!(peak.parse::<u32>().unwrap() < 32_000, "{peak} kB");
}

#[test]
fn ctrl_c_ends_the_games_and_blames_nobody() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.jsonl");
    let (mut server, address) = serve(&format!("--seats 2 --out '{}'", file.display()));
    let (_old, mut young) = (Peer::named(address, "a"), Peer::named(address, "b"));
    young.receive().unwrap();
    server.signal(Signal::INT);
    assert_eq!(server.exit_code(), Some(0));
    assert_eq!(server.rest_of_output(), [""; 0]);
    assert!(!file.exists(), "a record with no game is left in the way");
}

#[test]
fn what_cannot_work_is_refused_before_serving() {
    let (_server, taken) = serve("");
    for (options, code, message) in [
        (&*format!("--port {}", taken.port()), 1, "try another port"),
        ("--port 0 --bot x=no-such-program", 1, "cannot start the bot x"),
        ("--port 0 --size 3x3", 2, "use a larger board"),
        ("--port 0 --goals 99999", 2, "extra goals"),
        ("--port 0 --seats 7", 2, "--seats"),
        ("--port 0 --timeout nan", 2, "must be above 0"),
    ] {
        let refused = maze(&format!("labyrinth serve {options}")).assert().code(code);
        assert!(stderr(&refused).contains(message), "{}", stderr(&refused));
    }
}
