//! What a record keeps of a bot's standard error and of its input.

use serde_json::json;

use crate::assert_holds;
use crate::scratch::Scratch;

#[test]
fn standard_error_is_kept_with_its_turn() {
    let scratch = Scratch::new();
    let print = "print('\\x1b' + method, file=sys.stderr); print(json";
    let bot = scratch.starter("labyrinth", "print(json", print);
    let batch = format!("maze labyrinth match --bot euclid {bot} --goals 3 --timeout 120");
    // The same process plays both games.
    for game in scratch.record(&format!("{batch} --games 2 --threads 1")) {
        let seat = game["players"].as_array().unwrap().iter().position(|it| it == "mine").unwrap();
        let log = game["stderr"].as_array().unwrap();
        let has_turn = |it: &&serde_json::Value| it["text"].as_str().unwrap().contains("take-turn");
        let turns = log.iter().filter(has_turn).map(|it| it["after"].as_u64().unwrap());
        assert!(turns.eq((seat as u64..game["turns"].as_u64().unwrap()).step_by(2)), "{game}");
        assert!(log.iter().all(|entry| entry["seat"] == seat));
        assert!(log[0]["text"].as_str().unwrap().starts_with("\x1bsetup\n"));
    }
    let printed = scratch.expect(0, &format!("{batch} --only 0"));
    assert_holds(&printed, "      mine | \\u{1b}take-turn\n   2. mine ");
}

#[test]
fn standard_error_is_kept_with_its_motion_within_a_limit() {
    let scratch = Scratch::new();
    let bot = scratch.script(
        "bot",
        "echo first >&2; ask moveForward; seq 100000 >&2; ask turnRight
         echo last >&2; ask 'moveForward 2'",
    );
    let batch = format!("maze mouse run walls.txt {bot} --timeout 120");
    let log = &scratch.record(&batch)[0]["stderr"];
    assert_eq!(log[0], json!({"after": 0, "text": "first\n"}));
    assert_eq!(log[2], json!({"after": 2, "text": "last\n"}));
    let flood = log[1]["text"].as_str().unwrap();
    assert!(flood.starts_with("1\n2\n") && flood.ends_with("\n100000\n") && flood.len() < 65_600);
    assert_holds(flood, "[523370 bytes left out]");
    assert_holds(&scratch.expect(0, &format!("{batch} --only 0")), "after 2 motions | last");
}

#[test]
fn input_gives_back_every_byte_of_a_game() {
    let scratch = Scratch::new();
    let bot = scratch.script("mine", "tee seen | euclid");
    for (options, rivals) in
        [("--only 1", "--bot random"), ("--only 4", "--bot x=false --bot euclid")]
    {
        scratch.record(&format!("maze labyrinth match {bot} {rivals} --goals 3 {options}"));
        let input = scratch.expect(0, &format!("maze input out.jsonl {options} --bot mine"));
        assert!(input.starts_with(r#"["setup",[{"board""#) && input == scratch.read("seen"));
    }
}

#[test]
fn input_ends_at_a_turn_and_refuses_what_is_not_there() {
    let scratch = Scratch::new();
    let bot = scratch.script("mine", "tee seen | euclid");
    scratch.record(&format!("maze labyrinth match {bot} --goals 7 --only 0"));
    assert_eq!(scratch.expect(0, "maze input out.jsonl --only 0"), scratch.read("seen"));
    let input = scratch.expect(0, "maze input out.jsonl --only 0 --turn 3");
    assert!(scratch.read("seen").starts_with(&input) && input.matches("take-turn").count() == 2);
    assert!(input.lines().last().unwrap().contains("take-turn"));
    for (options, code, message) in [
        ("--only 1", 1, "has the number 1"),
        ("--only 0 --turn 9999", 2, "the game has"),
        ("--only 0 --bot nobody", 2, "one of mine, euclid"),
    ] {
        assert_holds(&scratch.expect(code, &format!("maze input out.jsonl {options}")), message);
    }
}

#[test]
fn input_gives_back_every_byte_of_a_run() {
    let scratch = Scratch::new();
    let bot = scratch.script("mine", "tee seen | python3 -S bots/mouse/starter.py");
    for maze in ["mazes/small.txt", "mazes/contest.txt"] {
        scratch.record(&format!("maze mouse run {maze} {bot} --only 0 --timeout 120"));
        let printed = scratch.expect(0, "maze input out.jsonl --only 0 > input");
        assert_holds(&printed, "MAZE_KIND=");
        assert!(scratch.read("input").ends_with("ack\n"));
        assert_eq!(scratch.read("input"), scratch.read("seen"));
    }
    scratch.record("maze mouse run walls.txt --bot flood-fill");
    assert_holds(&scratch.expect(1, "maze input out.jsonl --only 0"), "it is not a command");
}
