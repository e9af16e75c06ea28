//! The deadline, extensions, and the log of uploads.

use std::io::Write;
use std::net::TcpStream;

use rustix::process::Signal;

use super::{PASSER, Scratch, Server, response};
use crate::running::eventually;
use crate::{maze, stderr, stdout};

impl Scratch {
    /// The rows of the log, without their times.
    fn log(&self) -> Vec<String> {
        let log = stdout(&self.run("log", "").success());
        log.lines().skip(1).map(|row| row.split_once(',').unwrap().1.to_owned()).collect()
    }

    /// Sends an upload of `ada`, whose trial lasts until the file `shared/go` exists.
    fn send_held_upload(&self) -> (Server, TcpStream) {
        self.write("shared/notes", "");
        self.run("set", "--share shared").success();
        let go = self.path("shared").canonicalize().unwrap().join("go");
        let bot = format!(
            "import os, time\nwhile not os.path.exists({go:?}): time.sleep(0.05)\n{PASSER}"
        );
        let (token, server) = (self.token("ada"), self.serve(""));
        let mut upload = server.begin("PUT", "league/me/uploads/bot.py", &token, bot.len());
        upload.write_all(bot.as_bytes()).unwrap();
        eventually("it has arrived", || self.log() == ["ada,bot.py,,,"]);
        (server, upload)
    }
}

#[test]
fn a_time_is_read_in_its_own_zone_or_else_the_machines() {
    let league = Scratch::new("--game mouse", &[]);
    let set = |time: &str| {
        let mut set = maze(&format!("league set league --deadline '{time}'"));
        set.current_dir(&league.0).env("TZ", "CET-1CEST,M3.5.0,M10.5.0/3").assert()
    };
    for (time, shown) in [
        ("2130-05-17 23:59", "2130-05-17 23:59:00+02:00"),
        ("2130-01-17", "2130-01-17 23:59:59+01:00"),
        ("2130-01-17T12:00:30Z", "2130-01-17 13:00:30+01:00"),
        ("2130-01-17 12:00-05:00", "2130-01-17 18:00:00+01:00"),
    ] {
        let said = stderr(&set(time).success());
        assert!(said.contains(&format!("Uploads close at {shown}.")), "{said}");
    }
    // The last is skipped when the clocks go forward.
    for time in ["friday", "05/06/2030", "2030-02-30", "9999-12-31", "2030-03-31 02:30"] {
        assert!(stderr(&set(time).failure()).contains("write it as"), "{time}");
    }
    assert!(!stderr(&set("none").success()).contains("Uploads"));
}

#[test]
fn after_the_deadline_only_an_entrant_with_an_extension_uploads_and_all_is_logged() {
    let league = Scratch::new("--game labyrinth --timeout 60", &["euclid"]);
    let (ada, bob, server) = (league.token("ada"), league.token("bob"), league.serve(""));
    assert!(stderr(&league.run("extend", "ada 2130-01-01").failure()).contains("no deadline"));
    league.run("set", "--deadline 2020-01-01").success();
    assert!(
        stderr(&league.run("extend", "ada 2019-01-01").failure()).contains("before the deadline")
    );
    league.run("extend", "ada 2130-01-01").success();
    assert_eq!(server.upload(&ada, "bot.py", "import nothing").0, 422);
    assert_eq!(server.upload(&ada, "bot.py", PASSER).0, 200);
    let (status, refusal) = server.upload(&bob, "late.py", PASSER);
    assert!(
        status == 422 && refusal.starts_with("the deadline was 2020-01-01 23:59:59"),
        "{refusal}"
    );
    let log = league.log();
    assert!(log[0].starts_with("ada,bot.py,,,") && log[0].contains("nothing"), "{log:?}");
    assert_eq!(log[1..], ["ada,bot.py,,1,".to_owned(), format!("bob,late.py,,,{refusal}")]);

    assert!(stderr(&league.run("freeze", "").success()).contains("a deadline runs until 2130"));
    league.run("reopen", "").success();
    league.run("extend", "ada none").success();
    assert_eq!(server.upload(&ada, "bot.py", PASSER), (422, refusal));
}

#[test]
fn an_upload_that_arrived_before_the_deadline_and_the_freeze_is_in_the_final() {
    let league = Scratch::new("--game labyrinth --timeout 600 --time 600", &["euclid"]);
    let bob = league.token("bob");
    let (server, upload) = league.send_held_upload();
    league.run("set", "--deadline 2020-01-01").success();
    let mut freeze = league.start("freeze", "");
    freeze.log("Waiting for 1 upload");
    eventually("the entries are frozen", || league.table()["frozen"] == true);
    assert!(server.upload(&bob, "bot.py", PASSER).1.contains("frozen"));
    league.write("shared/go", "");
    assert_eq!(response(upload).0, 200);
    freeze.log("In the final, 2 bots play");
    assert_eq!(freeze.exit_code(), Some(0));
}

#[test]
fn an_upload_that_a_crash_cut_short_is_logged_and_holds_up_no_final() {
    let league = Scratch::new("--game labyrinth --timeout 600 --time 600", &["euclid"]);
    let (mut server, _upload) = league.send_held_upload();
    server.process.signal(Signal::KILL);
    server.process.exit_code();
    assert!(stderr(&league.run("freeze", "").failure()).contains("play needs 2"));
    assert_eq!(league.table()["frozen"], false);
    assert!(league.log()[0].ends_with("send it again"));
}

#[test]
fn an_earlier_version_enters_again_as_the_next_until_the_deadline() {
    let scratch = Scratch::new("--game labyrinth --timeout 60", &[]);
    let (token, server) = (scratch.token("ada"), scratch.serve(""));
    for (name, code) in [("first.py", PASSER), ("second.py", &format!("{PASSER}# worse\n"))] {
        assert_eq!(server.upload(&token, name, code).0, 200);
    }
    let go_back =
        |number| response(server.begin("POST", &format!("league/me/versions/{number}"), &token, 0));
    assert_eq!(go_back(1).0, 200);
    assert_eq!(server.get("league/me/versions/3", &token).1, PASSER);
    assert_eq!(scratch.log()[2], "ada,first.py,1,3,");
    assert!(go_back(9).1.contains("no code of version 9"));
    scratch.run("set", "--deadline 2020-01-01").success();
    assert!(go_back(2).1.contains("the deadline was"));
    assert_eq!(scratch.column("version"), [3]);
}
