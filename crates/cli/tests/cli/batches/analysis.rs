//! `labyrinth analyse`

use serde_json::Value;

use crate::scratch::Scratch;

const MATCH: &str =
    "labyrinth match --bot euclid --bot random --goals 3 --games 6 --seed 1 --out games.jsonl";
const ANALYSE: &str = "labyrinth analyse games.jsonl";

fn list(value: &Value) -> &Vec<Value> {
    value.as_array().unwrap()
}

#[test]
fn a_game_has_a_verdict_on_each_recorded_move() {
    let scratch = Scratch::new();
    scratch.text(MATCH);
    let game: Value =
        serde_json::from_str(scratch.read("games.jsonl").lines().nth(4).unwrap()).unwrap();
    let analysis = scratch.json(&format!("{ANALYSE} --only 3"));
    let turns = list(&analysis["turns"]);
    let moves: Vec<_> = turns.iter().map(|turn| turn["move"].as_str().unwrap()).collect();
    assert_eq!(moves.join(" "), game["moves"]);
    for (index, turn) in turns.iter().enumerate() {
        assert_eq!(turn["seat"], index % 2);
        assert!(turn["best"] != turn["move"] || turn["loss"] == 0.0);
    }
    assert_eq!(turns.last().unwrap()["chance"], 1.0);

    let text = scratch.text(&format!("{ANALYSE} --only 3"));
    assert!(text.starts_with(&format!("Game 3: {} turns, won by euclid.", turns.len())), "{text}");
    assert!(moves.iter().all(|turn| text.contains(turn)), "{text}");
}

#[test]
fn a_records_figures_are_the_sums_of_its_games() {
    let scratch = Scratch::new();
    let standings = scratch.json(MATCH);
    let games: Vec<_> =
        (0..6).map(|game| scratch.json(&format!("{ANALYSE} --only {game}"))).collect();
    let whole = scratch.json(ANALYSE);
    assert_eq!(whole["games"], 6);
    for bot in list(&whole["bots"]) {
        let is_own = |game: &Value, turn: &Value| {
            game["players"][turn["seat"].as_u64().unwrap() as usize] == bot["name"]
        };
        let own: Vec<_> = games
            .iter()
            .flat_map(|game| list(&game["turns"]).iter().filter(|turn| is_own(game, turn)))
            .collect();
        let count =
            |field: &str, value: Value| own.iter().filter(|turn| turn[field] == value).count();
        assert_eq!(bot["turns"], own.len());
        assert_eq!(bot["mistakes"], count("grade", "mistake".into()));
        assert_eq!(bot["goals_within_reach"], count("goal_within_reach", true.into()));
        assert_eq!(bot["missed_goals"], count("missed_goal", true.into()));
        assert_eq!(bot["missed_goals"] == 0, bot["name"] == "euclid");

        let worst = &bot["costliest"][0];
        assert!(own.iter().all(|turn| turn["loss"].as_f64() <= worst["loss"].as_f64()));
        let [game, turn] = ["game", "turn"].map(|field| worst[field].as_u64().unwrap() as usize);
        assert_eq!(games[game]["turns"][turn - 1]["loss"], worst["loss"]);

        let standing =
            list(&standings["bots"]).iter().find(|row| row["name"] == bot["name"]).unwrap();
        let score: f64 =
            list(&bot["seats"]).iter().map(|seat| seat["score"].as_f64().unwrap() / 2.0).sum();
        assert!((score - standing["score"].as_f64().unwrap()).abs() < 1e-9);
    }
    let text = scratch.text(ANALYSE);
    assert!(
        text.contains("goals missed") && text.contains("seat 1") && text.contains("--only"),
        "{text}"
    );
}

#[test]
fn one_game_is_found_without_reading_what_follows_it() {
    let scratch = Scratch::new();
    scratch.text(MATCH);
    let whole = scratch.text("report games.jsonl --only 3");
    scratch.write("games.jsonl", scratch.read("games.jsonl") + "damaged\n");
    assert_eq!(scratch.text("report games.jsonl --only 3"), whole);
    scratch.says("report games.jsonl --only 6", 1, "line 8");
}

#[test]
fn bad_records_and_numbers_are_named() {
    let scratch = Scratch::new();
    scratch.text(MATCH);
    scratch.says(&format!("{ANALYSE} --only 6"), 1, "has the number 6");
    scratch.says("labyrinth analyse samples/runs-v1.jsonl", 1, "not Labyrinth games");
    scratch.text("labyrinth analyse samples/games-v1.jsonl");

    let whole = scratch.read("games.jsonl");
    scratch.write("games.jsonl", &whole[..whole.len() - 20]);
    scratch.says(ANALYSE, 0, "the last line is torn");
    scratch.write("games.jsonl", whole.replacen(r#""moves":""#, r#""moves":"pass "#, 1));
    scratch.says(ANALYSE, 1, "line 2");
    scratch.says(&format!("{ANALYSE} --only 0"), 1, "game 0 does not replay");
}
