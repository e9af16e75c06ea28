//! A league's rules: their defaults, `set`, and how time is shared under them.

use std::fs;

use serde_json::{Value, json};

use super::{PASSER, Scratch};
use crate::running::eventually;
use crate::stderr;

/// The stored rules, as the plan of a final has them.
fn rules(league: &Scratch) -> Value {
    league.run("freeze", "").success();
    let plan = fs::read(league.path("league/final/plan.json")).unwrap();
    league.run("reopen", "").success();
    serde_json::from_slice::<Value>(&plan).unwrap()["rules"].take()
}

#[test]
fn the_defaults_are_stored_as_figures_and_set_changes_only_what_it_is_given() {
    let league = Scratch::new("--game labyrinth --size 9", &["euclid", "riemann"]);
    let figures =
        || json!(["size", "goals", "rounds", "time"].map(|it| rules(&league)["config"][it].take()));
    assert_eq!(figures(), json!(["9x9", 7, 100, "5+0.05"]));
    league.run("set", "--goals 0 --time 2+0.5").success();
    assert_eq!(figures(), json!(["9x9", 0, 100, "2+0.5"]));

    let league = Scratch::new("--game labyrinth", &[]);
    league.run("set", "--game mouse --timeout 3").success();
    league.run("add", "par --house flood-fill").success();
    league.run("set", "--contest apec").success();
    league.run("set", "--robot beginner").success();
    let rules = rules(&league);
    let figures = json!([rules["mazes"], rules["config"]["time"], rules["config"]["timeout"]]);
    assert_eq!(figures, json!(["walls", "10+0", 3.0]));
}

#[test]
fn new_rules_start_the_ratings_afresh_and_nothing_else_does() {
    let league = Scratch::new("--game labyrinth", &["euclid", "random"]);
    league.run("play", "--games 20").success();
    league.run("set", "--url https://example.org --rounds 100 --game labyrinth").success();
    for (options, message) in [
        ("--rounds 0", "--rounds must be"),
        ("--time 0+1", "BASE+INCREMENT"),
        ("--until exit", "takes no --until"),
        ("--game mouse", "make a new league"),
    ] {
        assert!(stderr(&league.run("set", options).failure()).contains(message), "{options}");
    }
    assert_eq!(league.column("games"), [20, 20]);
    assert!(stderr(&league.run("set", "--rounds 5").success()).contains("start afresh"));
    assert_eq!(league.column("games"), [0, 0]);
    assert_eq!(
        [league.column("rating"), league.column("rank")].concat(),
        [(); 4].map(|()| json!(null))
    );
}

#[test]
fn a_league_that_is_served_takes_up_new_rules_and_counts_no_game_under_the_old() {
    let league = Scratch::new("--game labyrinth --goals 50 --rounds 3", &["euclid", "riemann"]);
    let server = league.serve("");
    eventually("it plays", || league.table()["games"] != 0);
    league.run("set", "--rounds 2").success();
    eventually("it plays on", || league.column("games")[0] != 0);
    league.run("freeze", "").success();
    let table = league.table();
    let last_old = table["games"].as_u64().unwrap() - table["bots"][0]["games"].as_u64().unwrap();
    for (game, rounds) in [(last_old, 3), (last_old + 1, 2)] {
        let record = server.get(&format!("league/games/{game}"), "").1;
        assert!(record.contains(&format!(r#""last_round":{rounds}"#)), "{record}");
    }
}

#[test]
fn a_bot_is_told_the_leagues_limits_in_its_trial_and_its_games() {
    let league = Scratch::new("--game labyrinth --time 60+1", &["euclid"]);
    let check = "import os\nassert [os.environ['MAZE_' + it] for it in ('TIME', 'ROUNDS')] == ['60+1', '100']";
    league.write("mine/bot.py", format!("{check}\n{PASSER}"));
    assert!(!stderr(&league.run("add", "ada mine").success()).contains("failed"));
    league.run("play", "--games 2").success();
    assert_eq!(league.column("ejected"), [0, 0]);
}

#[test]
fn a_slow_entrant_is_charged_its_own_time_and_gets_few_of_the_games() {
    let league = Scratch::new("--game labyrinth --rounds 2 --time 60", &["euclid", "riemann"]);
    league.write("mine/bot.py", format!("import time\ntime.sleep(3)\n{PASSER}"));
    league.run("add", "slow mine").success();
    league.run("play", "--games 200 --threads 2").success();
    let table = league.table();
    let slow = table["bots"].as_array().unwrap().iter().find(|bot| bot["name"] == "slow").unwrap();
    assert!((2..=8).contains(&slow["games"].as_u64().unwrap()), "{table}");
}

#[test]
fn the_organiser_is_told_the_mazes_and_an_entrant_is_advised_no_setting() {
    let league = Scratch::new("--game mouse", &[]);
    let set = |options| stderr(&league.run("set", options).success());
    assert!(set("").contains("block mazes; bots written for mms need `--suite walls`"));
    league.write("mine/bot.sh", "while :; do echo wallFront; read reply; done");
    let trial = |arguments| stderr(&league.run("add", arguments).success());
    assert!(trial("ada mine --command 'echo wallLeft'").contains("ask the organiser for wall"));
    assert!(set("--suite walls --max-lines 9").contains("uses wall mazes"));
    let said = trial("bob mine --command 'sh bot.sh'");
    assert!(said.contains("more than 9 lines") && !said.contains("allow more"), "{said}");
}
