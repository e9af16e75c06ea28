use serde_json::Value;

use super::{arguments_of, number};
use crate::repository;
use crate::scratch::Scratch;

/// A folder with ten small contest mazes in `ten`, and a maze of one turn.
fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.text("mouse generate --kind contest --size 8 --count 10 --seed 1 --out ten");
    scratch.write("turn.txt", "o---o---o\n|     G |\no   o---o\n| S |   |\no---o---o\n");
    scratch
}

#[test]
fn a_contest_has_its_own_table_and_rows() {
    let scratch = scratch();
    let bots = "--bot flood-fill --bot racer --bot left-wall";
    let table =
        scratch.text(&format!("mouse run ten --contest apec {bots} --seed 1 --out r.jsonl"));
    assert_eq!(scratch.text("report r.jsonl"), table);
    let csv = scratch.text("report r.jsonl --csv");
    insta::assert_snapshot!(table + &csv.lines().take(4).collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_contest_with_no_finished_run_counts_as_the_worst_score() {
    let json = scratch().json("mouse run ten --contest japan --bot 'idle=true' --bot racer");
    let [idle, racer] = [0, 1].map(|bot| &json["bots"][bot]["contest"]);
    assert_eq!([&idle["finished"], &idle["mean_score"]].map(number), [0.0, 600.0]);
    assert_eq!(racer["mean_best_run"], racer["mean_fastest"]);
    assert_eq!(json["bots"][1]["verdict"], "better");
}

#[test]
fn the_wall_suite_is_the_default_and_block_mazes_are_refused() {
    let scratch = scratch();
    let json = scratch.json("mouse run --contest ieee --shard 1/60");
    assert_eq!(json["bots"][1]["name"], "racer");
    assert_eq!(json["bots"][1]["contest"]["finished"], 2);
    scratch.says("mouse run mazes/small.txt --contest apec", 2, "small.txt is a block maze");
    scratch.says("mouse run --robot beginner", 2, "--contest");
    scratch.says("mouse run --contest apec --robot classic,top_speed=3", 2, "top_speed");
}

#[test]
fn own_rules_are_recorded_repeated_and_held_to() {
    let scratch = scratch();
    scratch.write("club.toml", "preset = 'japan'\nruns = 3\n[robot]\npreset = 'beginner'\n");
    let json = scratch.json("mouse run ten --contest club.toml --bot racer --out r.jsonl");
    assert_eq!(json["contest"], "japan,runs=3,robot=beginner");
    let worst = &json["bots"][0]["worst"][0];
    let again = scratch.json(arguments_of(&worst["repeat"]));
    assert_eq!(again["bots"][0]["worst"][0]["contest"], worst["contest"]);

    let resume = "mouse run ten --bot racer --out r.jsonl --resume --contest japan,runs=3";
    assert_eq!(scratch.json(&format!("{resume} --robot beginner")), json);
    scratch.says(resume, 1, "contest");
    scratch.write("edited.jsonl", scratch.read("r.jsonl").replacen("\"time\":", "\"time\":1", 1));
    scratch.says("report edited.jsonl", 1, "replays as");
}

/// The sample is as release 0.2.0 wrote it, in its own wall suite.
#[test]
fn an_early_record_keeps_its_seven_runs_and_offers_no_other_maze() {
    let json = Scratch::new().json("report samples/contest-v1.jsonl");
    let worst = &json["bots"][0]["worst"][0];
    assert_eq!(json["contest"], "apec,runs=7");
    assert_eq!(worst["contest"]["runs"].as_array().unwrap().len(), 6);
    assert_eq!(worst["repeat"], Value::Null);
}

#[test]
fn a_new_record_and_league_spell_out_their_figures() {
    let scratch = scratch();
    scratch.text("mouse run turn.txt --contest apec --bot racer --out r.jsonl");
    assert_eq!(scratch.json("report r.jsonl")["contest"], "apec");
    let stored = scratch.read("r.jsonl");
    assert_eq!(stored.matches("apec,runs=5,minutes=7,").count(), 2);
    assert_eq!(stored.matches(",robot=classic,cell=180,").count(), 2);

    scratch.text("league new club --game mouse --contest apec --robot search-only");
    scratch.text("league add club par --house racer");
    scratch.text("league freeze club --games 1");
    let plan = scratch.read("club/final/plan.json");
    assert!(plan.contains("apec,runs=5,") && plan.contains("search-only,cell=180,"), "{plan}");
}

#[test]
fn the_shards_of_a_contest_give_the_figures_of_the_whole() {
    let scratch = scratch();
    let bots = "--bot flood-fill --bot racer --bot left-wall";
    let batch =
        |robot| format!("mouse run ten --contest apec,runs=3 --robot {robot} {bots} --seed 1");
    scratch.text(&format!("{} --out whole", batch("beginner")));
    // With more shards than mazes, one is empty.
    let shards: Vec<_> = (1..=11).rev().map(|shard| shard.to_string()).collect();
    for shard in &shards {
        scratch.text(&format!("{} --shard {shard}/11 --out {shard}", batch("beginner")));
    }
    for format in ["", "--json", "--csv"] {
        let report = |files: &str| scratch.text(&format!("report {files} {format}"));
        assert_eq!(report(&shards.join(" ")), report("whole"));
    }
    scratch.text(&format!("{} --shard 2/11 --out other", batch("classic")));
    scratch.says("report 1 other", 1, "robot=classic,cell=180,search_speed=600,");
}

#[test]
fn a_bot_that_waits_for_reset_gets_it_and_is_charged_the_touch() {
    let scratch = scratch();
    let script = "\
        ask() { echo \"$1\"; read reply; }
        for run in 1 2; do
          ask moveForward; ask turnRight; ask moveForward
          until ask wasReset; [ $reply = true ]; do sleep $1; done
          ask ackReset
        done
        while ask wasReset; do :; done";
    scratch.write("bot.sh", script);
    for pause in [0.0, 0.55] {
        let json =
            scratch.json(&format!("mouse run turn.txt --contest apec --bot 'b=sh bot.sh {pause}'"));
        let run = &json["bots"][0]["worst"][0];
        let scores =
            run["contest"]["runs"].as_array().unwrap().iter().map(|it| number(&it["score"]));
        assert_eq!(scores.collect::<Vec<_>>(), [0.4113, 2.422]);
        assert_eq!((&run["ending"], &run["message"]), (&"exit".into(), &Value::Null));
    }
}

#[test]
fn the_starter_finishes_every_contest_and_beats_flood_fill() {
    let starter = repository().join("bots/mouse/contest.py");
    let bots = format!("--bot flood-fill --bot 'mine=python3 {}'", starter.display());
    let json = scratch().json(&format!("mouse run ten --contest japan {bots}"));
    let mine = &json["bots"][1];
    assert_eq!(
        [&mine["contest"]["finished"], &mine["endings"]["exit"], &mine["bumps"]],
        [10, 10, 0]
    );
    assert!(number(&mine["difference"]["mean"]) < 0.0);
}

#[test]
fn a_program_that_fails_after_the_goal_is_named_and_does_not_pass() {
    let scratch = Scratch::new();
    scratch.write("maze.txt", "o---o\n| G |\no   o\n| S |\no---o\n");
    scratch.write("bot.sh", "echo moveForward; read _; echo 'NameError: x' >&2; exit 1");
    for rules in ["--contest apec", "--until exit"] {
        let run = format!("mouse run maze.txt {rules} --bot 'mine=sh bot.sh'");
        let figures = scratch.json(&run);
        assert_eq!([&figures["bots"][0]["solved"], &figures["bots"][0]["ejected"]], [1, 1]);
        assert_eq!(figures["warnings"][0], "a bot's program failed: mine in 1 of 1 (NameError: x)");
        scratch.says(&format!("{run} --require-pass"), 1, "did not pass");
    }
}
