//! Commands in `match`: what they cost others, and that none of their processes is left behind.

use std::fs;
use std::path::Path;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::running::{Running, assert_gone, eventually};
use crate::{MAZE, maze, stderr, stdout};

/// `--bot` for a shell script, in which `euclid` plays properly.
fn script(body: &str) -> String {
    let maze = shell_words::quote(MAZE);
    let body = format!("euclid() {{ {maze} labyrinth bot euclid; }}; {body}");
    let spec = format!("script={}", shell_words::join(["sh", "-c", &body]));
    shell_words::join(["--bot", &spec])
}

/// The scores and ejections of a short match against Riemann, and all that it printed.
fn play(bot: &str, options: &str) -> (Value, String) {
    let arguments = format!("labyrinth match {bot} --bot riemann --games 4 --seed 1 {options}");
    let result: Value = stdout(&maze(&format!("{arguments} --json")).assert()).parse().unwrap();
    let bots = result["bots"].as_array().unwrap().iter();
    let printed = maze(&arguments).assert().code(i32::from(result["verdict"].is_null()));
    let figures = bots.map(|bot| json!([bot["score"], bot["ejected"]])).collect();
    (figures, stdout(&printed) + &stderr(&printed))
}

/// A script's start that notes its own process and a stubborn child's in `file`.
fn breed(file: &Path) -> String {
    format!("trap '' HUP INT TERM; sleep 600 & echo $$ $! >> '{}'", file.display())
}

#[test]
fn a_flood_on_standard_error_changes_nothing() {
    let flooder = script("head -c 20000000 /dev/zero >&2; yes >&2 & euclid");
    assert_eq!(play(&flooder, "--timeout 120").0, play("--bot euclid", "").0);
}

#[test]
fn a_crash_is_explained_with_the_end_of_standard_error() {
    let crasher = script(r"seq 100000 >&2; printf 'last \033[31mwords' >&2; exit 7");
    let (figures, printed) = play(&crasher, "--timeout 120");
    assert_eq!(figures, json!([[0.0, 4], [1.0, 0]]));
    for part in ["setup", "exit status: 7", "100000", r"last \u{1b}[31mwords"] {
        assert!(printed.contains(part), "{part} is not in {printed}");
    }
}

#[test]
fn a_crash_is_a_crash_though_a_child_keeps_the_pipes_open() {
    let bot = script("sleep 600 & exit 7");
    let checked = maze(&format!("labyrinth check {bot} --timeout 3")).assert().code(1);
    let report = stdout(&checked);
    assert!(report.contains("in setup: crash") && report.contains("exit status: 7"), "{report}");
}

#[test]
fn a_command_that_stops_reading_loses_on_time() {
    let bot = script(r#"read call; echo '"void"'; sleep 600"#);
    let (figures, printed) = play(&bot, "--timeout 0.1 --size 64x64");
    assert_eq!(figures, json!([[0.0, 4], [1.0, 0]]));
    assert!(printed.contains("did not read the call"), "{printed}");
}

#[test]
fn each_game_gets_fresh_processes_that_end_with_it() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let bot = script(&format!("{}; euclid; wait", breed(file.path())));
    maze(&format!("labyrinth match {bot} --bot euclid --games 4 --timeout 120")).assert().success();
    assert_eq!(fs::read_to_string(&file).unwrap().lines().count(), 4);
    assert_gone(&fs::read_to_string(file).unwrap());
}

#[test]
fn no_process_outlives_maze_however_it_dies() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::KILL] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("processes");
        // One bot is ejected, and the rest hang.
        let bot = script(&format!(
            "read call; {}; mkdir '{}.first' && echo oops; wait",
            breed(&file),
            file.display()
        ));
        let mut running =
            Running::start(&format!("match {bot} --bot euclid --timeout 600 --threads 3"), "");
        let started = || fs::read_to_string(&file).unwrap_or_default().matches('\n').count();
        eventually("one game is over and three are stuck", || started() >= 4);
        running.signal(signal);
        running.exit_code();
        assert_gone(&fs::read_to_string(file).unwrap());
    }
}

#[test]
fn lookahead_plays_the_same_games_as_a_command_and_in_process() {
    let folder = tempfile::tempdir().unwrap();
    let piped = format!("ada={} labyrinth bot lookahead:10", shell_words::quote(MAZE));
    for rivals in ["--bot euclid", "--bot riemann --bot euclid --size 9x6"] {
        let [inside, outside] = ["lookahead:10", &piped].map(|bot| {
            let record = folder.path().join("games.jsonl");
            maze(&format!("labyrinth match {rivals} --goals 4 --games 6 --seed 1 --timeout 120"))
                .args(["--bot", bot, "--out"])
                .arg(&record)
                .assert()
                .success();
            let lines = fs::read_to_string(&record).unwrap();
            fs::remove_file(record).unwrap();
            let games = lines.lines().skip(1).map(|line| line.parse::<Value>().unwrap());
            games.map(|game| game["moves"].clone()).collect::<Vec<_>>()
        });
        assert!(inside.len() == 6 && !inside.contains(&Value::Null));
        assert_eq!(inside, outside);
    }
}
