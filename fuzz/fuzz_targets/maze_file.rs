//! Whatever reads as a maze, in any format, survives being written and stored, and can be solved
//! exactly when it has a route.

#![no_main]

use maze_mouse::{Cell, Format, House, Maze, Routes, Rules, StartAt};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let maze = match Maze::parse(bytes) {
        Ok(maze) => maze,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    assert_eq!(Maze::parse(maze.to_string()).unwrap(), maze);
    for bytes in Format::ALL.into_iter().flat_map(|format| maze.to_bytes(format)) {
        let read = Maze::parse(bytes).unwrap();
        assert_eq!(read.to_bytes(Format::Num), maze.to_bytes(Format::Num));
    }
    let stored = serde_json::to_string(&maze).unwrap();
    assert_eq!(serde_json::from_str::<Maze>(&stored).unwrap(), maze);

    // The last bytes also edit the maze, as `--start`, `--goal` and the page do.
    let mut maze = maze;
    if let [.., x, y, goal_x, goal_y] = *bytes {
        maze = maze.clone().with_start(StartAt::Cell(Cell::new(x % 70, y % 70))).unwrap_or(maze);
        maze = maze.clone().with_goals(&[Cell::new(goal_x % 70, goal_y % 70)]).unwrap_or(maze);
        assert_eq!(Maze::parse(maze.to_string()).unwrap(), maze);
    }

    let start = maze.starts()[0];
    let (outcome, _) = House::FloodFill.explore(&maze, start, Rules::default(), 0);
    assert_eq!(outcome.moves.is_some(), Routes::new(&maze).shortest(start).is_some());
});
