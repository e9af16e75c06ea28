//! Whatever an mms bot prints, its run is recorded in a form that replays.

#![no_main]

use std::sync::LazyLock;

use maze_mouse::contest::Contest;
use maze_mouse::mms::Session;
use maze_mouse::{Ending, Maze, Rules, Timeline, Trace, Until};

static MAZES: LazyLock<[Maze; 2]> = LazyLock::new(|| {
    [include_str!("../../mazes/small.txt"), include_str!("../../mazes/contest.txt")]
        .map(|text| Maze::parse(text).unwrap())
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [blocks, walls] = &*MAZES;
    for (maze, contest) in [(blocks, None), (walls, None), (walls, Some(Contest::APEC))] {
        let rules = Rules { until: Until::Exit, max_actions: None, contest };
        let mut session = Session::new(maze, maze.starts()[0], rules);
        session.keep_drawings();
        for line in bytes.split(|&byte| byte == b'\n') {
            session.handle_line(line);
        }
        let (outcome, trace) = session.finish(Ending::Exit);
        let stored: Trace = serde_json::from_str(&serde_json::to_string(&trace).unwrap()).unwrap();
        stored.verify(maze, &outcome).unwrap();
        Timeline::new(maze, &stored).unwrap();
    }
});
