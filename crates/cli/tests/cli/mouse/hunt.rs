//! `maze mouse hunt`

use std::fs;
use std::process::Command;

use maze_mouse::{Maze, Square};
use rustix::process::Signal;
use serde_json::Value;

use crate::running::{Running, eventually};
use crate::scratch::Scratch;
use crate::{assert_holds, maze, repository, stderr, stdout};

/// The findings of a hunt that the clock does not end.
fn hunt(scratch: &Scratch, options: &str) -> Value {
    json(&format!("mouse hunt --seed 1 --seconds 3000 --out {} {options}", scratch.path("out")))
}

fn json(arguments: &str) -> Value {
    serde_json::from_str(&stdout(&maze(arguments).arg("--json").assert().success())).unwrap()
}

/// The figures of the command that repeats a finding.
fn repeated(finding: &Value) -> Value {
    json(finding["repeat"].as_str().unwrap().strip_prefix("maze ").unwrap())["bots"][0].clone()
}

fn load(finding: &Value) -> Maze {
    let maze = Maze::load(finding["file"].as_str().unwrap()).unwrap();
    assert_eq!(maze.illegal(), [""; 0], "\n{maze}");
    maze
}

fn inner_walls(maze: &Maze) -> usize {
    let blocked = maze.map().rows().flatten().filter(|&&square| square == Square::Blocked).count();
    let side = usize::from(maze.map().width());
    blocked - (side + 1).pow(2) - 4 * side
}

/// Compiles the C mouse with a `setting`, and gives the options that run it.
fn firmware(scratch: &Scratch, setting: &str) -> String {
    let (source, program) = ("crates/cli/tests/cli/mouse/firmware.c", scratch.path("firmware"));
    let mut cc = Command::new("cc");
    cc.args(["-O1", "-D", setting, "-o", &program, source]).current_dir(repository());
    assert!(cc.status().unwrap().success());
    format!("--suite walls --bot mine={program} --max-actions 5000")
}

/// Checks that the standard suite misses a fault in the C mouse, and hunts it down.
/// A legal maze of this size needs over 110 inner walls.
fn hunt_planted(fault: &str) -> Maze {
    let scratch = Scratch::new();
    let options = firmware(&scratch, fault);
    assert_eq!(json(&format!("mouse run {options}"))["bots"][0]["solved"], 120);

    let found = hunt(&scratch, &format!("{options} --max-failures 1 --max-runs 5000"));
    let failure = &found["failures"][0];
    assert!(failure["shrunk"] == true && failure["shortest"].is_u64(), "{found}");
    assert_eq!(repeated(failure)["solved"], 0);
    // The mouse is written for one size, so a smaller maze would not show the planted fault.
    assert_eq!(load(failure).map().width(), 16);
    load(failure)
}

#[test]
fn it_finds_distances_that_overflow() {
    assert!(inner_walls(&hunt_planted("DISTANCE=signed char")) < 210);
}

#[test]
fn it_finds_a_queue_that_is_too_short() {
    assert!(inner_walls(&hunt_planted("QUEUE=36")) < 170);
}

#[test]
fn it_finds_a_wall_that_is_stored_on_one_side_only() {
    assert!(inner_walls(&hunt_planted("CELLS=255")) < 140);
}

#[test]
fn it_finds_a_far_worse_maze_than_the_suites_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let scratch = Scratch::new();
        let options = format!("--bot flood-fill --suite walls --max-runs 3000 --threads {threads}");
        let found = hunt(&scratch, &options);
        assert_eq!(found["failures"], serde_json::json!([]));
        assert_eq!(repeated(&found["worst"])["mean_moves"], found["worst"]["moves"]);
        assert!(found["worst"]["moves"].as_f64() > Some(700.0), "{found}");
        load(&found["worst"])
    });
    assert_eq!(one, three);
}

#[test]
fn a_block_maze_is_shrunk_and_repeats_from_its_start() {
    let scratch = Scratch::new();
    let failure = &hunt(&scratch, "--bot left-wall --max-failures 1")["failures"][0];
    assert!(failure["file"].as_str().unwrap().ends_with("exit-1.txt"));
    assert!(load(failure).map().width() <= 6 && repeated(failure)["solved"] == 0);
    let found = hunt(&scratch, "--bot random --size 8 --max-runs 300");
    assert_eq!(repeated(&found["worst"])["mean_moves"], found["worst"]["moves"]);
}

#[test]
fn a_crash_is_reported_once_with_its_message_and_overwrites_nothing() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("out")).unwrap();
    let earlier = scratch.write("out/crash-1.txt", "notes");
    let bot = "--bot 'mine=sh -c \"echo out of cheese >&2; exit 3\"'";
    let command =
        format!("mouse hunt {bot} --max-runs 60 --seconds 3000 --out {}", scratch.path("out"));
    let text = stdout(&maze(&command).assert().success());
    for part in ["crash-2.txt: crash", "out of cheese", "maze mouse run", "Found 1 failure in"] {
        assert_holds(&text, part);
    }
    assert_eq!(fs::read_to_string(earlier).unwrap(), "notes");
    assert_eq!(Maze::load(scratch.path("out/crash-2.txt")).unwrap().map().width(), 4);
}

