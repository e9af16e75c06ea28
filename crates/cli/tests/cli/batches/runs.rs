//! The figures of `mouse run`.

use std::fs;

use serde_json::json;

use super::{arguments_of, number};
use crate::scratch::Scratch;
use crate::{stderr, stdout};

#[test]
fn the_table_compares_each_bot_with_the_first() {
    let command = "mouse run mazes --bot flood-fill --bot depth-first --bot left-wall --seed 1";
    insta::assert_snapshot!(Scratch::new().text(command));
}

#[test]
fn a_bot_written_for_mms_gets_wall_mazes_unasked() {
    let (scratch, bot) = (Scratch::new(), "--bot 'mms=echo wallLeft'");
    let said = "mms is written for wall mazes, so this is --suite walls.";
    let run = scratch.says(&format!("mouse run --bot scout {bot} --shard 1/60"), 0, said);
    assert!(crate::stdout(&run).contains("--suite walls --bot scout"));
    scratch.says(&format!("mouse check {bot}"), 0, said);
    scratch.says(&format!("mouse hunt {bot} --max-failures 1 --seconds 3000 --out found"), 0, said);
    let blocks = scratch.text("mouse run --bot 'mine=echo wallFront' --shard 1/640");
    assert!(blocks.contains("--suite blocks"), "{blocks}");
}

#[test]
fn the_standard_suites_do_not_change_with_the_seed() {
    let scratch = Scratch::new();
    for (suite, has_score) in [("", false), ("--suite walls", true)] {
        let figures = |seed| {
            let mut summary =
                scratch.json(&format!("mouse run {suite} --bot flood-fill --seed {seed}"));
            summary["bots"][0]["worst"].take();
            summary["bots"][0].take()
        };
        let bot = figures(1);
        assert_eq!(bot, figures(2));
        assert_eq!((&bot["solved"], bot["mean_score"].is_number()), (&bot["runs"], has_score));
    }
}

#[test]
fn mean_moves_are_over_solved_runs_and_differences_over_all() {
    let scratch = Scratch::new();
    let summary = scratch.json("mouse run mazes --bot flood-fill --bot left-wall --out runs");
    let runs = scratch.entries("runs");
    let solved: Vec<_> = runs.chunks(2).filter(|pair| pair[1]["moves"].is_number()).collect();
    assert!(!solved.is_empty() && solved.len() < runs.len() / 2);
    let mean = |bot: usize, field: &str| {
        solved.iter().map(|pair| number(&pair[bot][field])).sum::<f64>() / solved.len() as f64
    };
    let cost = |bot: usize| {
        runs.chunks(2).map(|pair| number(&pair[bot]["cost"])).sum::<f64>() / (runs.len() / 2) as f64
    };
    let bot = &summary["bots"][1];
    assert_eq!((&bot["runs"], &bot["solved"]), (&json!(runs.len() / 2), &json!(solved.len())));
    for (figure, expected) in [
        (&bot["mean_moves"], mean(1, "moves")),
        (&bot["mean_shortest"], mean(1, "shortest")),
        (&bot["mean_cost"], cost(1)),
        (&bot["difference"]["mean"], cost(1) - cost(0)),
    ] {
        assert!((number(figure) - expected).abs() < 1e-9, "{figure} is not {expected}");
    }
}

#[test]
fn the_starts_of_one_maze_give_no_interval() {
    let summary = Scratch::new().json("mouse run mazes/small.txt --bot flood-fill");
    assert!(number(&summary["bots"][0]["solved"]) > 1.0);
    assert_eq!(summary["bots"][0]["moves_interval"], json!(null));
}

#[test]
fn each_worst_run_comes_with_the_command_that_repeats_it() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("my mazes")).unwrap();
    scratch.write("my mazes/it's; $odd.txt", scratch.read("mazes/small.txt"));
    for mazes in ["mazes", "'my mazes'", "", "--suite walls"] {
        let summary = scratch
            .json(&format!("mouse run {mazes} --bot left-wall --bot random --max-actions 300"));
        let worst = summary["bots"][1]["worst"].as_array().unwrap();
        assert!(!worst.is_empty());
        for run in worst {
            let again = &scratch.json(arguments_of(&run["repeat"]))["bots"][0]["worst"][0];
            for field in ["maze", "start", "ending", "total_moves"] {
                assert_eq!(again[field], run[field], "{}", run["repeat"]);
            }
        }
    }
}

#[test]
fn in_a_folder_what_is_no_maze_is_named_and_skipped() {
    let scratch = Scratch::new();
    fs::create_dir_all(scratch.path("tree/deeper")).unwrap();
    scratch.write("tree/deeper/small.txt", scratch.read("mazes/small.txt"));
    scratch.write("tree/notes\x1b[2J.md", "Buy milk.\n");
    std::os::unix::fs::symlink("..", scratch.path("tree/deeper/loop")).unwrap();
    let finished = scratch.says("mouse run tree --bot flood-fill", 0, "Skipped tree/notes");
    assert!(stderr(&finished).contains("tree/deeper/loop") && !stderr(&finished).contains('\x1b'));
    assert!(stdout(&finished).contains(" in 1 maze,"));

    scratch.write("notes.md", "Buy milk.\n");
    scratch.says("mouse run tree notes.md", 1, "error: notes.md");
    scratch.says("mouse run absent", 1, "absent");
    fs::create_dir(scratch.path("empty")).unwrap();
    scratch.says("mouse run empty", 1, "no maze was found");
}

#[test]
fn unsolvable_starts_count_against_no_bot() {
    let scratch = Scratch::new();
    let rows = ["      ", " XXXX ", " X  X ", " X  X ", " XXXX ", "      "]
        .map(|row| format!("|{row}|\n"));
    scratch.write("sealed.txt", format!("________\n{}========\n", rows.concat()));
    scratch.says("mouse run sealed.txt", 0, "sealed.txt: unsolvable from 16 of its starts");
    scratch.says("mouse run sealed.txt --require-pass", 1, "did not pass");
    let alone = scratch.json("mouse run mazes/small.txt --bot flood-fill");
    let both = scratch.json("mouse run mazes/small.txt sealed.txt --bot flood-fill");
    assert_eq!(both["unsolvable"], 16);
    for field in ["runs", "solved", "mean_moves"] {
        assert_eq!(both["bots"][0][field], alone["bots"][0][field]);
    }
}

#[test]
fn each_way_of_failing_is_told_apart() {
    let scratch = Scratch::new();
    for (command, options, ending) in [
        ("true", "", "exit"),
        ("false", "", "crash"),
        ("echo wallLeft", "", "forbidden"),
        ("yes turnLeft", "--max-actions 5", "limit"),
        ("grep never", "--timeout 0.01", "timeout"),
    ] {
        let timeout = if ending == "timeout" { "" } else { "--timeout 600" };
        let run = format!(
            "mouse run mazes/small.txt --only 0 --bot 'mine={command}' {timeout} {options}"
        );
        let bot = &scratch.json(&run)["bots"][0];
        assert_eq!((&bot["endings"], &bot["mean_moves"]), (&json!({ending: 1}), &json!(null)));
        assert!(bot["worst"][0]["message"].is_string());
    }
}
