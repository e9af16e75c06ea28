//! Bots that ask to be kept between games.

use serde_json::{Value, json};

use crate::assert_holds;
use crate::scratch::Scratch;

const COUNT_START: (&str, &str) =
    ("    main()", "    with open('starts', 'a') as starts: starts.write('+')\n    main()");

fn field(entries: &[Value], pointer: &str) -> Vec<Value> {
    entries.iter().map(|entry| entry.pointer(pointer).unwrap().clone()).collect()
}

#[test]
fn one_process_plays_every_game_and_only_repeats_any() {
    for (game, batch, moves) in [
        ("labyrinth", "labyrinth match --games 6", "/moves"),
        ("mouse", "mouse run mazes/small.txt walls.txt", "/trace/motions"),
        ("mouse", "mouse run mazes/small.txt walls.txt --max-actions 3", "/trace/motions"),
        ("mouse", "mouse run mazes/small.txt walls.txt --until exit", "/trace/motions"),
    ] {
        let scratch = Scratch::new();
        let bot = scratch.starter(game, COUNT_START.0, COUNT_START.1);
        let batch = format!("maze {batch} {bot} --threads 1 --timeout 120");
        let all = field(&scratch.record(&batch), moves);
        assert_eq!(scratch.read("starts"), "+", "{batch}");
        let last = all.len() - 1;
        assert_eq!(field(&scratch.record(&format!("{batch} --only {last}")), moves), all[last..]);
    }
}

/// Answers Labyrinth's calls with passes, until it is told the result.
const PASS: &str = r#"
pass() { while read call; do case $call in
    *take-turn*) echo '"PASS"' ;; '["win"'*) return ;; *) echo '"void"' ;;
esac; done; echo > saved; exit; }
"#;

#[test]
fn a_kept_bot_that_fails_is_replaced() {
    let scratch = Scratch::new();
    let bot = scratch.script("bot", &format!(r#"{PASS}pass; echo '"again"'; pass; exit 3"#));
    let games = scratch.record(&format!("maze labyrinth match {bot} --games 4 --threads 1"));
    let ejections = games.iter().map(|game| game["ejections"].as_array().unwrap().len());
    assert!(ejections.eq([0, 1, 0, 1]), "{games:?}");

    let bot = scratch.script("bot", "ask nextRun turnLeft nextRun turnLeft; exit 3");
    let runs = scratch.record(&format!("maze mouse run mazes/small.txt {bot} --threads 1"));
    assert_eq!(field(&runs[..4], "/ending"), ["exit", "crash", "exit", "crash"]);
}

#[test]
fn a_bot_that_exits_between_games_has_failed_none() {
    let scratch = Scratch::new();
    let bot = scratch.script("bot", &format!(r#"{PASS}pass; echo '"again"'"#));
    let games = scratch.record(&format!("maze labyrinth match {bot} --games 4 --threads 1"));
    assert_eq!(field(&games, "/ejections"), vec![json!([]); 4]);

    let bot = scratch.script("bot", "ask nextRun turnLeft; echo nextRun");
    let runs = scratch.record(&format!("maze mouse run mazes/small.txt {bot} --threads 1"));
    assert!(runs.len() > 1 && runs.iter().all(|run| run["trace"]["motions"] == "L"), "{runs:?}");
}

#[test]
fn a_kept_bot_gets_the_end_of_its_input_after_its_last_game() {
    let scratch = Scratch::new();
    let bot = scratch.script("bot", &format!(r#"{PASS}while pass; do echo '"again"'; done"#));
    scratch.record(&format!("maze labyrinth match {bot} --games 2 --threads 1"));
    assert_eq!(scratch.read("saved"), "\n");
}

#[test]
fn a_mouse_is_told_over_until_it_asks_for_the_next_run() {
    let scratch = Scratch::new();
    let bot = scratch.script(
        "bot",
        r#"say() { ask "$1"; echo "$reply" >> heard; }
           echo starting; say nextRun; solve
           echo clearAllText; say wallFront; say moveForward; say nextRun"#,
    );
    let runs = scratch.record(&format!("maze mouse run walls.txt {bot}"));
    assert_eq!([&runs[0]["ending"], &runs[0]["trace"]["motions"]], ["goal", "FRH4"]);
    assert_eq!(scratch.read("heard"), "walls 0 0\nover\nover\n");
}

#[test]
fn next_run_means_nothing_after_another_command() {
    let scratch = Scratch::new();
    let bot = scratch.script("bot", "ask mazeWidth; echo nextRun; solve");
    let runs = scratch.record(&format!("maze mouse run walls.txt {bot}"));
    assert_eq!([&runs[0]["ending"], &runs[0]["replies"]], ["goal", "(3)aaa"]);
}

#[test]
fn check_catches_a_mouse_that_remembers_or_fails() {
    let scratch = Scratch::new();
    let check = |bot: &str, code| scratch.expect(code, &format!("maze mouse check {bot}"));
    let starter = "--bot 'mine=python3 -S bots/mouse/starter.py' --timeout 120";
    assert_holds(&check(&format!("{starter} --suite walls"), 0), "it asks to be kept");
    let turner = "ask nextRun turnLeft turnLeft; while ask nextRun turnLeft turnRight; do :; done";
    assert_holds(&check(&scratch.script("bot", turner), 1), "differ at motion 2");
    assert_holds(
        &check("--bot 'mine=echo wallLeft' --suite blocks", 1),
        "not allowed on a block maze",
    );
    assert_holds(&check("--bot 'mine=echo turnLeft'", 0), "a fresh process for each run");
}

#[cfg(target_os = "linux")]
#[test]
fn check_fails_a_mouse_that_its_sandbox_ends() {
    let bot = "--bot 'mine=sh -c \"yes >&2\"' --sandbox --timeout 120";
    assert_holds(&Scratch::new().expect(1, &format!("maze mouse check {bot}")), "standard error");
}

#[test]
fn check_catches_a_memory_of_earlier_games_but_allows_chance() {
    let scratch = Scratch::new();
    let check = |seed: &str, code| {
        let choice = format!(
            "random = __import__('random').Random({seed})\n\
             def choose(state, goal):\n    \
                 return first(state, (random.randrange(7), random.randrange(7)))\n\
             def first("
        );
        let bot = scratch.starter("labyrinth", "def choose(", &choice);
        scratch.expect(code, &format!("maze labyrinth check {bot} --timeout 120"))
    };
    assert_holds(&check("1", 1), "FAIL  one game after another\n      a fresh process plays");
    assert_holds(&check("None", 0), "ok    one game after another");
}
