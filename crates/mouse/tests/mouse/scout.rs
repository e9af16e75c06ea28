use maze_mouse::{Ending, House, Kind, Maze, Routes, Rules, Style};
use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::config;

/// The moves over the first start of each of `count` mazes of a style.
fn moves(house: House, style: Style, count: u64) -> f64 {
    let run = |index| {
        let maze = style.generate(style.usual_side(), 9, index).unwrap();
        house.explore(&maze, maze.starts()[0], Rules::default(), index).0.moves.unwrap()
    };
    (0..count).map(run).sum()
}

/// The scout arrives without a bump if there is a way, and gives up if there is none.
fn assert_thorough(maze: &Maze) {
    let start = *maze.starts().last().unwrap();
    let (outcome, _) = House::Scout.explore(maze, start, Rules::default(), 0);
    let is_solvable = Routes::new(maze).shortest(start).is_some();
    assert_eq!(outcome.ending, if is_solvable { Ending::Goal } else { Ending::Exit }, "\n{maze}");
    assert_eq!(outcome.total_moves, f64::from(outcome.actions), "\n{maze}");
}

#[test]
fn it_takes_five_percent_fewer_moves_than_flood_fill_among_blocks_and_three_among_walls() {
    // Runs among walls vary more: a hundred of each style leave the figure several points in doubt.
    for (kind, count, share) in [(Kind::Blocks, 100, 0.95), (Kind::Walls, 700, 0.97)] {
        let styles = || Style::ALL.into_iter().filter(move |style| style.kind() == kind);
        let total = |house| styles().map(|style| moves(house, style, count)).sum::<f64>();
        let (scout, flood_fill) = (total(House::Scout), total(House::FloodFill));
        assert!(scout < share * flood_fill, "{kind:?}: {scout} against {flood_fill}");
    }
}

/// Only new weights or a new method may change these figures: no processor or compiler may.
#[test]
fn it_makes_the_same_moves_on_every_machine() {
    assert_eq!(
        Style::ALL.map(|style| moves(House::Scout, style, 4)),
        [267.0, 558.0, 545.0, 203.0, 794.0, 634.0, 298.0, 590.0]
    );
}

#[test]
fn it_solves_the_largest_mazes() {
    for style in [Style::Perfect, Style::Contest] {
        assert_thorough(&style.generate(Maze::MAX_WALL_SIDE, 0, 0).unwrap());
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn it_is_thorough_among_any_blocks(half in 1..=11_usize, density in 0.0..0.6, seed: u64) {
        let (side, mut random) = (2 * half, Xoshiro256PlusPlus::seed_from_u64(seed));
        let mut text = "_".repeat(side + 2);
        for y in 0..side {
            let is_kept = |x: usize| x + y < 2 || [x, y].iter().all(|&n| n == half || n + 1 == half);
            let square = |x| if !is_kept(x) && random.random_bool(density) { 'X' } else { ' ' };
            text += &format!("\n|{}|", (0..side).map(square).collect::<String>());
        }
        assert_thorough(&Maze::parse(text + "\n" + &"=".repeat(side + 2)).unwrap());
    }

    #[test]
    fn it_is_thorough_with_any_walls_shape_start_and_goals(
        (width, height) in (1..=14_usize, 1..=14_usize),
        (density, goals, seed) in (0.0..0.6, 0..5, any::<u64>()),
    ) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut marks = vec![vec!["   "; width]; height];
        for mark in (0..goals).map(|_| " G ").chain([" S "]) {
            marks[random.random_range(0..height)][random.random_range(0..width)] = mark;
        }
        let mut text = String::new();
        for row in 0..=2 * height {
            for column in 0..=2 * width {
                let is_border = row % (2 * height) == 0 || column % (2 * width) == 0;
                text += match (row % 2, column % 2, is_border || random.random_bool(density)) {
                    (0, 0, _) => "o",
                    (0, _, true) => "---",
                    (0, _, false) => "   ",
                    (_, 0, true) => "|",
                    (_, 0, false) => " ",
                    _ => marks[row / 2][column / 2],
                };
            }
            text += "\n";
        }
        assert_thorough(&Maze::parse(text).unwrap());
    }
}
