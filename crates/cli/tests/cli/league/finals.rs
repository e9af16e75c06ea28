//! The final and its marks.

use std::fs;

use super::{PASSER, Scratch, WALLS};
use crate::running::eventually;
use crate::{maze, stderr, stdout};

#[test]
fn shards_and_a_resumed_record_give_the_marks_of_the_whole() {
    let league = Scratch::of_students("--game labyrinth --timeout 60", &["riemann", "euclid"]);
    league.write("mine/bot.py", PASSER);
    league.run("add", "passer mine").success();
    league.token("absent");
    league.run("final", "--games 48").success();
    let marks = stdout(&league.run("marks", "").success());
    let rows: Vec<Vec<&str>> = marks.lines().map(|row| row.split(',').collect()).collect();
    assert_eq!(rows[0][..4], ["name", "rank", "games", "ejected"]);
    assert_eq!(rows[3][..4], ["passer", "3", "48", "0"]);
    assert_eq!((rows[4][0], rows[4][1], rows.len()), ("absent", "", 5));

    let record = league.path("league/final/final.jsonl");
    maze(&format!("report {}", record.display())).assert().success();
    let whole = fs::read(&record).unwrap();
    fs::write(&record, &whole[..whole.len() / 2]).unwrap();
    assert!(stderr(&league.run("marks", "").failure()).contains("the final is not whole"));
    league.run("final", "").success();
    assert_eq!(stdout(&league.run("marks", "").success()), marks);

    fs::remove_file(record).unwrap();
    league.run("final", "--shard 2/2").success();
    assert!(stderr(&league.run("marks", "").failure()).contains("the final is not whole"));
    league.run("final", "--shard 1/2").success();
    assert_eq!(stdout(&league.run("marks", "").success()), marks);
}

#[test]
fn neither_a_short_final_nor_the_table_passes_for_marks() {
    let league = Scratch::new("--game mouse", &["flood-fill", "depth-first"]);
    assert!(stdout(&league.run("table", "").success()).contains("not the marks"));
    let table = stdout(&league.run("final", "--games 4").success());
    assert!(table.contains("runs in the final") && table.contains("ranks follow the mean score"));
    assert!(stderr(&league.run("table", "--csv").success()).contains("leaves out the final"));
    for command in ["final", "marks", "publish"] {
        let said = stderr(&league.run(command, "").success());
        assert!(said.contains("--games 4, below the default") && said.contains("reopen"), "{said}");
    }
    league.run("reopen", "").success();
    for command in ["final", "marks", "publish"] {
        assert!(!stderr(&league.run(command, "").success()).contains("warning"));
    }
}

#[test]
fn each_run_of_a_mouse_in_a_final_is_in_another_maze() {
    let league = Scratch::new("--game mouse", &["flood-fill", "depth-first"]);
    let summary = stdout(&league.run("final", "--games 40 --json").success());
    let summary: serde_json::Value = serde_json::from_str(&summary).unwrap();
    assert_eq!([&summary["mazes"], &summary["bots"][0]["runs"]], [40, 40]);
}

#[test]
fn mice_of_one_rank_are_listed_by_their_mean() {
    let house = ["random", "left-wall", "right-wall", "depth-first", "flood-fill"];
    let league = Scratch::new(WALLS, &house);
    league.run("final", "--games 5").success();
    league.run("publish", "").success();
    assert!(league.column("score").iter().map(|mean| mean.as_f64()).is_sorted());
}

#[test]
fn reinstating_undoes_a_removal_at_any_stage_of_the_final() {
    for (game, house, bot) in [
        ("labyrinth --rounds 5", ["euclid", "riemann"], PASSER),
        ("mouse --max-actions 50", ["flood-fill", "left-wall"], "print('turnLeft')"),
    ] {
        let league = Scratch::new(&format!("--game {game} --timeout 60"), &house);
        league.write("mine/bot.py", bot);
        league.run("add", "ada mine").success();
        let print = |command| stdout(&league.run(command, "").success());
        let (remove, reinstate) =
            (|| league.run("remove", "ada").success(), || league.run("reinstate", "ada"));

        // Play deletes the folders of bots that are no longer needed.
        remove();
        league.run("play", "--games 2").success();
        league.run("freeze", "").success();
        assert!(stderr(&reinstate().failure()).contains("the final was drawn without ada"));
        league.run("reopen", "").success();
        reinstate().success();

        league.run("final", "--games 8 --shard 1/2").success();
        remove();
        league.run("final", "").success();
        league.run("publish", "").success();
        assert!(stderr(&reinstate().success()).contains("went on without its bot"));
        assert!(stderr(&league.run("marks", "").failure()).contains("the final is not whole"));
        league.run("final", "").success();
        league.run("publish", "").success();
        assert_eq!(league.column("ejected"), [0, 0, 0]);

        let whole = [print("marks"), print("table")];
        remove();
        league.run("final", "").success();
        assert!(!print("table").contains("ada"));
        reinstate().success();
        assert_eq!([print("marks"), print("table")], whole);
    }
}

