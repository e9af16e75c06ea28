//! `kill -9` and a full disk.

use std::process::Command;
use std::thread;
use std::time::Duration;

use super::{PASSER, Scratch, Server};
use crate::MAZE;
use crate::running::{Running, eventually};

/// The number of games, after checking that each is counted once for each of its two seats.
fn games(table: &serde_json::Value) -> u64 {
    let counts = table["bots"].as_array().unwrap().iter().flat_map(|bot| bot["games"].as_u64());
    let games = table["games"].as_u64().unwrap();
    assert_eq!(counts.sum::<u64>(), 2 * games);
    games
}

#[test]
fn a_kill_loses_no_game_that_was_shown_and_counts_none_twice() {
    let league = Scratch::new("--game labyrinth", &["euclid", "riemann", "random"]);
    let mut shown = 0;
    for delay in 0..8 {
        let player = league.start("play", "--games 100000000");
        eventually("games are added", || games(&league.table()) > shown);
        shown = games(&league.table());
        thread::sleep(Duration::from_millis(7 * delay));
        drop(player);
        assert!(games(&league.table()) >= shown);
    }
    let before = games(&league.table());
    league.run("play", "--games 10").success();
    assert_eq!(games(&league.table()), before + 10);
}

#[test]
fn a_kill_during_uploads_loses_none_that_was_accepted() {
    let league = Scratch::new("--game labyrinth --timeout 60", &["euclid"]);
    let token = league.token("ada");
    for delay in 0..6 {
        let server = league.serve("");
        assert_eq!(server.upload(&token, "bot.py", PASSER).0, 200);
        let accepted = server.json("league/entrants/2", "")["versions"][0]["version"].as_u64();
        let mut next = server.begin("PUT", "league/me/uploads/bot.py", &token, PASSER.len());
        std::io::Write::write_all(&mut next, PASSER.as_bytes()).unwrap();
        thread::sleep(Duration::from_millis(40 * delay));
        drop(server);
        assert!(league.column("version").iter().map(|it| it.as_u64()).max() >= Some(accepted));
        league.run("play", "--games 2").success();
        assert_eq!(league.column("ejected"), [0, 0]);
    }
}

#[test]
fn a_full_disk_refuses_uploads_holds_games_and_recovers() {
    let league = Scratch::new("--game labyrinth --timeout 60", &["euclid", "random"]);
    let token = league.token("ada");
    // The server gets a small disk of its own, which this test reaches through `/proc`.
    let script = "mount -t tmpfs -o size=24m none small && cp -a league small && \
        head -c 18m /dev/zero > small/filler && exec \"$0\" league serve small/league --port 0 --rate 9999999";
    std::fs::create_dir(league.path("small")).unwrap();
    let mut command = Command::new("unshare");
    if !rustix::process::geteuid().is_root() {
        command.args(["--map-current-user", "--keep-caps"]);
    }
    let script = script.replace("exec ", "exec setpriv --ambient-caps -all ");
    command.args(["--mount", "sh", "-c", &script, MAZE]).current_dir(&league.0);
    let server = Server::of(Running::spawn(command, None));

    server.process.log("disk is full");
    let (status, answer) =
        server.upload(&token, "bot.py", format!("{PASSER}#{}", "x".repeat(1 << 20)));
    assert!(status == 0 || answer.contains("nothing was changed"), "{status} {answer}");
    let table = server.json("league", "");
    assert_eq!(table["waiting"][0], "ada");

    let stalled = games(&table);
    std::fs::remove_file(format!("/proc/{}/cwd/small/filler", server.process.child.id())).unwrap();
    eventually("play goes on", || games(&server.json("league", "")) > stalled);
    assert_eq!(server.upload(&token, "bot.py", PASSER).0, 200);
}
