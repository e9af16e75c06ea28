//! The server among strangers: floods, routes that are closed, and fair shares.

use std::fs;
use std::io::Write;
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use rustix::process::Signal;

use super::{PASSER, Scratch, response};
use crate::running::eventually;
use crate::stderr;

#[test]
fn a_flood_does_not_break_an_upload_that_is_under_way() {
    let league = Scratch::new("--game labyrinth --timeout 60", &[]);
    let (token, server) = (league.token("ada"), league.serve(""));
    let begin = || server.begin("PUT", "league/me/uploads/bot.py", &token, PASSER.len());
    let mut upload = begin();
    // A later request on a fresh connection is read after this one.
    server.json("league/me", &token);
    assert_eq!(response(begin()).0, 429);

    let request = format!("GET /api/league HTTP/1.1\r\nHost: {}\r\n\r\n", server.address);
    let hold = |number: usize| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        let _ = stream.write_all(&request.as_bytes()[..request.len() - number % 2]);
        stream
    };
    let _held: Vec<_> = (0..600).map(hold).collect();
    let guesses: Vec<_> = (0..200).map(|_| server.begin("GET", "league/me", "guess", 0)).collect();
    assert_eq!(server.json("league", "")["waiting"][0], "ada");
    // A connection may be closed to make room, before it has been answered.
    assert!(guesses.into_iter().all(|guess| [0, 401].contains(&response(guess).0)));
    upload.write_all(PASSER.as_bytes()).unwrap();
    let (status, answer) = response(upload);
    assert!(status == 200 && answer.starts_with(r#"{"version":1,"#), "{answer}");
}

#[test]
fn it_is_on_loopback_starts_nothing_for_a_visitor_and_plays_alone() {
    let league = Scratch::new("--game labyrinth", &["euclid", "random"]);
    let mut server = league.serve("");
    assert!(server.address.starts_with("127.0.0.1:"));
    eventually("ratings are shown", || server.json("league", "")["bots"][0]["rank"] == 1);
    assert_eq!(server.get("labyrinth/file-1-0/frames/0", "").0, 200);
    for path in ["labyrinth", "mouse", "files?name=a", "labyrinth/file-1-0/frames/0"] {
        assert_eq!(response(server.begin("POST", path, "", 0)).0, 404, "{path}");
    }
    assert!(stderr(&league.run("play", "--games 1").failure()).contains("another `maze league"));
    server.process.signal(Signal::TERM);
    assert_eq!(server.process.exit_code(), Some(0));
}

#[test]
fn a_quick_upload_is_answered_while_six_slow_trials_go_on() {
    let league = Scratch::new("--game labyrinth --timeout 600 --time 600", &[]);
    let (quick, server) = (league.token("quick"), league.serve(""));
    let sleeper = "import time\nprint('\"void\"', flush=True)\ntime.sleep(600)";
    let begin = |number| {
        let token = league.token(&format!("slow{number}"));
        let mut upload = server.begin("PUT", "league/me/uploads/bot.py", &token, sleeper.len());
        upload.write_all(sleeper.as_bytes()).map(|()| upload).unwrap()
    };
    let _slow: Vec<_> = (0..6).map(begin).collect();
    let under_way = || fs::read_dir(league.path("league/incoming")).map_or(0, Iterator::count);
    eventually("all six have been taken up", || under_way() == 6);
    assert_eq!(server.upload(&quick, "bot.py", PASSER).0, 200);
    assert_eq!(under_way(), 6);
}

#[test]
fn a_league_rests_once_its_ratings_are_settled_and_wakes_for_a_new_version() {
    let league = Scratch::new("--game labyrinth --goals 0", &["euclid", "riemann"]);
    let _server = league.serve("");
    eventually("both are settled", || league.column("games") == [2000, 2000]);
    league.run("add", "euclid --house random").success();
    eventually("the new version is settled", || league.column("games") == [4000, 2000]);
    thread::sleep(Duration::from_millis(500));
    assert_eq!(league.table()["games"], 4000);
}

#[test]
fn thirty_viewers_of_one_game_all_get_its_analysis() {
    let league = Scratch::new("--game labyrinth --rounds 10", &["euclid", "random"]);
    league.run("play", "--games 1").success();
    league.run("freeze", "").success();
    let server = league.serve("");
    let viewers = [(); 30].map(|()| server.begin("GET", "labyrinth/file-1-0/analysis", "", 0));
    let answers = viewers.map(response);
    assert!(answers[0].0 == 200 && answers[0].1.contains("chance"), "{:?}", answers[0]);
    assert!(answers.iter().all(|answer| *answer == answers[0]));
}
