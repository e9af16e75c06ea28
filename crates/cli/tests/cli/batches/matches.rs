//! The figures of `labyrinth match`.

use serde_json::json;

use super::{arguments_of, number};
use crate::MAZE;
use crate::scratch::Scratch;

#[test]
fn two_bots_get_scores_an_elo_difference_and_a_verdict() {
    insta::assert_snapshot!(Scratch::new().text("labyrinth match --seed 1"));
}

#[test]
fn each_deal_is_played_with_every_rotation_and_the_figures_add_up() {
    let scratch = Scratch::new();
    let names = ["euclid", "riemann", "random"];
    let bots = "--bot Euclid --bot RIEMANN --bot random";
    let summary = scratch.json(&format!("labyrinth match {bots} --games 100 --seed 1 --out games"));
    let games = scratch.entries("games");
    assert_eq!((&summary["games"], games.len()), (&json!(102), 102));
    assert_eq!(number(&summary["turns"]), games.iter().map(|it| number(&it["turns"])).sum::<f64>());
    let at_the_limit = games.iter().filter(|game| game["ending"] == "round-limit");
    assert_eq!(summary["round_limit_games"], at_the_limit.count());
    let mut wins = [0.0; 3];
    for (index, game) in games.iter().enumerate() {
        assert_eq!(game["dealt"], games[index / 3 * 3]["dealt"]);
        let first = &games[index / 3 * 3]["players"];
        assert_eq!(game["players"], json!([0, 1, 2].map(|seat| &first[(index + seat) % 3])));
        let winners = game["winners"].as_array().unwrap();
        for seat in winners {
            let winner = &game["players"][number(seat) as usize];
            wins[names.iter().position(|name| winner == name).unwrap()] +=
                1.0 / winners.len() as f64;
        }
    }
    for (bot, wins) in wins.into_iter().enumerate() {
        assert_eq!(summary["bots"][bot]["name"], names[bot]);
        assert!((number(&summary["bots"][bot]["score"]) - wins / 102.0).abs() < 1e-12);
    }
}

#[test]
fn intervals_are_over_deals_so_the_luck_of_the_seat_cancels() {
    let summary = Scratch::new().json("labyrinth match --bot euclid --bot euclid --games 400");
    let first = &summary["bots"][0];
    assert_eq!((&first["label"], &first["score"]), (&json!("euclid#1"), &json!(0.5)));
    // Taking the 400 games to be independent would give 0.549.
    assert!(number(&first["score_interval"][1]) < 0.51, "{first}");
}

#[test]
fn with_more_bots_than_seats_every_group_meets() {
    let bots = "--bot euclid --bot riemann --bot random --bot euclid";
    let command = format!("labyrinth match {bots} --seats 2 --games 600 --seed 1");
    insta::assert_snapshot!(Scratch::new().text(&command));
}

#[test]
fn the_sequential_test_stops_early_and_answers_in_words() {
    let scratch = Scratch::new();
    for (options, accepted, answer) in [
        ("--bot euclid --bot riemann", json!("H1"), "passed: euclid is stronger than riemann."),
        ("--bot riemann --bot euclid", json!("H0"), "failed: riemann is not stronger than euclid"),
        ("--elo0 200 --elo1 300 --beta 0.01", json!("H0"), "than riemann by 300 Elo"),
        ("--games 4", json!(null), "is undecided"),
    ] {
        let command = format!("labyrinth match --sprt --goals 7 --seed 1 {options}");
        let summary = scratch.json(&command);
        assert_eq!(summary["sprt"]["accepted"], accepted);
        assert!(number(&summary["games"]) < 2000.0 && number(&summary["games"]) % 2.0 == 0.0);
        assert!(scratch.text(&command).contains(answer), "{options}");
    }
}

#[test]
fn a_command_scores_as_it_does_in_process_and_is_timed() {
    let scratch = Scratch::new();
    let options = "--bot riemann --games 10 --goals 2 --seed 1 --timeout 600";
    let inside = scratch.json(&format!("labyrinth match --bot euclid {options}"));
    let bot = format!("--bot 'mine=\"{MAZE}\" labyrinth bot euclid'");
    let outside = scratch.json(&format!("labyrinth match {bot} {options} --out games"));
    assert_eq!((&outside["turns"], &outside["elo"]), (&inside["turns"], &inside["elo"]));
    let calls = &outside["bots"][0]["calls"];
    assert!(
        0.0 < number(&calls["mean_ms"]) && number(&calls["mean_ms"]) < number(&calls["worst_ms"])
    );
    assert_eq!(outside["bots"][1].get("calls"), None);
    assert_eq!(scratch.json("report games"), outside);
}

#[test]
fn a_command_is_never_told_the_seed() {
    let scratch = Scratch::new();
    scratch.write(
        "spy",
        format!("{{ echo \"$@\"; env; }} >> heard; tee -a heard | '{MAZE}' labyrinth bot euclid"),
    );
    scratch.text("labyrinth match --bot 'spy=sh spy' --games 2 --seed 918273645 --timeout 600");
    let heard = scratch.read("heard");
    assert!(heard.contains("take-turn") && !heard.contains("918273645") && !heard.contains("goto"));
}

#[test]
fn ejections_are_counted_by_reason_and_can_be_repeated() {
    let scratch = Scratch::new();
    let bots = "--bot 'rude=echo 45' --bot 'broken=sh -c \"echo oops >&2; exit 3\"' --bot euclid";
    let summary =
        scratch.json(&format!("labyrinth match {bots} --games 6 --size 5x9 --timeout 600"));
    let [rude, broken, euclid] = [0, 1, 2].map(|bot| &summary["bots"][bot]);
    assert_eq!((&rude["ejected"], &rude["ejections"]), (&json!(6), &json!({"bad-reply": 6})));
    assert_eq!((&euclid["ejected"], &euclid["score"]), (&json!(0), &json!(1.0)));
    let again = scratch.text(arguments_of(&broken["first_ejections"][0]["repeat"]));
    for expected in ["broken is ejected in setup", "Won by euclid.", "5x9", "oops"] {
        assert!(again.contains(expected), "{expected:?} is not in {again}");
    }
}
