use maze_mouse::{Cell, Maze, Style};

const LEGAL: &str = "\
o---o---o---o---o
|               |
o   o---o---o   o
|   | G   G     |
o   o   o   o   o
|   | G   G |   |
o   o---o---o   o
| S |           |
o---o---o---o---o
";

fn illegal(from: &str, to: &str) -> Vec<String> {
    Maze::parse(LEGAL.replacen(from, to, 1)).unwrap().illegal()
}

#[test]
fn each_broken_rule_is_named() {
    assert!(illegal("", "").is_empty());
    assert_eq!(illegal("S |", "S  "), ["the start cell is open to the east"]);
    assert_eq!(
        illegal("G   G |", "G | G |"),
        ["there is a wall between the goal cells 1,1 and 2,1"]
    );
    assert_eq!(
        illegal("o   o---o---o   o", "o   o---o   o   o"),
        ["the post north-east of cell 2,2 touches no wall"]
    );
    assert_eq!(
        illegal("o   o---o---o   o", "o   o   o   o   o"),
        ["2 posts touch no wall, the first north-east of cell 1,2"]
    );
}

#[test]
fn the_rules_follow_the_start_and_the_goal() {
    let maze = Maze::parse(LEGAL).unwrap();
    let moved = maze.clone().with_start("1,0".parse().unwrap()).unwrap();
    assert_eq!(
        moved.illegal(),
        ["the start cell has a wall to the north", "the start cell is open to the east"]
    );
    let moved = maze.with_goals(&[Cell::new(3, 3)]).unwrap();
    assert_eq!(moved.illegal(), ["the post north-east of cell 1,1 touches no wall"]);
}

#[test]
fn generated_mazes_are_legal() {
    for style in Style::ALL {
        // In a wall maze of 2 by 2 the start is a goal, so the rules contradict each other.
        for (side, index) in (3..=20).flat_map(|side| (0..20).map(move |index| (side, index))) {
            if let Ok(maze) = style.generate(side, 4, index) {
                assert_eq!(maze.illegal(), [""; 0], "\n{maze}");
            }
        }
    }
}
