use std::fs;
use std::process::Command;

use rustix::process::Signal;
use serde_json::Value;

use crate::running::{Running, assert_gone, eventually};
use crate::scratch::{Scratch, WALLS};
use crate::{assert_holds, maze, repository};

/// Long enough for a shell to say its piece on a busy machine, where the time must run out.
const SHORT_TIMEOUT: &str = "--timeout 4";

/// `ask COMMAND..` sends each command and waits for its reply.
const PRELUDE: &str = r#"ask() { for command; do echo "$command"; read reply; done; }"#;
const SOLVE: &str = "ask moveForward turnRight 'moveForward 2'";

/// The record of each run.
fn runs(arguments: &str) -> Vec<Value> {
    let scratch = Scratch::new();
    let out = scratch.path("runs.jsonl");
    maze(&format!("mouse run {arguments} --out {out}")).assert().success();
    scratch.entries("runs.jsonl")
}

fn shell_bot(scratch: &Scratch, script: &str) -> String {
    format!("bot=sh {}", scratch.write("bot.sh", format!("{PRELUDE}\n{script}\n")))
}

/// The run of a shell script on a small wall maze.
fn run(script: &str, options: &str) -> Value {
    let scratch = Scratch::new();
    let (file, bot) = (scratch.path("walls.txt"), shell_bot(&scratch, script));
    let timeout = if options.contains("--timeout") { "" } else { "--timeout 120" };
    runs(&format!("{file} --bot '{bot}' {options} {timeout}")).remove(0)
}

#[track_caller]
fn assert_ends(run: &Value, ending: &str, message: &str) {
    assert_eq!(run["ending"], ending, "{run}");
    assert_holds(run["message"].as_str().unwrap_or_default(), message);
}

#[test]
fn a_run_ends_at_the_goal_whatever_else_the_bot_prints() {
    let run = run(&format!("echo thinking; echo setColor 0 0 G; {SOLVE}; sleep 600"), "");
    assert_eq!(run["ending"], "goal");
    assert_eq!([&run["moves"], &run["score"]], [4.0, 6.6]);
    assert_eq!(run["trace"]["drawings"][0]["marks"][0][3], "G");
}

#[test]
fn a_speed_run_goes_on_until_the_bot_exits() {
    let run = run(&format!("{SOLVE}; ask ackReset; {SOLVE}"), "--until exit");
    assert_eq!(run["ending"], "exit");
    assert_eq!([&run["moves"], &run["total_moves"]], [4.0, 23.0]);
    assert!(run["message"].is_null());
}

#[test]
fn an_exit_is_told_from_a_crash() {
    assert_ends(&run("ask turnLeft", ""), "exit", "exited before reaching the goal");
    assert_ends(&run("ask turnLeft; exit 3", ""), "crash", "exit status: 3");
    assert_ends(&run("kill -KILL $$", ""), "crash", "SIGKILL");
    assert_ends(&run("exec >&-; sleep 600", ""), "crash", "closed its output");
    let run = run(r"printf 'oops\033[2J\n' >&2; exit 1", "");
    assert_ends(&run, "crash", "| oops\\u{1b}[2J");
}

#[test]
fn each_limit_is_named() {
    let bumper = "ask turnLeft; while :; do ask moveForward; done";
    assert_ends(&run(bumper, ""), "limit", "used up its 1200 actions");
    assert_ends(&run(bumper, "--max-actions 5"), "limit", "used up its 5 actions");
    assert_ends(&run("yes clearAllText", "--max-lines 999"), "limit", "more than 999 lines");
    assert_ends(&run("cat /dev/zero", ""), "limit", "without a line feed");
    let dawdler = "while :; do ask turnLeft; sleep 0.1; done";
    assert_ends(&run(dawdler, "--max-time 0.2"), "timeout", "`max_time`");
}

#[test]
fn a_stalled_bot_is_told_which_command_got_no_answer() {
    let run = run("ask wallFront; echo moveFoward; echo waiting...; read reply", SHORT_TIMEOUT);
    assert_ends(&run, "timeout", "the last line that got no answer was `moveFoward`");
    assert_ends(&run, "timeout", "the last command answered was `wallFront`");
}

#[test]
fn debug_text_is_named_only_if_it_can_be_the_cause() {
    let glued = run("printf 'step '; ask wallLeft", SHORT_TIMEOUT);
    assert_ends(&glued, "timeout", "got no answer was `step wallLeft`");
    assert_ends(&glued, "timeout", "debug text belongs on standard error");
    let unflushed = run("echo Running...; read reply", SHORT_TIMEOUT);
    assert_ends(&unflushed, "timeout", "flush the output after each command");
    for rest in ["while :; do ask wallFront; done", "ask turnLeft; read reply", "exit 1"] {
        let run = run(&format!("echo Running...; {rest}"), SHORT_TIMEOUT);
        assert!(!run["message"].as_str().unwrap().contains("Running"), "{run}");
    }
}