#[test]
fn a_published_final_is_the_table_until_the_league_is_reopened() {
    let league = Scratch::new(WALLS, &["flood-fill", "depth-first", "random"]);
    league.run("play", "--games 3").success();
    league.run("final", "--games 100 --shard 1/2").success();
    assert!(stderr(&league.run("publish", "").failure()).contains("the final is not whole"));
    league.run("final", "").success();
    assert_eq!(league.table()["games"], 3);
    league.run("publish", "").success();
    let print = |command, options| stdout(&league.run(command, options).success());
    assert_eq!(print("table", "--csv"), print("marks", ""));
    assert!(print("table", "").contains("runs in the final"));
    assert!(print("table", "--term").starts_with("3 runs\n"));
    league.run("remove", "flood-fill").success();
    assert_eq!(league.column("rank"), [1, 2]);
    assert_eq!(print("table", "--csv"), print("marks", ""));
    league.run("reopen", "").success();
    assert_eq!((&league.table()["games"], &league.table()["is_final"]), (&3.into(), &false.into()));
}

#[test]
fn a_final_goes_on_after_the_league_has_moved() {
    let (league, moved) = (
        Scratch::new("--game labyrinth --timeout 60", &["euclid"]),
        Scratch::new("--game mouse", &[]),
    );
    league.write("mine/bot.py", PASSER);
    league.run("add", "passer mine").success();
    league.run("final", "--games 4 --shard 1/2").success();
    let shard = league.path("league/final/shard-1-of-2.jsonl");
    let text = fs::read_to_string(&shard).unwrap();
    assert!(!text.contains("fingerprints"));
    fs::write(&shard, &text[..text.len() - 10]).unwrap();

    fs::remove_dir_all(moved.path("league")).unwrap();
    fs::rename(league.path("league"), moved.path("league")).unwrap();
    moved.run("final", "--shard 1/2").success();
    moved.run("final", "--shard 2/2").success();
    assert!(stdout(&moved.run("marks", "").success()).contains("passer"));
}

#[test]
fn one_broken_mouse_does_not_end_the_final_for_the_others() {
    let league = Scratch::of_students("--game mouse", &["flood-fill", "depth-first"]);
    league.write("mine/notes", "");
    league.run("add", "peeker mine --command 'echo wallLeft'").success();
    league.run("final", "--games 160");
    let marks = stdout(&league.run("marks", "").success());
    assert!(marks.lines().last().unwrap().starts_with("peeker,3,160,160,"), "{marks}");
}

#[test]
fn frozen_entries_do_not_change_until_the_league_is_reopened() {
    let league = Scratch::new("--game labyrinth", &["euclid", "riemann"]);
    let (token, server) = (league.token("ada"), league.serve(""));
    league.run("freeze", "--games 4").success();
    assert_eq!(
        server.upload(&token, "bot.py", PASSER),
        (422, "the entries are frozen for the final".into())
    );
    for (command, arguments) in
        [("add", "bob"), ("add", "euclid --house random"), ("set", "--goals 1")]
    {
        assert!(stderr(&league.run(command, arguments).failure()).contains("frozen"));
    }
    league.run("reopen", "").success();
    assert!(league.path("league/final-1/plan.json").exists());
    assert_eq!(server.upload(&token, "bot.py", PASSER).0, 200);
}

#[test]
fn the_whole_finishes_what_shards_began_and_no_game_counts_twice() {
    let league = Scratch::new("--game labyrinth", &["riemann", "euclid"]);
    let said = stderr(&league.run("final", "--games 12 --shard 2/3").success());
    assert!(said.contains("This shard should take about"), "{said}");
    let shard = fs::read(league.path("league/final/shard-2-of-3.jsonl")).unwrap();
    let whole = stdout(&league.run("final", "--json").success());
    assert_eq!(serde_json::from_str::<serde_json::Value>(&whole).unwrap()["games"], 12);
    assert_eq!(fs::read(league.path("league/final/shard-2-of-3.jsonl")).unwrap(), shard);
    let marks = stdout(&league.run("marks", "").success());
    league.run("final", "--shard 1/2").success();
    assert_eq!(stdout(&league.run("marks", "").success()), marks);
}

