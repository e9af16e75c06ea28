//! The ranks and ratings of a final, as `final` and `marks` give them.

use std::collections::HashMap;

use serde_json::Value;

use super::Scratch;
use crate::{assert_holds, maze, stdout};

/// Plays the final, checks that its marks are the standings that it printed, and gives those.
fn play_final(league: &Scratch, options: &str) -> Value {
    let printed = stdout(&league.run("final", &format!("{options} --json")).success());
    let figures: Value = serde_json::from_str(&printed).unwrap();
    let marks = stdout(&league.run("marks", "").success());
    for bot in figures["bots"].as_array().unwrap() {
        let [score, rating] = ["score", "rating"].map(|field| bot[field].as_f64().unwrap());
        let [name, rank, games, ejected] = ["name", "rank", "games", "ejected"].map(|it| &bot[it]);
        let name = name.as_str().unwrap();
        assert_holds(
            &marks,
            &format!("\n{name},{rank},{games},{ejected},1,{score:.4},{rating:.1},"),
        );
    }
    figures
}

#[test]
fn copies_share_a_rank_and_every_two_meet_equally_often() {
    for (options, copies, bot) in [("", 30, "euclid"), ("--seats 3", 12, "riemann")] {
        let league = Scratch::new(&format!("--game labyrinth {options}"), &[]);
        for copy in 0..copies {
            league.run("add", &format!("copy{copy} --house {bot}")).success();
        }
        let figures = play_final(&league, "--games 100");
        assert!(figures["bots"].as_array().unwrap().iter().all(|bot| bot["rank"] == 1));

        let record = league.path("league/final/final.jsonl");
        let rows = stdout(&maze(&format!("report {} --csv", record.display())).assert());
        let mut meetings = HashMap::<_, u32>::new();
        for row in rows.lines().skip(1) {
            let players = row.split(',').nth(3).unwrap().split('|');
            for pair in players.clone().flat_map(|a| players.clone().map(move |b| (a, b))) {
                *meetings.entry(pair).or_default() += 1;
            }
        }
        meetings.retain(|(a, b), _| a < b);
        assert_eq!(meetings.len(), copies * (copies - 1) / 2);
        assert_eq!(meetings.values().min(), meetings.values().max());
    }
}

#[test]
fn the_marks_of_mice_are_the_standings_of_their_final() {
    for options in ["", "--suite walls --until exit", "--contest apec"] {
        let house = ["flood-fill", "depth-first", "left-wall"];
        play_final(&Scratch::new(&format!("--game mouse {options}"), &house), "--games 30");
    }
}

/// The quitter leaves at once, and its rival then crashes, so by the rules nobody wins.
#[test]
fn a_bot_that_quits_loses_to_one_that_crashes_later() {
    let league = Scratch::new("--game labyrinth --timeout 60", &[]);
    league.write("quitter/bot.sh", "exit");
    league.write("lonely/bot.sh", r#"read _; echo '"void"'; read _; exit 1"#);
    for name in ["quitter", "lonely"] {
        league.run("add", &format!("{name} {name} --command 'sh bot.sh'")).success();
    }
    league.run("play", "--games 24").success();
    assert_eq!(league.column("name"), ["lonely", "quitter"]);
    let figures = play_final(&league, "--games 24");
    let [quitter, lonely] = [0, 1].map(|bot| &figures["bots"][bot]);
    assert_eq!([&quitter["rank"], &lonely["rank"], &lonely["ejected"]], [2, 1, 24]);
}

#[test]
fn the_gap_between_two_entrants_marks_is_the_lead_in_their_duel() {
    let figures = play_final(&Scratch::new("--game labyrinth", &["euclid", "riemann"]), "");
    let [first, second] = [0, 1].map(|bot| figures["bots"][bot]["rating"].as_f64().unwrap());
    assert!((first - second - figures["elo"].as_f64().unwrap()).abs() < 0.001, "{figures}");
}
