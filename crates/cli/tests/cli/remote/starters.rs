//! The starter bots, used as a newcomer would use them.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{maze, repository, stdout};

fn assert_flawless(bot: &str) {
    let checked = maze("labyrinth check --timeout 120 --bot").arg(bot).assert().success();
    assert!(!stdout(&checked).contains("note"), "{}", stdout(&checked));
}

#[test]
fn the_python_starter_passes_every_trial() {
    assert_flawless("mine=python3 -I -S bots/labyrinth/starter.py");
}

#[test]
fn the_java_and_cpp_starters_pass_every_trial() {
    let folder = tempfile::tempdir().unwrap();
    let built = shell_words::quote(folder.path().to_str().unwrap());
    for (build, run) in [
        (
            format!("javac -encoding UTF-8 -d {built} Starter.java"),
            format!("java -cp {built} Starter"),
        ),
        (
            format!("c++ -std=c++17 -Wall -Wextra -Werror -o {built}/bot starter.cpp"),
            format!("{built}/bot"),
        ),
    ] {
        let mut shell = Command::new("sh");
        shell.args(["-c", &build]).current_dir(repository().join("bots/labyrinth"));
        assert!(shell.status().unwrap().success());
        assert_flawless(&format!("mine={run}"));
    }
}

#[test]
fn a_copy_of_the_rust_starter_builds_and_passes_every_trial() {
    let (root, copy) = (repository(), Path::new(env!("CARGO_TARGET_TMPDIR")).join("starter"));
    let original = root.join("bots/labyrinth/rust");
    fs::create_dir_all(copy.join("src")).unwrap();
    fs::copy(original.join("src/main.rs"), copy.join("src/main.rs")).unwrap();
    // With our own versions of its dependencies, the build needs no network.
    fs::copy(root.join("Cargo.lock"), copy.join("Cargo.lock")).unwrap();
    let manifest = fs::read_to_string(original.join("Cargo.toml")).unwrap();
    fs::write(copy.join("Cargo.toml"), manifest.replace("../../..", root.to_str().unwrap()))
        .unwrap();

    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--offline", "--quiet", "--target-dir", "target"]).current_dir(&copy);
    assert!(cargo.status().unwrap().success());
    let program = copy.join("target/debug/starter");
    assert_flawless(&format!("mine={}", shell_words::quote(program.to_str().unwrap())));
}
