use std::fs;

use super::SEALED;
use crate::scratch::Scratch;
use crate::{assert_holds, maze, repository, stdout};

fn show(arguments: &str) -> String {
    stdout(&maze(&format!("mouse show {arguments}")).assert().success())
}

#[test]
fn a_block_maze_is_shown_with_its_shortest_route() {
    insta::assert_snapshot!(show("mazes/small.txt --start nw:e"));
}

#[test]
fn a_wall_maze_is_shown_as_text_and_as_svg() {
    let scratch = Scratch::new();
    let file = scratch.path("walls.txt");
    insta::assert_snapshot!(show(&file) + &show(&format!("{file} --svg")));
}

#[test]
fn the_fastest_route_is_shown_as_firmware_would_drive_it() {
    let scratch = Scratch::new();
    let robot = scratch.write("robot.toml", "preset = 'beginner'\ntop_speed = 1000\n");
    let classic = show("mazes/contest.txt --fastest");
    insta::assert_snapshot!(
        classic + &show(&format!("{} --robot {robot}", scratch.path("walls.txt")))
    );
    assert_holds(&show("mazes/contest.txt --fastest --svg"), "<title>Fastest route for classic");
}

#[test]
fn the_pieces_in_json_add_up_to_the_fastest_time() {
    let json = |arguments| serde_json::from_str::<serde_json::Value>(&show(arguments)).unwrap();
    let fastest = &json("mazes/contest.txt --fastest --json")["fastest"];
    let pieces = fastest["pieces"].as_array().unwrap();
    let sum: f64 = pieces.iter().map(|piece| piece["seconds"].as_f64().unwrap()).sum();
    assert!((sum - fastest["seconds"].as_f64().unwrap()).abs() < 2e-3);
    assert_eq!(fastest["cells"][0], serde_json::json!([0, 0]));
    assert!(json("mazes/small.txt --json")["fastest"].is_null());
    maze("mouse show mazes/small.txt --fastest").assert().failure();
}

#[test]
fn what_is_illegal_is_said_and_the_maze_is_still_shown() {
    let scratch = Scratch::new();
    scratch.write("open.txt", "o---o---o\n|     G |\no   o---o\n| S     |\no---o---o\n");
    let fault = "the start cell is open to the east";
    assert_eq!(scratch.json("mouse show open.txt")["illegal"], serde_json::json!([fault]));
    let said = format!("open.txt: illegal in a contest: {fault}");
    assert_holds(&stdout(&scratch.says("mouse show open.txt", 0, &said)), "Shortest route");
    let contest = scratch.says("mouse run open.txt --contest ukmars --bot racer", 0, &said);
    assert_holds(&stdout(&contest), "1 contest in 1 maze under ukmars");
    for east in 1..=4 {
        let row = |cell: &str, end: &str| format!("{}{end}\n", cell.repeat(east + 1));
        let cells = format!("| S {}  G |\n", "    ".repeat(east - 1));
        let (edge, inner) = (row("o---", "o"), row("o   ", "o"));
        let top = format!("|{}   |\n", "    ".repeat(east));
        scratch.write(&format!("open-{east}.txt"), format!("{edge}{top}{inner}{cells}{edge}"));
    }
    let many = "mouse run open.txt open-1.txt open-2.txt open-3.txt open-4.txt --contest apec";
    scratch.says(many, 0, "Other illegal mazes: 2.");
    for legal in ["mazes/contest.txt", "mazes/small.txt"] {
        assert_eq!(scratch.json(&format!("mouse show {legal}"))["illegal"], serde_json::json!([]));
    }
}

#[test]
fn a_maze_with_no_route_is_still_shown() {
    let scratch = Scratch::new();
    let picture = show(&scratch.write("sealed.txt", SEALED));
    assert_holds(&picture, "| X**X |");
    assert!(picture.ends_with("The goal cannot be reached from sw:n.\n"));
}

#[test]
fn every_maze_that_ships_can_be_solved() {
    for file in fs::read_dir(repository().join("mazes")).unwrap() {
        let name = file.unwrap().file_name();
        assert_holds(&show(&format!("mazes/{}", name.display())), "Shortest route from");
    }
}
