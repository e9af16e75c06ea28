//! Locking, cutting and replacing record files.

use std::fs::{self, File};

use crate::{Scratch, bots, eventually};

const MATCH: &str = "labyrinth match --bot euclid --bot riemann --seed 1 --resume";

#[test]
fn a_torn_record_is_cut_and_continued() {
    let scratch = Scratch::new();
    let summary = scratch.json(MATCH, &["--games=8", "--out=whole"]);
    let whole = scratch.read("whole");
    fs::write(scratch.path("torn"), &whole[..whole.len() - 20]).unwrap();
    assert_eq!(scratch.json(MATCH, &["--games=8", "--out=torn"]), summary);
    assert_eq!(scratch.read("torn"), whole);
}

#[test]
fn a_record_is_replaced_while_a_reader_has_it_open() {
    let scratch = Scratch::new();
    scratch.json(MATCH, &["--games=8", "--out=whole"]);
    scratch.json(MATCH, &["--games=4", "--out=short"]);
    let reader = File::open(scratch.path("short")).unwrap();
    scratch.json(MATCH, &["--games=8", "--out=short"]);
    drop(reader);
    assert_eq!(scratch.read("short"), scratch.read("whole"));
    let names = fs::read_dir(scratch.path("")).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(names.filter(|name| name.to_string_lossy().contains(".tmp")).count(), 0);
}

#[test]
fn a_record_in_use_can_be_read_but_not_added_to() {
    let scratch = Scratch::new();
    let bot = bots::option("starts_a_child_and_hangs");
    let start = || scratch.start("mouse run small.txt --timeout 600 --out runs --resume", &[&bot]);
    let _first = start();
    eventually("the header can be read", || scratch.read("runs").ends_with('\n').then_some(()));
    start().fails_with("another process is writing");
}

#[test]
fn two_names_of_one_record_are_refused() {
    let scratch = Scratch::new();
    scratch.start("mouse play small.txt --out played", &[]).output();
    fs::hard_link(scratch.path("played"), scratch.path("link")).unwrap();
    fs::copy(scratch.path("played"), scratch.path("copy")).unwrap();
    scratch.start("report played link", &[]).fails_with("one file");
    assert_eq!(scratch.json("report played copy", &[])["mazes"], 1);
}

#[test]
fn a_record_can_be_thrown_away() {
    let out = if cfg!(windows) { "--out=NUL" } else { "--out=/dev/null" };
    assert_eq!(Scratch::new().json(MATCH, &["--games=8", out])["games"], 8);
}

#[test]
fn a_rebuilt_program_is_noticed_without_its_extension() {
    let scratch = Scratch::new();
    let program = scratch.link_maze("bot");
    let start = || {
        let line = "labyrinth match --games 2 --seed 1 --timeout 600 --out games --resume";
        scratch.start(line, &["--bot=mine=./bot labyrinth bot euclid"])
    };
    start().output();
    fs::rename(&program, scratch.path("old")).unwrap();
    fs::write(&program, "another build").unwrap();
    start().fails_with("--allow-changed");
}
