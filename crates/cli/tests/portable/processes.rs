//! Starting bots, talking to them through pipes, and ending them.

use std::fs;
use std::path::MAIN_SEPARATOR;

use serde_json::Value;

use crate::{Scratch, bots};

const ONE_RUN: &str = "mouse run small.txt --start nw:e --seed 1";

/// The row of a run that fails.
fn failed_run(scratch: &Scratch, bot: &str, timeout: &str) -> Value {
    let summary = scratch.json(ONE_RUN, &[&bots::option(bot), "--timeout", timeout]);
    summary["bots"][0]["worst"][0].clone()
}

#[test]
fn a_path_keeps_its_separators_and_spaces() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("my bots")).unwrap();
    let program = scratch.link_maze(&format!("my bots{MAIN_SEPARATOR}new bot"));
    let absolute = format!("--bot=mine=\"{}\" labyrinth bot euclid", program.display());
    let relative = format!("--bot=mine='.{MAIN_SEPARATOR}new bot' labyrinth bot euclid");
    // The state of the largest board is more than a pipe holds.
    let play = |bot: &[&str]| {
        let line = "labyrinth match --games 2 --size 63x63 --seed 1 --timeout 600";
        let summary = scratch.json(line, &[bot, &["--bot=riemann"]].concat());
        let bot = &summary["bots"][0];
        [summary["turns"].clone(), bot["score"].clone(), bot["ejected"].clone()]
    };
    let expected = play(&["--bot=euclid"]);
    assert_eq!(play(&[&absolute]), expected);
    assert_eq!(play(&[&relative, "--bot-dir=mine=my bots"]), expected);
}

#[test]
fn a_mouse_may_end_its_lines_with_carriage_returns() {
    let bot = bots::option("follows_the_left_wall");
    let scratch = Scratch::new();
    let maze = "o---o---o---o\n|       | G |\no   o   o   o\n| S |       |\no---o---o---o\n";
    fs::write(scratch.path("walls.txt"), maze).unwrap();
    let summary = scratch.json("mouse run walls.txt --timeout 600", &[&bot]);
    assert_eq!(summary["bots"][0]["mean_moves"], 15.0, "five steps and ten turns");
}

#[test]
fn a_crash_is_explained_and_its_repeat_command_runs_in_a_shell() {
    let scratch = Scratch::new();
    let run = failed_run(&scratch, "floods_standard_error_and_crashes", "600");
    let message = run["message"].as_str().unwrap();
    assert!(message.contains(": 7") && message.ends_with("the kind is blocks"), "{message}");

    let arguments = run["repeat"].as_str().unwrap().strip_prefix("maze ").unwrap();
    let repeated = scratch.start_in_shell(arguments).output();
    assert!(repeated.contains("the kind is blocks"), "{repeated}");
}

#[test]
fn a_full_pipe_has_a_deadline() {
    assert_eq!(failed_run(&Scratch::new(), "never_reads", "3")["ending"], "timeout");
}

#[test]
fn a_silent_bot_times_out_and_is_killed_with_its_child() {
    let scratch = Scratch::new();
    assert_eq!(failed_run(&scratch, "starts_a_child_and_hangs", "1")["ending"], "timeout");
    bots::assert_child_dies(&scratch);
}

#[test]
fn killing_maze_kills_a_bots_child() {
    let scratch = Scratch::new();
    let maze =
        scratch.start(ONE_RUN, &[&bots::option("starts_a_child_and_hangs"), "--timeout=600"]);
    bots::wait_for_child(&scratch);
    drop(maze);
    bots::assert_child_dies(&scratch);
}

#[test]
fn a_missing_program_is_named() {
    Scratch::new().start(ONE_RUN, &["--bot=mine=no-such-program"]).fails_with("not on the PATH");
}

#[cfg(not(target_os = "linux"))]
#[test]
fn a_league_says_that_submitted_code_needs_linux() {
    let scratch = Scratch::new();
    fs::write(scratch.path("bot.py"), "print()").unwrap();
    assert!(scratch.start("league new club --game labyrinth", &[]).child.wait().unwrap().success());
    scratch.start("league add club ada bot.py", &[]).fails_with("needs Linux");
}
