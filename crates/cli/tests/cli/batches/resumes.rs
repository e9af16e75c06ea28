//! What `--resume` continues, and what it refuses to mix.

use std::fs;

use rustix::process::Signal;
use serde_json::{Value, json};

use super::BATCHES;
use crate::running::{Running, eventually};
use crate::scratch::Scratch;
use crate::{MAZE, maze};

#[test]
fn a_changed_bot_is_refused_unless_the_user_insists() {
    let scratch = Scratch::new();
    for file in ["helper.sh", "weights.bin", "named.cfg", "trace.txt", "lib/depth.txt"] {
        scratch.write(file, "\n");
    }
    let ignored = ["bot.log", "slurm-1.out", ".history", "__pycache__/a.pyc", "table.txt"];
    ignored.iter().for_each(|file| drop(scratch.write(file, "")));
    scratch.write(
        "bot.sh",
        format!(
            ". ./helper.sh; cat weights.bin; echo $$ >> $2; exec '{MAZE}' labyrinth bot euclid"
        ),
    );
    let command = "labyrinth match --bot 'mine=sh bot.sh named.cfg trace.txt' --timeout 600 --out games --resume";
    scratch.text(&format!("{command} --games 2"));
    ignored.iter().chain(&["new.sh"]).for_each(|file| drop(scratch.write(file, "# edited\n")));
    scratch.text(&format!("{command} --games 4"));
    for file in ["bot.sh", "helper.sh", "weights.bin", "named.cfg", "lib/depth.txt"] {
        let (before, refusal) = (scratch.read(file), format!("the bot mine has changed ({file})"));
        scratch.write(file, format!("{before}\n"));
        scratch.says(&format!("{command} --games 6"), 1, &refusal);
        fs::remove_file(scratch.as_ref().join(file)).unwrap();
        scratch.says(&format!("{command} --games 6"), 1, &refusal);
        scratch.write(file, before);
    }
    scratch.write("helper.sh", "# edited\n");
    assert_eq!(scratch.json(&format!("{command} --games 6 --allow-changed"))["games"], 6);
    scratch.says("report games", 0, "has changed (helper.sh) part of the way through");
    scratch.text(&format!("{command} --games 8"));
}

/// The names of the parts of the bot `mine` in the record `games`.
fn parts(scratch: &Scratch) -> Vec<String> {
    let header: Value =
        serde_json::from_str(scratch.read("games").lines().next().unwrap()).unwrap();
    header["fingerprints"]["mine"].as_object().unwrap().keys().cloned().collect()
}

#[test]
fn a_bot_is_not_its_interpreter_a_huge_folder_or_what_is_below_the_home_folder() {
    let scratch = Scratch::new();
    scratch.write("home/bot.sh", format!("exec '{MAZE}' labyrinth bot euclid"));
    scratch.write("home/lib/helper.sh", "");
    (0..1001).for_each(|number| drop(scratch.write(&format!("home/huge/{number}"), "")));
    let folder = scratch.as_ref().join("home");
    for (home, due) in
        [(&*folder, &["bot.sh"][..]), (scratch.as_ref(), &["bot.sh", "lib/helper.sh"])]
    {
        let _ = fs::remove_file(scratch.as_ref().join("games"));
        let mut command =
            maze("labyrinth match --bot 'mine=sh ./bot.sh' --games 2 --timeout 600 --out ../games");
        command.current_dir(&folder).env("HOME", home).assert().success();
        assert_eq!(parts(&scratch), due);
    }
}

