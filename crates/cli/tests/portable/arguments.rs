//! Command lines as people type them in the system's shell.

use std::fs;
use std::path::MAIN_SEPARATOR;
use std::process::Command;

use serde_json::Value;

use crate::Scratch;

fn json_in_shell(scratch: &Scratch, line: &str) -> Value {
    scratch.start_in_shell(&format!("{line} --json")).output().parse().unwrap()
}

#[test]
fn wildcards_are_expanded() {
    let scratch = Scratch::new();
    scratch.start("mouse generate --size 8 --count 12 --seed 1 --out", &["my mazes [1]"]).output();
    fs::write(scratch.path("my mazes [1]/notes.md"), "not a maze").unwrap();
    let runs = |pattern: &str| {
        let line = format!("mouse run \"my mazes [1]\"{MAIN_SEPARATOR}{pattern} --start nw:e");
        json_in_shell(&scratch, &line)["bots"][0]["runs"].clone()
    };
    assert_eq!([runs("*.txt"), runs("*-00?.txt")], [12, 10]);
    scratch.start_in_shell("mouse run *.maz").fails_with("*.maz");
}

#[test]
fn single_quotes_hold_a_command() {
    let scratch = Scratch::new();
    scratch.link_maze("bot");
    let bots = "--bot 'one=./bot labyrinth bot euclid' --bot 'random' --bot \"'two'=./bot labyrinth bot euclid\"";
    let summary =
        json_in_shell(&scratch, &format!("labyrinth match --games 3 --timeout 600 {bots}"));
    assert_eq!([0, 1, 2].map(|bot| &summary["bots"][bot]["name"]), ["one", "random", "'two'"]);
}

#[test]
fn a_link_named_after_a_harness_is_that_harness() {
    let scratch = Scratch::new();
    let help = scratch.spawn(Command::new(scratch.link_maze("xgames")).arg("--help")).output();
    assert!(help.starts_with("Player specs, RefereeState: the winners"), "{help}");
}
