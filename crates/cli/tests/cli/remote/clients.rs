//! `connect`, `bot` and xclients, against good servers and bad.

use std::net::TcpListener;

use maze_labyrinth::{Deal, Euclid, Method, Size, Strategy};
use serde_json::{Value, json};

use super::support::{Peer, expected, game};
use crate::running::Running;
use crate::{maze, stderr, stdout};

/// Starts `connect`, and takes its name as a server would.
fn connect(options: &str) -> (Running, Peer) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let client = Running::start(&format!("connect {address} --name ada {options}"), "");
    let mut server = Peer::new(listener.accept().unwrap().0);
    assert_eq!(server.receive(), Some(json!("ada")));
    (client, server)
}

fn setup() -> Value {
    json!(["setup", [game(2).state(), {"row#": 3, "column#": 3}]])
}

fn take_turn() -> Value {
    json!(["take-turn", [game(2).state()]])
}

#[test]
fn a_command_and_a_house_player_meet_on_a_server() {
    let (server, address) = Running::xserver(&game(2), "--timeout 120 --wait 120");
    let starter = "--bot 'py=python3 starter.py' --bot-dir py=bots/labyrinth --timeout 120";
    let mut clients = [starter, "--bot Riemann"]
        .map(|bot| Running::start(&format!("connect {address} {bot}"), ""));
    let result = server.json();
    assert_eq!(result[1], json!([]));
    for (client, name) in clients.iter_mut().zip(["py", "riemann"]) {
        let outcome =
            if result[0].as_array().unwrap().contains(&json!(name)) { "won" } else { "lost" };
        assert_eq!(client.line(), format!("{name} {outcome}"));
        assert_eq!(client.exit_code(), Some(0));
    }
}

#[test]
fn connect_waits_for_the_server_and_plays_game_after_game() {
    // Bound but not listening, so the port is ours and refuses connections.
    let socket = rustix::net::socket(
        rustix::net::AddressFamily::INET,
        rustix::net::SocketType::STREAM,
        None,
    )
    .unwrap();
    rustix::net::bind(&socket, &"127.0.0.1:0".parse::<std::net::SocketAddr>().unwrap()).unwrap();
    let listener = TcpListener::from(socket);
    let client =
        Running::start(&format!("connect {} --games 2", listener.local_addr().unwrap()), "");
    client.log("waiting for the server");
    rustix::net::listen(&listener, 1).unwrap();
    for (won, line) in [(true, "euclid won"), (false, "euclid lost")] {
        let mut server = Peer::new(listener.accept().unwrap().0);
        server.send(json!(["win", [won]]).to_string());
        assert_eq!(client.line(), line);
    }
}

#[test]
fn nonsense_before_a_proper_call_is_skipped() {
    let (mut client, mut server) = connect("");
    server.send(format!("Welcome!\n[\"dance\",[]]{}[\"win\",[true]]", take_turn()));
    assert_eq!(server.receive(), Some(json!("void")));
    for reason in ["`Welcome!`", "unknown variant `dance`", "setup must come before a turn"] {
        client.log(reason);
    }
    assert_eq!((client.line(), client.exit_code()), ("ada won".to_owned(), Some(0)));
}

