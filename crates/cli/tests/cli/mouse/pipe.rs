use std::collections::HashSet;

use super::SEALED;
use crate::scratch::Scratch;
use crate::{assert_holds, maze, stderr, stdout};

const TINY: &str = "mazes/tiny.txt --start nw:e";

fn play(arguments: &str, input: &str) -> String {
    stdout(&maze(&format!("mouse play {arguments}")).write_stdin(input).assert().success())
}

fn verdict(arguments: &str, input: &str) -> String {
    play(arguments, input).lines().last().unwrap().to_owned()
}

#[test]
fn a_game_shows_only_what_was_ahead_and_ends_with_the_whole_maze() {
    insta::assert_snapshot!(play(TINY, "8868"));
}

#[test]
fn the_last_line_is_the_verdict() {
    assert_eq!(verdict(TINY, "868 4444"), "You won in 3 moves.");
    assert_eq!(verdict(TINY, "8x68"), "You lost after 1 move.");
    assert_eq!(verdict(TINY, "44"), "You lost after 2 moves.");
    assert_eq!(verdict(TINY, ""), "You lost after 0 moves.");
}

#[test]
fn other_characters_are_ignored() {
    assert_eq!(play(TINY, "\u{feff}8\r\n2 é\t6,\u{0}8\n"), play(TINY, "868"));
}

#[test]
fn the_smallest_maze_is_won_before_any_key() {
    let scratch = Scratch::new();
    let file = scratch.write("one.txt", "____\n|  |\n|  |\n====");
    assert_eq!(verdict(&file, "44"), "You won in 0 moves.");
}

#[test]
fn a_sealed_centre_is_announced_first() {
    let scratch = Scratch::new();
    let game = play(&scratch.write("sealed.txt", SEALED), "4");
    assert!(game.starts_with("The centre cannot be reached"), "{game}");
    assert!(game.ends_with("You lost after 1 move.\n"), "{game}");
}

#[test]
fn a_wall_maze_can_be_played() {
    let scratch = Scratch::new();
    insta::assert_snapshot!(play(&scratch.path("walls.txt"), "8688"));
}

#[test]
fn the_file_is_asked_for_until_one_loads() {
    let input = "nowhere.txt\nCargo.toml\n'mazes/tiny.txt' \r\n868";
    let finished = maze("mouse play --start nw:e").write_stdin(input).assert().success();
    assert_eq!(stdout(&finished).matches("Name of the maze file").count(), 3);
    assert!(stdout(&finished).ends_with(&play(TINY, "868")));
    assert_holds(&stderr(&finished), "nowhere.txt: No such file");
    assert_holds(&stderr(&finished), "Cargo.toml: not a maze");
}

#[test]
fn enter_chooses_the_built_in_maze_and_no_answer_is_an_error() {
    assert!(play("--seed 1", "\n6x").ends_with(&play("mazes/garden.txt --seed 1", "6x")));
    assert_holds(&stderr(&maze("mouse play").write_stdin("").assert().code(1)), "the input ended");
}

#[test]
fn a_seed_repeats_its_start_and_every_start_is_drawn() {
    let start = |seed| {
        let game = play(&format!("mazes/loops.txt --seed {seed}"), "x");
        game.split_once("--start ").unwrap().1[..4].to_owned()
    };
    assert_eq!([1, 2, 3].map(start), ["se:n", "se:n", "sw:n"]);
    let mut drawn = HashSet::new();
    assert!((0..300).any(|seed| drawn.insert(start(seed)) && drawn.len() == 16));
}

#[test]
fn a_bad_file_or_start_is_refused() {
    let scratch = Scratch::new();
    let file = scratch.write("tab.txt", "note\n____\n|\t |\n|  |\n====");
    let refusal = stderr(&maze(&format!("mouse play {file}")).assert().code(1));
    assert_holds(&refusal, "tab.txt: line 3, column 2: found a tab");
    let refusal = stderr(&maze("mouse play mazes/tiny.txt --start ne:s").assert().code(1));
    assert_holds(&refusal, "choose one of nw:n,");
    assert_holds(&stderr(&maze("mouse play --start up").assert().code(2)), "like nw:e");
}

#[test]
fn games_are_recorded_and_an_earlier_record_is_only_added_to_on_request() {
    let scratch = Scratch::new();
    let out = scratch.path("games.jsonl");
    play(&format!("{TINY} --out {out}"), "8868");
    let refused = maze(&format!("mouse play {TINY} --out {out}")).assert().code(1).stdout("");
    assert_holds(&stderr(&refused), "--resume");
    play(&format!("{TINY} --out {out} --resume"), "4x");

    let motions: Vec<_> =
        scratch.entries("games.jsonl").iter().map(|run| run["trace"]["motions"].clone()).collect();
    assert_eq!(motions, ["FFRF", "L"]);
    let report = stdout(&maze(&format!("report {out} --json")).assert().success());
    let human = &serde_json::from_str::<serde_json::Value>(&report).unwrap()["bots"][0];
    assert_eq!([&human["runs"], &human["solved"]], [2, 1]);
    assert_eq!(human["mean_moves"], 3.0);
}
