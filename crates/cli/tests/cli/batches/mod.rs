//! `labyrinth match`, `mouse run` and `report`.

mod analysis;
mod contests;
mod matches;
mod misreads;
mod records;
mod reports;
mod resumes;
mod runs;
mod verdicts;

use serde_json::Value;

use crate::running::Running;
use crate::scratch::Scratch;
use crate::{stderr, stdout};

/// A quick batch of each game, with a bot that makes random choices.
const BATCHES: [&str; 2] = [
    "labyrinth match --bot euclid --bot riemann --bot random --seats 2 --games 60",
    "mouse run mazes --bot flood-fill --bot random --max-actions 500",
];

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// The arguments of a `repeat` command.
fn arguments_of(repeat: &Value) -> &str {
    repeat.as_str().unwrap().strip_prefix("maze ").unwrap()
}

#[test]
fn figures_and_records_are_the_same_on_any_number_of_threads() {
    for batch in BATCHES.into_iter().chain(["labyrinth match --goals 7 --sprt"]) {
        let scratch = Scratch::new();
        let unrecorded = scratch.json(&format!("{batch} --seed 1"));
        for threads in [1, 5] {
            let recorded =
                scratch.json(&format!("{batch} --seed 1 --threads {threads} --out {threads}"));
            assert_eq!(recorded, unrecorded);
        }
        assert_eq!(scratch.read("1"), scratch.read("5"));
        assert_eq!(scratch.json("report 1"), unrecorded);
        scratch.text(&format!("{batch} --seed 2 --out other"));
        assert_ne!(scratch.entries("other"), scratch.entries("1"));
    }
}

#[test]
fn a_drawn_seed_is_printed_and_repeats_the_batch() {
    let scratch = Scratch::new();
    for batch in BATCHES {
        let first = scratch.maze(batch).success();
        let log = stderr(&first);
        let option = log.lines().find_map(|line| line.strip_prefix("Using ")).unwrap();
        assert_eq!(scratch.text(&format!("{batch} {option}")), stdout(&first));
    }
}

#[test]
fn only_repeats_one_item_exactly() {
    for batch in BATCHES {
        let scratch = Scratch::new();
        scratch.text(&format!("{batch} --seed 1 --out all"));
        let played = scratch.text(&format!("{batch} --seed 1 --only 17 --out one"));
        let recorded = scratch.text("report all --only 17");
        assert!(recorded.lines().count() > 5 && played.starts_with(&recorded), "{recorded}");
        assert_eq!(scratch.entries("one"), scratch.entries("all")[17..=17]);
        scratch.says(&format!("{batch} --only 9999"), 2, "--only 9999 is beyond the batch");
    }
}

#[test]
fn a_command_that_cannot_start_leaves_no_record_in_the_way() {
    let scratch = Scratch::new();
    for batch in ["labyrinth match", "mouse run"] {
        let command = format!("{batch} --bot mine=./absent --out record");
        scratch.says(&command, 1, "cannot start the bot mine: `./absent`").stdout("");
        assert!(!scratch.has("record"));
    }
}

#[test]
fn bad_arguments_are_explained() {
    let scratch = Scratch::new();
    for (arguments, message) in [
        ("labyrinth match --games 0", "--games must be from 1"),
        ("labyrinth match --games 18446744073709551615", "--games must be from 1"),
        ("labyrinth match --seats 3", "--seats must be from 2 to 2, not 3"),
        ("labyrinth match --size 3x3", "use a larger board"),
        ("labyrinth match --goals 99999999999", "at most 10000 extra goals"),
        (
            "labyrinth match --bot euclid --bot euclid --bot euclid --sprt",
            "with --sprt, the number of bots must be from 2 to 2",
        ),
        ("labyrinth match --sprt --elo0 5 --elo1 5", "must be below elo1"),
        ("labyrinth match --sprt --alpha NaN", "must be above 0 and below 0.5"),
        ("labyrinth match --sprt --shard 1/2", "cannot be used with"),
        ("labyrinth match --shard 0/2", "I from 1 to N"),
        ("mouse run --shard 3/2", "I from 1 to N"),
        ("mouse run --threads 0", "--threads"),
        ("mouse run --resume", "--out"),
        ("mouse run --max-actions 0", "--max-actions must be from 1"),
        ("mouse run --bot euclid", "no house explorer is called"),
    ] {
        scratch.says(arguments, 2, message).stdout("");
    }
}

#[test]
fn a_long_batch_shows_its_first_failure_at_once() {
    for (batch, failure) in [
        ("mouse run", "First failure: slow in "),
        ("labyrinth match --games 10000", "First failure: slow in game 0, in setup: "),
    ] {
        let batch = format!("{batch} --bot 'slow=grep never' --timeout 0.5 --threads 1");
        Running::maze(&batch, "").log(failure);
    }
}
