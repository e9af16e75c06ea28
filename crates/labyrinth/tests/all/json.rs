//! Reading and writing JSON.

use maze_labyrinth::{Direction, Game, PlayerSpec, State, Turn, json};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{arbitrary_setup, at, open_game, seeded, sizes};

fn read_game(text: &[u8]) -> Result<Game, json::Error> {
    json::read(text, |values| values.take("the state"))
}

fn sample() -> Game {
    open_game(&[[at(1, 1), at(1, 1), at(3, 3)]], &[at(3, 1)]).with_standard_gems()
}

#[test]
fn a_game_saved_by_the_first_release_opens_whole() {
    let saved = include_str!("samples/saved-game.json");
    let game = read_game(saved.as_bytes()).unwrap();
    assert_eq!(json!(game), serde_json::from_str::<Value>(saved).unwrap());
    let progress: Vec<_> = game.players().map(|(_, _, p)| (p.collected, p.homeward)).collect();
    assert_eq!((game.round(), progress), (4, vec![(0, false), (2, true)]));
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let pretty = serde_json::to_string_pretty(&sample()).unwrap();
    let utf16 = format!("\u{feff}{pretty}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for variant in [
        pretty.replace('\n', "\r\n").replace("  ", "\t").into_bytes(),
        pretty.replace('┼', "\\u253c").replace("row#", "row\\u0023").into_bytes(),
        pretty.replacen('{', r#"{"note": [1, {}],"#, 3).into_bytes(),
        format!("\u{feff}{pretty}\n\n").into_bytes(),
        pretty.replace("\"red", "\"Red").replace("alexandrite", "Alexandrite").into_bytes(),
        utf16,
    ] {
        assert_eq!(read_game(&variant).unwrap(), sample());
    }
}

#[test]
fn harness_input_is_read_as_people_type_and_join_it() {
    let read = |specs: &str, mark: &str, direction: &str| {
        let text = format!("{mark}{specs}\r\n{mark}{} {direction}", json!(sample()));
        let values = json::read::<(Vec<PlayerSpec>, Game, Direction)>(text.as_bytes(), |values| {
            Ok((values.take("specs")?, values.take("state")?, values.take("direction")?))
        });
        values.unwrap()
    };
    assert_eq!(
        read(
            r#"[["a", "riemann", "setup"], ["b", "EUCLID", "take-turn"]]"#,
            "\u{feff}",
            r#""Left""#
        ),
        read(r#"[["a", "Riemann", "setUp"], ["b", "Euclid", "takeTurn"]]"#, "", r#""LEFT""#),
    );
}

#[test]
fn a_refusal_names_the_value_and_the_place() {
    let far = json!({"row#": 5, "column#": 0});
    for (pointer, value, expected) in [
        (
            "/board/connectors/1/2",
            json!("+"),
            r#"at board.connectors[1][2]: unknown connector "+""#,
        ),
        ("/board/treasures/0/0/1", json!("glass"), r#"treasures[0][0][1]: unknown gem "glass""#),
        ("/board/connectors/3", json!(["┼"]), "connectors[3] has 1 tiles, but connectors[0] has 5"),
        ("/board/treasures", json!([]), "treasures has 0 rows, not 5"),
        ("/board/connectors", json!(vec![["┼"; 2]; 65]), "from 2x2 to 64x64, not 65x2"),
        ("/plmt/0/color", json!("teal"), r#"at plmt[0].color: unknown colour "teal""#),
        ("/plmt/0/home", far.clone(), "plmt[0].home: row 5, column 0 is off the 5x5 board"),
        ("/plmt/0/goto", far.clone(), "plmt[0].goto: row 5, column 0 is off"),
        ("/goals/0", far, "goals[0]: row 5, column 0 is off"),
        ("/plmt/0/current/row#", json!(-1), "current.row#: invalid value: integer `-1`"),
        ("/plmt/0/current", json!([1, 1]), "expected a coordinate such as"),
        ("/spare", json!({}), "at spare: missing field `tilekey`"),
        ("/last", json!([0, "NORTH"]), r#"unknown direction "NORTH""#),
        ("/round", json!(0), "there is no round 0"),
    ] {
        let mut state = json!(sample());
        *state.pointer_mut(pointer).unwrap() = value;
        let error = read_game(state.to_string().as_bytes()).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn missing_surplus_and_endless_input_is_refused() {
    let refusal = |text: &str| read_game(text.as_bytes()).unwrap_err().to_string();
    assert_eq!(refusal(" \n"), "the state: it is missing; the input ends before it");
    assert!(refusal(&format!("{}\n7", json!(sample()))).contains("at line 2 column 1"));
    let endless = json::read(std::io::repeat(b' '), |values| values.take::<Game>("the state"));
    assert!(matches!(endless, Err(json::Error::TooLong)));
}

#[test]
fn a_choice_has_exactly_its_two_forms() {
    let to = json!({"row#": 1, "column#": 2});
    for good in [json!("PASS"), json!([2, "UP", 270, to])] {
        assert_eq!(json!(serde_json::from_value::<Turn>(good.clone()).unwrap()), good);
    }
    for bad in [
        json!("pass"),
        json!([2, "Up", 0, to]),
        json!([2, "UP", 45, to]),
        json!([-2, "UP", 0, to]),
        json!([2, "UP", 0]),
        json!([2, "UP", 0, to, 0]),
    ] {
        assert!(serde_json::from_value::<Turn>(bad.clone()).is_err(), "{bad}");
    }
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn games_and_states_survive_a_round_trip(size in sizes(), players in 0..12_usize, seed: u64) {
        let game = Game::new(arbitrary_setup(size, players, seed))?;
        prop_assert_eq!(&read_game(&serde_json::to_vec(&game)?)?, &game);
        let public = serde_json::to_string(game.state())?;
        prop_assert!(!public.contains("goto") && !public.contains("goals"));
        prop_assert_eq!(&serde_json::from_str::<State>(&public)?, game.state());
    }
}