#[test]
fn nothing_but_nonsense_is_an_error_that_shows_it() {
    let (mut far_goal, mut nobody) = (setup(), setup());
    far_goal[1][1]["row#"] = json!(70);
    nobody[1][0]["plmt"] = json!([]);
    for (nonsense, reason) in [
        (b"\x1b[2J\xff".to_vec(), r"`\u{1b}[2J\xff`"),
        ("[".repeat(100_000).into(), "nested deeper"),
        (format!("\"{}", "a".repeat(8 << 20)).into(), "limit of 1 MB"),
        (br#"["setup",["#.to_vec(), "has gone"),
        (br#"["setup",[true,{"row#":1,"column#":1}]]"#.to_vec(), "expected a state"),
        (far_goal.to_string().into(), "the goal row 70"),
        (nobody.to_string().into(), "plmt must list"),
    ] {
        let (mut client, mut server) = connect("");
        server.send(nonsense);
        drop(server);
        client.log(reason);
        assert_eq!(client.exit_code(), Some(1));
    }
}

#[test]
fn house_players_survive_calls_that_fit_no_one_game() {
    let state = |rows, columns, players| {
        json!(Deal::new(Size::new(rows, columns).unwrap(), players, 0).unwrap().game(1).state())
    };
    let goal = |index: u8| json!(["setup", [false, {"row#": index, "column#": index}]]);
    let mut calls = vec![goal(200), goal(1)];
    for state in [state(7, 7, 2), state(12, 9, 9), state(4, 4, 1), state(7, 7, 3)] {
        let turn = json!(["take-turn", [state]]);
        calls.extend([turn.clone(), goal(99), goal(3), turn.clone(), setup(), turn]);
    }
    let input: String = calls.iter().map(Value::to_string).collect();
    for house in ["euclid", "riemann", "random", "lookahead"] {
        let answered = maze("labyrinth bot").arg(house).write_stdin(&*input).assert().success();
        assert_eq!(stdout(&answered).lines().count(), calls.len());
    }
}

#[test]
fn connect_does_not_wait_for_ever_after_nonsense() {
    let (mut client, mut server) = connect("");
    server.send("SSH-2.0\r\n");
    assert_eq!(client.exit_code(), Some(1));
}

#[test]
fn connect_says_why_its_own_bot_failed() {
    let (client, mut server) = connect("--bot 'ada=sh -c \"echo oops >&2; exit 3\"' --timeout 120");
    server.send(setup().to_string());
    assert_eq!(server.receive(), None);
    let report = client.rest_of_output().join("\n");
    assert!(report.starts_with("ada failed in setup") && report.ends_with("| oops"), "{report}");
}

#[test]
fn connect_refuses_what_cannot_work_before_dialling() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    for (arguments, code, message) in [
        (format!("{address} --bot my-bot=cat"), 2, "add --name"),
        (format!("{address} --bot euclid --bot riemann"), 2, "one bot at a time"),
        (format!("{address} --bot x=no-such-program"), 1, "cannot start the bot x"),
        (format!("{address} --bot x=cat --bot-dir y=."), 2, "no --bot NAME=COMMAND has that name"),
        ("15000".to_owned(), 2, "a host and a port"),
    ] {
        let refused = maze(&format!("labyrinth connect {arguments}")).assert().code(code);
        assert!(stderr(&refused).contains(message), "{}", stderr(&refused));
    }
}

#[test]
fn bot_answers_each_call_on_a_line() {
    let calls = format!("{:#}{}\n[\"win\",[false]]", setup(), take_turn());
    let answered = maze("labyrinth bot EUCLID").write_stdin(calls).assert().success();
    let turn = json!(Euclid.choose(game(2).state(), maze_labyrinth::Coordinate::new(3, 3)));
    let replies: Vec<Value> = stdout(&answered).lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(replies, [json!("void"), turn, json!("void")]);
    maze("labyrinth bot euclid").write_stdin("hello").assert().code(1).stdout("");
}

#[test]
fn xclients_plays_its_specs_and_exits_though_one_hangs() {
    for (flaw, method) in [(r#""takeTurn""#, Method::TakeTurn), (r#""win",1"#, Method::Win)] {
        let (server, address) = Running::xserver(&game(3), "--timeout 3 --wait 120");
        let specs = format!(
            r#"[["old","Euclid"],["no name","Euclid"],["bad","Euclid",{flaw}],
                ["young","Euclid"],["late","Euclid"]]"#
        );
        let arguments = format!("harness xclients {} --stagger 0", address.port());
        let mut clients = Running::start(&arguments, &specs);
        assert_eq!(server.json(), expected(&game(3), &["young", "bad", "old"], Some(method)));
        assert_eq!((clients.exit_code(), clients.rest_of_output()), (Some(0), vec![]));
    }
}