#[test]
fn a_record_that_lists_the_interpreter_is_checked_on_its_other_files() {
    let scratch = Scratch::new();
    scratch.write("bot.sh", format!("exec '{MAZE}' labyrinth bot euclid"));
    let command = "labyrinth match --bot 'mine=sh bot.sh' --timeout 600 --out games --resume";
    scratch.text(&format!("{command} --games 2"));
    scratch.write("games", scratch.read("games").replace(r#""mine":{"#, r#""mine":{"sh":"0","#));
    scratch.text(&format!("{command} --games 4"));
    assert!(parts(&scratch).contains(&"sh".to_owned()));
    scratch.write("bot.sh", "");
    scratch.says(&format!("{command} --games 6"), 1, "has changed (bot.sh)");
}

#[test]
fn a_house_bot_of_another_release_is_refused_unless_it_is_fixed() {
    let scratch = Scratch::new();
    let command =
        |bot| format!("labyrinth match --bot {bot} --games 2 --seed 1 --out {bot} --resume");
    for bot in ["riemann", "lookahead:1"] {
        scratch.text(&command(bot));
        scratch.write(bot, scratch.read(bot).replace(env!("CARGO_PKG_VERSION"), "0.1.0"));
    }
    scratch.text(&command("riemann"));
    scratch.says(&command("lookahead:1"), 1, "the bot lookahead:1 has changed (its release)");
}

#[test]
fn more_games_extend_a_match() {
    let scratch = Scratch::new();
    let command = "labyrinth match --bot euclid --bot riemann --bot random --seed 1";
    let whole = scratch.json(&format!("{command} --games 120 --out whole"));
    scratch.text(&format!("{command} --games 9 --out short"));
    assert_eq!(scratch.json(&format!("{command} --games 120 --out short --resume")), whole);
    assert_eq!(scratch.read("short"), scratch.read("whole"));
    assert_eq!(scratch.json(&format!("{command} --out short --resume")), whole);
}

#[test]
fn a_match_of_the_first_release_keeps_its_schedule() {
    let scratch = Scratch::new();
    let sample = scratch.read("samples/match-v1.jsonl");
    scratch.write("cut", sample.split_inclusive('\n').take(4).collect::<String>());
    let bots = "--bot euclid --bot riemann --bot 'rude=echo 45'";
    scratch
        .text(&format!("labyrinth match {bots} --size 5x7 --goals 1 --seats 2 --out cut --resume"));
    assert_eq!(
        scratch.text("report cut --csv"),
        scratch.text("report samples/match-v1.jsonl --csv")
    );
}

#[test]
fn single_games_of_one_seed_join() {
    let scratch = Scratch::new();
    for index in [2, 4, 5, 17] {
        scratch.text(&format!("labyrinth match --seed 1 --only {index} --out {index}"));
    }
    assert_eq!(scratch.json("report 17 2 5 4")["games"], 4);
    // One bot moves first in both of these.
    assert_eq!(scratch.json("report 2 4")["elo"], json!(null));
}

#[test]
fn holes_are_filled_in_place() {
    for batch in BATCHES {
        let scratch = Scratch::new();
        let unbroken = scratch.json(&format!("{batch} --seed 5 --out whole"));
        let whole = scratch.read("whole");
        let kept = whole.split_inclusive('\n').enumerate().filter(|(line, _)| line % 7 != 1);
        scratch.write("holed", kept.map(|(_, line)| line).collect::<String>());
        assert_eq!(scratch.json(&format!("{batch} --out holed --resume")), unbroken);
        assert_eq!(scratch.read("holed"), whole);
    }
}

#[test]
fn ctrl_c_keeps_the_games_that_finished_behind_a_slow_one() {
    let scratch = Scratch::new();
    // The first process is stuck, and so is the one that starts when nine games are over.
    let script = format!(
        "echo >> starts; if mkdir first 2> /dev/null; then exec sleep 600; fi
         if [ $(wc -l < starts) -eq 11 ]; then touch stuck; exec sleep 600; fi
         while read call; do echo \"$call\"; case $call in *win*) exit;; esac; done | '{MAZE}' labyrinth bot euclid | sed -u s/again/void/"
    );
    scratch.write("bot", script);
    let folder = scratch.as_ref().display();
    let arguments = format!(
        "labyrinth match --bot 'mine=sh bot' --bot-dir 'mine={folder}' --games 12 --seed 5 --threads 2 \
         --timeout 600 --out '{folder}/games'"
    );
    let mut running = Running::maze(&format!("{arguments} --json"), "");
    eventually("both threads are stuck", || scratch.has("stuck"));
    running.signal(Signal::INT);
    assert_eq!(running.json()["games"], 9);
    assert_eq!(running.exit_code(), Some(130));
    assert_eq!(scratch.entries("games").len(), 9);

    assert_eq!(scratch.json(&format!("{arguments} --resume"))["games"], 12);
    let indices: Vec<Value> =
        scratch.entries("games").iter().map(|game| game["index"].clone()).collect();
    assert_eq!(indices, (0..12).collect::<Vec<_>>());
}

#[test]
fn kill_9_keeps_the_games_that_finished_behind_a_slow_one() {
    let scratch = Scratch::new();
    let play = format!("exec '{MAZE}' labyrinth bot euclid");
    scratch.write("bot", format!("if mkdir first 2> /dev/null; then exec sleep 600; fi; {play}"));
    let folder = scratch.as_ref().display();
    let command = format!(
        "labyrinth match --bot 'mine=sh bot' --bot-dir 'mine={folder}' --seed 5 --threads 2 \
         --timeout 600 --games 40"
    );
    let mut running = Running::maze(&format!("{command} --out '{folder}/games'"), "");
    eventually("the other games are on the disk", || {
        scratch.has("games") && scratch.read("games").matches('\n').count() == 40
    });
    running.signal(Signal::KILL);
    assert_eq!(running.exit_code(), None);

    let kept = scratch.read("games");
    scratch.text(&format!("{command} --out games --resume"));
    scratch.text(&format!("{command} --out whole"));
    assert_eq!(scratch.text("report games --csv"), scratch.text("report whole --csv"));
    // A game that was played again would have other call times.
    let resumed = scratch.read("games");
    assert!(kept.lines().all(|line| resumed.contains(line)));
    let indices = scratch.entries("games").into_iter().map(|game| game["index"].clone());
    assert_eq!(indices.collect::<Vec<_>>(), (0..40).collect::<Vec<_>>());
}

#[test]
fn games_that_were_written_early_do_not_outlast_the_verdict_of_a_test() {
    let scratch = Scratch::new();
    let command = "labyrinth match --bot euclid --bot random --seed 5 --games 400";
    scratch.text(&format!("{command} --out all"));
    let unbroken = scratch.json(&format!("{command} --sprt --elo1 100 --out whole"));
    let (all, whole) = (scratch.read("all"), scratch.read("whole"));
    let mut games: Vec<&str> = all.split_inclusive('\n').skip(1).collect();
    assert!(whole.lines().count() < games.len());
    games.rotate_left(1);
    let header = whole.split_inclusive('\n').next().unwrap();
    // The kill came before the slow first game was written, or just after.
    for written in [399, 400] {
        scratch.write("killed", header.to_owned() + &games[..written].concat());
        let resume = format!("{command} --sprt --elo1 100 --out killed --resume");
        assert_eq!(scratch.json(&resume), unbroken);
        assert_eq!(scratch.read("killed"), whole);
    }
}