#[test]
fn a_bot_that_thinks_for_longer_than_a_probe_allows_has_not_failed() {
    let bot = "--bot 'mine=sh -c \"echo wallFront; read -r _; sleep 0.25; echo moveForward; \
               echo turnRight; echo moveForward; cat >/dev/null\"'";
    let scratch = Scratch::new();
    let found =
        hunt(&scratch, &format!("{bot} --suite walls --size 4 --timeout 2 --max-failures 1"));
    let message = found["failures"][0]["message"].as_str().unwrap();
    assert_holds(message, "made no move for 2 s; the last command answered was `moveForward`");
}

#[test]
fn the_clock_ends_a_hunt() {
    let scratch = Scratch::new();
    maze(&format!("mouse hunt --bot scout --seconds 0.2 --out {}", scratch.path("out")))
        .assert()
        .success();
}

#[test]
fn the_clock_ends_the_run_that_would_confirm_a_failure() {
    let bot = "--bot 'mine=sleep 3000' --timeout 3000 --suite walls";
    let found = Scratch::new().json(&format!("mouse hunt {bot} --seconds 1 --out found"));
    assert_eq!(found["failures"], serde_json::json!([]));
    assert_eq!(found["unconfirmed"] == 0, found["runs"] == 0, "{found}");
}

#[test]
fn in_a_contest_it_finds_a_maze_that_loses_more_time_than_any_of_the_suite() {
    let (scratch, options) = (Scratch::new(), "--bot flood-fill --contest apec --robot beginner");
    let lost = |run: &Value| {
        run["contest"]["score"].as_f64().unwrap() - run["contest"]["fastest"].as_f64().unwrap()
    };
    let worst = &hunt(&scratch, &format!("{options} --max-runs 2000"))["worst"];
    assert!(lost(worst) > lost(&json(&format!("mouse run {options}"))["bots"][0]["worst"][0]));
    assert_eq!(repeated(worst)["worst"][0]["contest"], worst["contest"]);
    assert_eq!(load(worst).map().width(), 16);
}

#[test]
fn ctrl_c_ends_a_hunt_and_keeps_its_findings() {
    let scratch = Scratch::new();
    let out = scratch.path("out");
    let arguments = format!("mouse hunt --bot left-wall --seconds 3000 --json --out {out}");
    let mut running = Running::maze(&arguments, "");
    eventually("a failure is saved", || Maze::load(format!("{out}/exit-1.txt")).is_ok());
    running.signal(Signal::INT);
    assert_eq!(running.json()["failures"][0]["ending"], "exit");
    assert_eq!(running.exit_code(), Some(130));
}

#[test]
fn what_cannot_be_hunted_is_refused() {
    let scratch = Scratch::new();
    let file = scratch.write("file", "");
    for (options, advice) in [
        ("--bot scout --size 7", "--size must be even"),
        ("--bot scout --suite walls --size 300", "from 4 to 64"),
        ("--bot scout --suite blocks --contest apec", "--contest needs wall mazes"),
        ("--bot scout --sprt", "cannot use --sprt"),
        ("--bot scout --bot random", "one bot at a time"),
        ("--bot mine=./missing", "cannot start the bot mine"),
        ("", "--bot"),
    ] {
        let refused = maze(&format!("mouse hunt --out {} {options}", scratch.path("out"))).assert();
        assert_holds(&stderr(&refused.failure()), advice);
    }
    let refused = maze(&format!("mouse hunt --bot scout --out {file}")).assert().failure();
    assert_holds(&stderr(&refused), "cannot make the folder");
}

#[test]
fn a_failure_by_misreads_is_shrunk_to_one_wrong_reading() {
    for options in ["--suite walls", "--suite walls --contest apec", "--suite blocks"] {
        let scratch = Scratch::new();
        let found =
            hunt(&scratch, &format!("--bot flood-fill {options} --misread 0.05 --max-failures 1"));
        let failure = &found["failures"][0];
        assert!(failure["shrunk"] == true && failure["misreads"] == 1, "{found}");
        assert_holds(failure["message"].as_str().unwrap(), "met 1 wrong reading");
        let maze = load(failure);
        assert!(maze.map().width() == 4 || options.contains("blocks"), "{maze}");
        assert_eq!(repeated(failure)["solved"], 0);
        let clean =
            json(&format!("mouse run {} --bot flood-fill", failure["file"].as_str().unwrap()));
        assert_eq!(clean["bots"][0]["solved"], clean["bots"][0]["runs"]);
    }
}

#[test]
fn a_failure_by_misreads_is_not_shrunk_to_a_maze_that_the_bot_fails_anyway() {
    let scratch = Scratch::new();
    let options = firmware(&scratch, "QUEUE=256");
    let found = hunt(&scratch, &format!("{options} --misread 0.05 --max-failures 1"));
    let failure = &found["failures"][0];
    assert!(failure["shrunk"] == true && failure["misreads"] == 1, "{found}");
    assert_eq!(repeated(failure)["solved"], 0);
    let (file, bot) = (failure["file"].as_str().unwrap(), scratch.path("firmware"));
    assert_eq!(json(&format!("mouse run {file} --bot mine={bot}"))["bots"][0]["solved"], 1);
}
