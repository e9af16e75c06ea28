//! `new`, `add`, `play` and `table`.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use super::{PASSER, Scratch, token_of};
use crate::{maze, stderr, stdout};

#[test]
fn labyrinth_bots_are_ranked_and_exactly_so_many_games_are_added() {
    let league = Scratch::new("--game labyrinth --goals 2", &["random", "euclid"]);
    league.write("mine/bot.py", PASSER);
    league.run("add", "passer mine --command 'python3 bot.py'").success();
    assert_eq!(league.column("rank"), [(); 3].map(|()| json!(null)));
    fs::remove_dir_all(league.path("mine")).unwrap();
    league.run("play", "--games 41").success();
    league.run("play", "--games 10").success();
    assert_eq!(league.column("name")[0], "euclid");
    assert_eq!(league.column("rank")[0], 1);
    assert_eq!(league.column("games").iter().flat_map(|it| it.as_u64()).sum::<u64>(), 102);
    assert_eq!(league.column("ejected"), [0, 0, 0]);
}

#[test]
fn mice_are_ranked_by_moves_or_by_their_scores() {
    for (options, scores) in [
        ("", 30.0..400.0),
        ("--suite walls --until exit", 50.0..1000.0),
        ("--contest apec", 1.0..45.0),
    ] {
        let league = Scratch::new(&format!("--game mouse {options}"), &["random", "flood-fill"]);
        league.run("play", "--games 40").success();
        assert_eq!(league.column("name"), ["flood-fill", "random"]);
        assert_eq!(league.column("games"), [20, 20]);
        let score = league.column("score")[0].as_f64().unwrap();
        assert!(scores.contains(&score), "{score}");
    }
}

#[test]
fn a_mouse_league_with_misreads_favours_the_bot_that_recovers() {
    let league =
        Scratch::new("--game mouse --contest apec --misread 0.05", &["flood-fill", "racer"]);
    league.run("play", "--games 40").success();
    let scores = league.column("score");
    assert_eq!(league.column("name"), ["racer", "flood-fill"]);
    assert!(scores[1].as_f64() > Some(100.0), "{scores:?}");
}

#[test]
fn a_late_entry_gets_the_next_games_and_every_bot_has_every_seat_equally() {
    let league = Scratch::new("--game labyrinth --seats 3", &["euclid", "riemann", "random"]);
    league.run("add", "twin --house euclid").success();
    league.run("play", "--games 300").success();
    league.run("add", "late --house euclid").success();
    league.run("play", "--games 18 --threads 1").success();
    league.run("freeze", "").success();
    let games = league.serve("").json("league/entrants/5/games", "");
    let games = games.as_array().unwrap();
    for seat in 0..3 {
        assert_eq!(games.iter().filter(|game| game["seats"][seat]["name"] == "late").count(), 6);
    }
}

#[test]
fn a_roster_gives_each_new_name_a_link_whose_token_is_not_stored() {
    let league = Scratch::new("--game mouse --url https://Example.org/", &[]);
    league.token("'ada king'");
    league.write("class.csv", "\u{feff}First name;Last name\r\nAda;King\r\n=Zoë;Li\r\n;\r\n");
    let links = stdout(&league.run("add", "--roster class.csv").success());
    let [header, row] = links.lines().collect::<Vec<_>>()[..] else { panic!("{links}") };
    assert_eq!(header, "name,link");
    assert!(row.starts_with("'=Zoë Li,https://example.org/#/me/"), "{row}");
    for file in fs::read_dir(league.path("league")).unwrap() {
        let content = fs::read(file.unwrap().path()).unwrap();
        assert!(!String::from_utf8_lossy(&content).contains(&token_of(row)));
    }
    assert_eq!(league.path("league").metadata().unwrap().permissions().mode() & 0o77, 0);
    league.run("remove", "'ADA KING'").success();
    assert_eq!(league.table()["waiting"], json!(["=Zoë Li"]));
}

#[test]
fn mistakes_are_named_and_change_nothing() {
    let league = Scratch::new("--game labyrinth", &["euclid"]);
    league.write("broken/bot.py", "raise SystemExit('no luck')");
    for (command, arguments, message) in [
        ("new", "--game mouse", "is not empty"),
        ("new", "--game mouse --goals 3", "takes no --goals"),
        ("new", "--game labyrinth --seats 1", "2"),
        ("new", "--game mouse --sprt", "a league takes no"),
        ("add", "Euclid", "is in already"),
        ("add", "ada --house flood-fill", "euclid"),
        ("add", "ada nowhere --command x", "nowhere"),
        ("add", "ada broken --command nothing", "`nothing` is not in the bot's folder"),
        ("add", "ada . --command x", "holds the league itself"),
        ("add", "euclid broken", "no luck"),
        ("token", "ada", "no entrant called ada"),
        ("play", "--games 1", "play needs 2"),
        ("marks", "", "no final yet"),
    ] {
        let error = stderr(&league.run(command, arguments).failure());
        assert!(error.contains(message), "{command} {arguments}: {error}");
    }
    assert_eq!(
        (league.column("version"), &league.table()["waiting"]),
        (vec![json!(1)], &json!([]))
    );
    assert!(stderr(&maze("league table docs").assert().failure()).contains("not a league"));
}

#[test]
fn without_a_sandbox_submitted_code_is_neither_tried_nor_played() {
    let league = Scratch::new("--game labyrinth", &["euclid"]);
    league.write("mine/bot.py", PASSER);
    league.run("add", "ada mine").success();
    for arguments in ["add league bob mine", "play league --games 2", "final league"] {
        let mut command = maze(&format!("league {arguments}"));
        let refused = command.current_dir(&league.0).env("PATH", "/nowhere").assert().failure();
        assert!(stderr(&refused).contains("bubblewrap (bwrap) is not on the PATH"));
    }
    assert_eq!(league.table()["games"], 0);
}

#[test]
fn a_bot_that_needs_a_rival_fails_its_trial() {
    let league = Scratch::new("--game labyrinth --timeout 60", &[]);
    let look = "    if 'take-turn' in line: __import__('json').loads(line)[1][0]['plmt'][1]\n";
    league.write("mine/bot.py", super::PASSER.replace("    print", &format!("{look}    print")));
    let said = stderr(&league.run("add", "ada mine"));
    assert!(said.contains("left alone") && said.contains("IndexError"), "{said}");
}