#[test]
fn a_dead_entrant_does_not_stop_a_final_of_two_and_one_that_was_cut_short_has_no_marks() {
    let league = Scratch::of_students("--game labyrinth", &["euclid"]);
    league.write("mine/notes", "");
    league.run("add", "dead mine --command false").success();
    league.run("final", "--games 20").success();
    assert!(stdout(&league.run("marks", "").success()).contains("\ndead,2,20,20,"));

    // Release 0.2.0 ended such a final after six games.
    let record = fs::read_to_string(league.path("league/final/final.jsonl")).unwrap();
    let cut: String = record.split_inclusive('\n').take(7).collect();
    league.write("league/final/final.jsonl", cut.replace(r#""round_robin":true,"#, ""));
    assert!(stderr(&league.run("marks", "").failure()).contains("have 6 of 20 games"));
}

#[test]
fn a_disqualified_entrant_is_not_run_again_and_its_games_do_not_count() {
    for (game, house) in [
        ("labyrinth", ["euclid", "random"]),
        ("mouse --max-actions 2000", ["flood-fill", "random"]),
    ] {
        let league = Scratch::new(&format!("--game {game}"), &[]);
        league.write("mine/bot.sh", "echo I ran >&2");
        league.run("add", "cheat mine --command 'sh bot.sh'").success();
        for bot in house {
            league.run("add", &format!("{bot} --house {bot}")).success();
        }
        league.run("final", "--games 40 --shard 1/2").success();
        league.run("remove", "cheat").success();
        league.run("final", "").success();
        let has_run = |shard| {
            let record = league.path(&format!("league/final/shard-{shard}-of-2.jsonl"));
            fs::read_to_string(record).unwrap().contains("I ran")
        };
        assert!(has_run(1) && !has_run(2));

        let marks = stdout(&league.run("marks", "").success());
        let rows: Vec<Vec<&str>> = marks.lines().map(|row| row.split(',').collect()).collect();
        assert_eq!((rows.len(), &rows[1][..2]), (3, &[house[0], "1"][..]), "{marks}");
        assert!(rows[1][6].parse::<f64>().unwrap() > 0.0, "{marks}");
        // Half of its games were against the one that is gone. A mouse runs alone.
        let games: u32 = rows[1][2].parse().unwrap();
        assert!(if game == "labyrinth" { games == 20 } else { games >= 40 }, "{marks}");
    }
}

#[test]
fn a_final_advises_no_flag_that_it_lacks() {
    let league = Scratch::new("--game labyrinth", &["euclid", "riemann"]);
    league.write("mine/bot.py", PASSER);
    league.run("add", "passer mine").success();
    let mut playing = league.start("final", "--games 100000 --threads 1");
    playing.log("The record is");
    let record = league.path("league/final/final.jsonl");
    eventually("it plays", || fs::metadata(&record).is_ok_and(|file| file.len() > 0));
    league.run("remove", "euclid").success();
    assert!(stderr(&league.run("reinstate", "euclid").failure()).contains("is being played"));
    playing.signal(rustix::process::Signal::INT);
    assert!(playing.log("Interrupted").ends_with("run it again to finish."));
    assert_eq!(playing.exit_code(), Some(130));

    fs::remove_dir_all(league.path("league/bots/3")).unwrap();
    let said = stderr(&league.run("final", "").failure());
    assert!(said.contains("is not a directory") && !said.contains("--"), "{said}");
}

#[test]
fn a_backup_finishes_the_final_that_its_league_began() {
    let league = Scratch::new("--game labyrinth --timeout 60", &["euclid"]);
    league.write("mine/bot.py", PASSER);
    league.run("add", "passer mine").success();
    league.run("final", "--games 4 --shard 1/2").success();
    league.run("backup", "copy").success();
    fs::remove_dir_all(league.path("league")).unwrap();
    maze("league final copy").current_dir(&league.0).assert().success();
    let marks = stdout(&maze("league marks copy").current_dir(&league.0).assert().success());
    assert!(marks.contains(",4,0,1,") && marks.contains("passer"), "{marks}");
}
