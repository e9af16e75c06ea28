use std::fs;

use crate::scratch::{Scratch, WALLS};
use crate::{assert_holds, maze, stderr, stdout};

fn mouse(arguments: &str) -> assert_cmd::assert::Assert {
    maze(&format!("mouse {arguments}")).assert()
}

#[test]
fn a_maze_comes_back_from_every_format() {
    let scratch = Scratch::new();
    let text = stdout(&mouse("convert mazes/contest.txt").success());
    for (name, beginning) in [("m.NUM", "0 0 0 1 1 1\n"), ("m.maz", "\x0e"), ("m.h", "// Byte")] {
        let path = scratch.path(name);
        mouse(&format!("convert mazes/contest.txt {path}")).success().stderr("");
        assert!(fs::read_to_string(&path).unwrap().starts_with(beginning));
        assert_eq!(stdout(&mouse(&format!("convert {path}")).success()), text);
    }
}

#[test]
fn a_start_and_goal_that_a_format_cannot_hold_are_named_and_can_be_given() {
    let scratch = Scratch::new();
    let (text, num) = (scratch.write("m.txt", WALLS), scratch.path("m.num"));
    let marks = "--start 1,0 --goal 2,1";
    assert_holds(&stderr(&mouse(&format!("convert {text} {num} --start 1,0")).success()), marks);
    let moved = WALLS.replace("| S |    ", "|   | S  ");
    mouse(&format!("convert {num} {marks}")).success().stdout(moved);
    assert_holds(&stdout(&mouse(&format!("show {num} {marks}")).success()), ": 4 moves.");
    let played = maze(&format!("mouse play {num} {marks}")).write_stdin("6848").assert();
    assert_holds(&stdout(&played.success()), "You won in 4 moves.");
}

#[test]
fn a_batch_takes_a_start_and_goals_and_its_record_and_repeat_command_keep_them() {
    let scratch = Scratch::new();
    let (text, record) = (scratch.write("m.txt", WALLS), scratch.path("runs.jsonl"));
    let marks = "--start 1,0 --goal 2,1 --goal 0,1";
    let run = |options: &str| mouse(&format!("run {text} --bot quits=true {options}"));
    assert_holds(&stdout(&run(&format!("{marks} --out {record}")).success()), marks);
    assert_eq!(scratch.entries("runs.jsonl")[0]["shortest"], 4);
    maze(&format!("report {record}")).assert().success();
    run(&format!("{marks} --out {record} --resume")).success();
    assert_holds(&stderr(&run(&format!("--out {record} --resume")).code(1)), "other settings");
    assert_holds(&stderr(&run("--goal 9,9").code(2)), "--goal for ");

    let summary =
        stdout(&mouse("run mazes/small.txt --bot flood-fill --start nw:e --json").success());
    assert_holds(&summary, r#""runs":1,"#);
    let twin = scratch.write("twin.txt", WALLS.replace('G', " "));
    assert_holds(&stdout(&run(&format!("{twin} {marks} --json")).success()), r#""runs":1,"#);
}

#[test]
fn an_archive_or_a_summary_in_place_of_a_record_is_told_what_it_is() {
    let scratch = Scratch::new();
    let summary = stdout(&mouse("run mazes/small.txt --bot flood-fill --json").success());
    let (summary, zip) = (scratch.write("summary", &summary), scratch.write("zip", "PK\x03\x04"));
    for command in ["report", "web --no-open"] {
        let refusal = |file| stderr(&maze(&format!("{command} {file}")).assert().code(1));
        assert_holds(&refusal(&summary), "this is a printed summary, not a record");
        assert_holds(&refusal(&zip), "this is an archive (zip), not a record; unpack it first");
    }
}

#[test]
fn what_cannot_be_done_is_refused_and_nothing_is_overwritten() {
    let scratch = Scratch::new();
    let walls = scratch.write("m.txt", WALLS);
    for (arguments, advice) in [
        (format!("{walls} --to maz"), "16 by 16 or 32 by 32 cells, not 3 by 2"),
        (format!("{walls} --goal 3,0"), "3,0 is outside this 3 by 2 maze"),
        (format!("{walls} --goal 3"), "write a cell as X,Y"),
        (format!("mazes/contest.txt {walls}"), "already exists"),
        ("mazes/small.txt --to num".to_owned(), "only wall mazes"),
        (
            "mazes/small.txt --goal 1,1".to_owned(),
            "--goal for mazes/small.txt: the goal of a block maze is always its centre",
        ),
        ("mazes/small.txt --start 1,1".to_owned(), "starts in a corner"),
    ] {
        assert_holds(&stderr(&mouse(&format!("convert {arguments}")).failure().stdout("")), advice);
    }
    assert_eq!(fs::read_to_string(walls).unwrap(), WALLS);
}

#[test]
fn a_partial_map_is_said_to_be_one() {
    let scratch = Scratch::new();
    let file = scratch.write("m.txt", WALLS.replace("S |", "S ."));
    for command in ["show", "play", "convert", "run --bot flood-fill"] {
        assert_holds(&stderr(&mouse(&format!("{command} {file}")).success()), "partial map");
    }
}
