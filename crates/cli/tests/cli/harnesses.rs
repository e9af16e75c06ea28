//! The harnesses that need no network.

use std::fs;

use serde_json::{Value, json};

use crate::{MAZE, maze, repository, stderr, stdout};

fn at(row: u8, column: u8) -> Value {
    json!({"row#": row, "column#": column})
}

fn board(rows: &[&str]) -> Value {
    let connectors: Vec<Vec<char>> = rows.iter().map(|row| row.chars().collect()).collect();
    let treasures = vec![vec![["ruby", "beryl"]; connectors[0].len()]; rows.len()];
    json!({"connectors": connectors, "treasures": treasures})
}

/// A referee's state whose players all start at home, at row 1, column 1, bound for row 1, column 2.
fn state(rows: &[&str], players: usize) -> Value {
    let player = json!({"current": at(1, 1), "home": at(1, 1), "goto": at(1, 2), "color": "red"});
    let spare = json!({"tilekey": "┼", "1-image": "ruby", "2-image": "zircon"});
    json!({"board": board(rows), "spare": spare, "plmt": vec![player; players], "last": null})
}

fn harness(arguments: &str, input: &[Value]) -> assert_cmd::assert::Assert {
    let input: String = input.iter().map(|value| format!("{value:#}\r\n")).collect();
    maze(&format!("labyrinth harness {arguments}")).write_stdin(input).assert()
}

fn answer(finished: assert_cmd::assert::Assert) -> Value {
    serde_json::from_str(&stdout(&finished.success())).unwrap()
}

#[test]
fn the_delivered_choices_are_made() {
    for case in 0..5 {
        let read =
            |half| fs::read(repository().join(format!("5/Tests/{case}-{half}.json"))).unwrap();
        let chosen = maze("labyrinth harness xchoice").write_stdin(read("in")).assert();
        assert_eq!(answer(chosen), serde_json::from_slice::<Value>(&read("out")).unwrap());
    }
}

#[test]
fn a_link_named_after_a_harness_is_that_harness() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("xboard");
    std::os::unix::fs::symlink(MAZE, &link).unwrap();
    let input = format!("{}{}", board(&["┌┐", "│─"]), at(1, 0));
    let reached = assert_cmd::Command::new(link).write_stdin(input).assert();
    assert_eq!(answer(reached), json!([at(0, 0), at(0, 1), at(1, 0)]));
}

#[test]
fn xstate_may_undo_the_last_slide() {
    let mut state = state(&["│──", "─│─"], 1);
    state["last"] = json!([0, "LEFT"]);
    let reached = harness("xstate", &[state, json!(0), json!("RIGHT"), json!(90)]);
    assert_eq!(answer(reached), json!([at(0, 1), at(1, 1)]));
}

#[test]
fn failing_and_hanging_players_are_ejected_and_the_process_exits() {
    let specs = json!([["z", "Euclid", "takeTurn", 2], ["a", "Riemann", "setUp"], ["m", "Euclid"]]);
    let input = [specs, state(&["┼┼┼"; 3], 3)];
    let finished = harness("xbad2 --timeout 1", &input);
    assert_eq!(
        stderr(&finished),
        "a was ejected in setup: crash: panicked with \"told to fail in setup\"\n\
         z was ejected in take-turn: timeout: no answer in 1s\n"
    );
    assert_eq!(answer(finished), json!([["m"], ["a", "z"]]));
    assert_eq!(answer(harness("xgames --timeout 1", &input)), json!(["m"]));
}

#[test]
fn invalid_input_is_refused_with_its_place() {
    let open = |players| state(&["┼┼┼"; 3], players);
    for (name, input, cause) in [
        ("xboard", vec![board(&["┼┼"; 2])], "the coordinate: it is missing"),
        ("xboard", vec![board(&["┼┼"; 2]), at(2, 0)], "row 2, column 0 is off the 2x2 board"),
        ("xstate", vec![open(1), json!(1), json!("UP"), json!(0)], "the index: cannot slide"),
        ("xchoice", vec![json!("Gauss"), open(1), at(0, 0)], r#"unknown strategy "Gauss""#),
        ("xchoice", vec![json!("Euclid"), open(0), at(0, 0)], "there is no player to move"),
        ("xchoice", vec![json!("Euclid"), open(1), at(0, 9)], "the goal: row 0, column 9"),
        ("xgames", vec![json!([["a", "Euclid"]]), open(2)], "1 player(s), but plmt lists 2"),
        ("xbad", vec![json!([["a", "Euclid", "lose"]]), open(1)], r#"[0][2]: unknown method"#),
    ] {
        let refused = harness(name, &input).code(1).stdout("");
        assert!(stderr(&refused).contains(cause), "{}", stderr(&refused));
    }
}

#[test]
fn a_lack_of_threads_is_blamed_on_no_player() {
    let input = format!("{} {}", json!([["a", "Euclid"]]), state(&["┼┼┼"; 3], 1));
    let mut xbad = maze("labyrinth harness xbad");
    // No system grants a stack of a petabyte.
    let refused = xbad.env("RUST_MIN_STACK", (1_u64 << 50).to_string()).write_stdin(input).assert();
    assert!(stderr(&refused.code(1).stdout("")).contains("cannot start a thread"));
}

/// `sed -i` replaces a link by a copy, which then goes out of date.
#[test]
fn the_delivered_player_and_referee_are_links_to_the_source() {
    for (folder, file) in [("Players", "player.rs"), ("Referee", "referee.rs")] {
        let link = crate::repository().join("Maze").join(folder).join(file);
        let target = std::fs::read_link(&link).ok();
        assert_eq!(target, Some(format!("../../crates/labyrinth/src/{file}").into()));
        assert!(link.is_file());
    }
}
