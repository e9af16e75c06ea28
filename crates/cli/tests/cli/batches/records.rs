//! Writing records: whatever happens, nothing is lost, and `--resume` finishes the job.

use std::process::Command;

use rustix::process::Signal;
use serde_json::Value;

use super::BATCHES;
use crate::MAZE;
use crate::running::{Running, eventually};
use crate::scratch::Scratch;

#[test]
fn a_file_cut_anywhere_resumes_to_the_unbroken_one() {
    for batch in
        BATCHES.into_iter().chain(["labyrinth match --bot euclid --bot random --sprt --elo1 100"])
    {
        let scratch = Scratch::new();
        let unbroken = scratch.json(&format!("{batch} --seed 5 --out whole"));
        let whole = scratch.read("whole");
        let header = whole.find('\n').unwrap();
        for length in
            [header, header + 1, header + 9, whole.len() / 2, whole.len() - 1, whole.len()]
        {
            scratch.write("cut", &whole.as_bytes()[..length]);
            assert_eq!(scratch.json(&format!("{batch} --out cut --resume")), unbroken);
            assert_eq!(scratch.read("cut"), whole, "cut at {length}");
        }
    }
}

#[test]
fn a_full_disk_is_an_error_and_the_batch_resumes() {
    for batch in BATCHES {
        let scratch = Scratch::new();
        scratch.text(&format!("{batch} --seed 5 --out whole"));
        let script = format!("ulimit -f 16; exec '{MAZE}' {batch} --seed 5 --out full");
        let full = Command::new("sh").args(["-c", &script]).current_dir(&scratch).output().unwrap();
        assert_eq!(full.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&full.stderr).contains("make room and add --resume"));
        scratch.text(&format!("{batch} --out full --resume"));
        assert_eq!(scratch.read("full"), scratch.read("whole"));
    }
}

#[test]
fn an_existing_file_is_neither_overwritten_nor_mixed_into() {
    let scratch = Scratch::new();
    scratch.text("labyrinth match --games 10 --seed 5 --out games");
    scratch.text("mouse run mazes/small.txt --bot flood-fill --out runs");
    scratch.write("thesis", "My thesis");
    let contents = || ["games", "runs", "thesis"].map(|name| scratch.read(name));
    let before = contents();
    let resume = "labyrinth match --out games --resume";
    for (arguments, message) in [
        ("labyrinth match --games 10 --seed 5 --out games", "games: the file exists"),
        ("labyrinth match --out thesis --resume", "thesis: not a record file"),
        (&format!("{resume} --games 8"), "games is 10 there but 8 here"),
        (&format!("{resume} --games 10 --seed 6"), "seed is 5 there but 6 here"),
        (&format!("{resume} --games 10 --goals 7"), "goals is 0 there but 7 here"),
        (&format!("{resume} --games 10 --bot random"), "bots is [{\"name\":\"euclid\"}"),
        (&format!("{resume} --games 10 --shard 1/2"), "\"whole\" there but \"shard 1/2\" here"),
        ("mouse run mazes --out games --resume", "a Labyrinth match there"),
        ("mouse run mazes/tiny.txt --bot flood-fill --out runs --resume", "the maze files differ"),
    ] {
        scratch.says(arguments, 1, message);
    }
    assert_eq!(contents(), before);
}

#[test]
fn a_file_from_before_a_setting_existed_resumes() {
    for (batch, settings) in BATCHES.into_iter().zip([["goals", "timeout"], ["until", "max_lines"]])
    {
        let scratch = Scratch::new();
        let unbroken = scratch.json(&format!("{batch} --seed 5 --out whole"));
        let whole = scratch.read("whole");
        let mut header: Value = serde_json::from_str(whole.lines().next().unwrap()).unwrap();
        for setting in settings {
            header["settings"].as_object_mut().unwrap().remove(setting).unwrap();
        }
        scratch.write("old", format!("{header}\n{}\n", whole.lines().nth(1).unwrap()));
        assert_eq!(scratch.json(&format!("{batch} --out old --resume")), unbroken);
    }
}

/// Starts a match that is stuck in its fourth game, and gives the arguments that resume it.
fn stuck_match(scratch: &Scratch) -> (Running, String) {
    let script = format!(
        "echo >> starts; if [ $(wc -l < starts) -eq 4 ]; then touch stuck; exec sleep 600; fi
         exec '{MAZE}' labyrinth bot euclid"
    );
    scratch.write("bot", script);
    let folder = scratch.as_ref().display();
    let arguments = format!(
        "labyrinth match --bot 'mine=sh bot' --bot-dir 'mine={folder}' --bot riemann --games 8 \
         --threads 1 --timeout 600 --out '{folder}/games'"
    );
    let running = Running::maze(&format!("{arguments} --seed 5 --json"), "");
    eventually("the bot is stuck", || scratch.has("stuck"));
    (running, format!("{arguments} --resume"))
}

fn assert_finishes_as_if_unbroken(scratch: &Scratch, resume: &str) {
    let figures =
        |summary: Value| ["games", "turns", "elo_interval"].map(|key| summary[key].clone());
    let unbroken = scratch.json("labyrinth match --games 8 --seed 5");
    assert_eq!(figures(scratch.json(resume)), figures(unbroken));
}

#[test]
fn ctrl_c_prints_the_figures_so_far_without_the_game_under_way() {
    let scratch = Scratch::new();
    let (mut running, resume) = stuck_match(&scratch);
    running.signal(Signal::INT);
    let so_far = running.json();
    assert!(so_far["games"] == 3 && so_far["bots"][0]["ejected"] == 0, "{so_far}");
    running.log("Interrupted after 3 of 8 games; add --resume");
    assert_eq!(running.exit_code(), Some(130));
    assert_finishes_as_if_unbroken(&scratch, &resume);
}

#[test]
fn a_record_is_locked_until_its_writer_is_killed() {
    let scratch = Scratch::new();
    let (mut running, resume) = stuck_match(&scratch);
    scratch.says(&resume, 1, "another process is writing to it");
    running.signal(Signal::KILL);
    assert_eq!(running.exit_code(), None);
    assert_finishes_as_if_unbroken(&scratch, &resume);
}