#[test]
fn a_mouse_that_circles_until_its_budget_is_gone_is_told_how_far_it_came() {
    let run = run("while :; do ask turnLeft; sleep 0.02; done", "--time 2+0");
    let moves = &run["actions"];
    let told = format!("made {moves} moves before its time of 2+0 s ran out, and never reached");
    assert_ends(&run, "timeout", &told);
}

#[test]
fn a_bot_that_waits_after_drawing_is_told_that_no_answer_comes() {
    let run = run("echo starting up; echo setColor 0 0 G; read reply", SHORT_TIMEOUT);
    assert_ends(&run, "timeout", "got no answer was `setColor 0 0 G`");
    assert_ends(&run, "timeout", "drawing is never answered");
}

#[test]
fn a_command_with_no_line_feed_is_pointed_out() {
    let run = run("printf wallFront; read reply", SHORT_TIMEOUT);
    assert_ends(&run, "timeout", "its unfinished last line was `wallFront`");
}

#[test]
fn questions_do_not_put_off_the_timeout() {
    let run = run("while :; do ask wasReset; done", SHORT_TIMEOUT);
    assert_ends(&run, "timeout", "keeps asking without moving");
}

#[test]
fn a_sense_that_a_block_maze_forbids_is_named() {
    for run in runs("mazes/tiny.txt --only 0 --bot 'peeker=echo wallLeft'") {
        assert_ends(&run, "forbidden", "`wallLeft` is not allowed on a block maze");
    }
}

/// Ignores polite signals, starts a child that does too, and writes both numbers to `pids`.
fn stubborn(pids: &str) -> String {
    format!("trap '' HUP INT TERM; sleep 600 >/dev/null & echo $$ $! >{pids}")
}

#[test]
fn no_process_outlives_its_run() {
    for (rest, options, ending) in [
        (&*format!("{SOLVE}; wait"), "", "goal"),
        ("exit", "", "exit"),
        ("exit 1", "", "crash"),
        ("ask turnLeft; wait", "--max-actions 1", "limit"),
        ("ask wallFront; wait", SHORT_TIMEOUT, "timeout"),
    ] {
        let scratch = Scratch::new();
        let pids = scratch.path("pids");
        assert_eq!(run(&format!("{}; {rest}", stubborn(&pids)), options)["ending"], ending);
        assert_gone(&scratch.read("pids"));
    }
}

#[test]
fn no_process_outlives_a_runner_that_is_killed() {
    let scratch = Scratch::new();
    let pids = scratch.path("pids");
    let bot = shell_bot(&scratch, &format!("ask wallFront; {}; wait", stubborn(&pids)));
    let runner =
        Running::maze(&format!("mouse run mazes/contest.txt --timeout 600 --bot '{bot}'"), "");
    eventually("the bot runs", || fs::read_to_string(&pids).is_ok_and(|pids| pids.ends_with('\n')));
    runner.signal(Signal::KILL);
    assert_gone(&scratch.read("pids"));
}

/// The starters are `flood-fill` written out plainly, so they must make its very moves.
fn assert_moves_like_flood_fill(command: &str) {
    let scratch = Scratch::new();
    let moved_start = scratch.write("walls.txt", WALLS.replace("| S |    ", "|   | S  "));
    let mazes = format!("mazes/small.txt mazes/contest.txt {moved_start} --timeout 120");
    let motions = |bot: &str| -> Vec<_> {
        let runs = runs(&format!("{mazes} --bot '{bot}'"));
        assert!(runs.len() > 2 && runs.iter().all(|run| run["ending"] == "goal"), "{runs:?}");
        runs.iter().map(|run| run["trace"]["motions"].clone()).collect()
    };
    assert_eq!(motions(&format!("starter={command}")), motions("flood-fill"));
}

#[test]
fn the_python_starter_solves_both_kinds_of_maze() {
    assert_moves_like_flood_fill("python3 bots/mouse/starter.py");
}

#[test]
fn the_c_starter_solves_both_kinds_of_maze() {
    let scratch = Scratch::new();
    let program = scratch.path("starter");
    let arguments = ["-Wall", "-Wextra", "-Werror", "-o", &program, "bots/mouse/starter.c"];
    assert!(
        Command::new("cc").args(arguments).current_dir(repository()).status().unwrap().success()
    );
    assert_moves_like_flood_fill(&program);
}
