//! The final and its marks.

use std::fs;

use super::{PASSER, Scratch};
use crate::{maze, stderr, stdout};

#[test]
fn shards_and_a_resumed_record_give_the_marks_of_the_whole() {
    let league = Scratch::new("--game labyrinth --timeout 60", &["riemann", "euclid"]);
    league.write("mine/bot.py", PASSER);
    league.run("add", "passer mine").success();
    league.token("absent");
    league.run("final", "--games 48").success();
    let marks = stdout(&league.run("marks", "").success());
    let rows: Vec<Vec<&str>> = marks.lines().map(|row| row.split(',').collect()).collect();
    assert_eq!(rows[0][..4], ["name", "rank", "games", "ejected"]);
    assert_eq!(rows[3][..4], ["passer", "3", "48", "0"]);
    assert_eq!((rows[4][0], rows[4][1], rows.len()), ("absent", "", 5));

    let record = league.path("league/final/final.jsonl");
    maze(&format!("report {}", record.display())).assert().success();
    let whole = fs::read(&record).unwrap();
    fs::write(&record, &whole[..whole.len() / 2]).unwrap();
    assert!(stderr(&league.run("marks", "").failure()).contains("the final is not whole"));
    league.run("final", "").success();
    assert_eq!(stdout(&league.run("marks", "").success()), marks);

    fs::remove_file(record).unwrap();
    league.run("final", "--shard 2/2").success();
    assert!(stderr(&league.run("marks", "").failure()).contains("shard 1/2 is missing"));
    league.run("final", "--shard 1/2").success();
    assert_eq!(stdout(&league.run("marks", "").success()), marks);
}

#[test]
fn a_final_goes_on_after_the_league_has_moved() {
    let (league, moved) = (
        Scratch::new("--game labyrinth --timeout 60", &["euclid"]),
        Scratch::new("--game mouse", &[]),
    );
    league.write("mine/bot.py", PASSER);
    league.run("add", "passer mine").success();
    league.run("final", "--games 4 --shard 1/2").success();
    let shard = league.path("league/final/shard-1-of-2.jsonl");
    let text = fs::read_to_string(&shard).unwrap();
    assert!(!text.contains("fingerprints"));
    fs::write(&shard, &text[..text.len() - 10]).unwrap();

    fs::remove_dir_all(moved.path("league")).unwrap();
    fs::rename(league.path("league"), moved.path("league")).unwrap();
    moved.run("final", "--shard 1/2").success();
    moved.run("final", "--shard 2/2").success();
    assert!(stdout(&moved.run("marks", "").success()).contains("passer"));
}

#[test]
fn one_broken_mouse_does_not_end_the_final_for_the_others() {
    let league = Scratch::new("--game mouse", &["flood-fill", "depth-first"]);
    league.write("mine/notes", "");
    league.run("add", "peeker mine --command 'echo wallLeft'").success();
    league.run("final", "--games 160");
    let marks = stdout(&league.run("marks", "").success());
    assert!(marks.lines().last().unwrap().starts_with("peeker,3,160,160,"), "{marks}");
}

#[test]
fn frozen_entries_do_not_change_until_the_league_is_reopened() {
    let league = Scratch::new("--game labyrinth", &["euclid", "riemann"]);
    let (token, server) = (league.token("ada"), league.serve(""));
    league.run("freeze", "--games 4").success();
    assert_eq!(
        server.upload(&token, "bot.py", PASSER),
        (422, "the entries are frozen for the final".into())
    );
    for (command, arguments) in
        [("add", "bob"), ("add", "euclid --house random"), ("remove", "ada")]
    {
        assert!(stderr(&league.run(command, arguments).failure()).contains("frozen"));
    }
    league.run("reopen", "").success();
    assert!(league.path("league/final-1/plan.json").exists());
    assert_eq!(server.upload(&token, "bot.py", PASSER).0, 200);
}
