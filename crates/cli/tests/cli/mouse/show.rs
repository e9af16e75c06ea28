use std::fs;

use super::{SEALED, Scratch, WALLS, assert_holds};
use crate::{maze, repository, stdout};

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
    let file = scratch.write("walls.txt", WALLS);
    insta::assert_snapshot!(show(&file) + &show(&format!("{file} --svg")));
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
