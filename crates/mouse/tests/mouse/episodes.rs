use maze_mouse::{
    Action, Ending, Episode, Map, MappingRun, Maze, Pose, PreparedMaze, Rules, Square, Style,
};
use proptest::prelude::*;

use crate::{blocks, config, maze_and_start, start, walls};

fn window(episode: &Episode) -> [u8; 49] {
    let mut window = [u8::MAX; 49];
    episode.memory().window(&mut window);
    let mut windows = [[0; 49]];
    maze_mouse::Memory::windows([episode.memory()].into_iter(), &mut windows);
    assert_eq!(windows, [window]);
    window
}

/// The slow, obvious way: one square at a time.
fn slow_window(seen: &Map, pose: Pose) -> [u8; 49] {
    let rows: Vec<_> = seen.rows().collect();
    let (row, column) = seen.row_and_column(pose.into());
    std::array::from_fn(|index| {
        let (mut down, mut right) = (index as isize / 7 - 3, index as isize % 7 - 3);
        for _ in 0..pose.heading as u8 {
            (down, right) = (right, -down);
        }
        let row = rows.get(row.wrapping_add_signed(down));
        let square = row.and_then(|row| row.get(column.wrapping_add_signed(right)));
        *square.unwrap_or(&Square::Blocked) as u8
    })
}

#[test]
fn the_window_turns_with_the_mouse() {
    let maze = blocks();
    let mut episode = Episode::new(&PreparedMaze::new(&maze), start(&maze, "nw:e"));
    episode.step(Action::Forward);
    episode.step(Action::Forward);
    let picture = window(&episode).map(|square| b"- X*"[usize::from(square)]);
    let wanted = ["XXX----", "XXX----", "XXXX-**", "XXX -**", "XXX ---", "XXX ---", "XXXXXXX"];
    assert_eq!(picture, wanted.concat().as_bytes());
}

/// Also the largest maze, and ones that are not square.
fn any_maze_and_start() -> impl Strategy<Value = (Maze, Pose)> {
    let tall = Maze::parse("o---o\n| G |\no   o\n|   |\no   o\n| S |\no---o").unwrap();
    let largest = Style::Braided.generate(Maze::MAX_WALL_SIDE, 0, 0).unwrap();
    let others = [walls(), tall, largest].map(|maze| (maze.clone(), maze.starts()[0]));
    prop_oneof![4 => maze_and_start(), 1 => proptest::sample::select(others.to_vec())]
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn an_episode_goes_as_a_run_does(
        (maze, start) in any_maze_and_start(),
        actions in proptest::collection::vec(proptest::sample::select(&Action::ALL[..]), 1..200),
    ) {
        let mut mapping = MappingRun::new(&maze, start, Rules::default());
        let mut episode = Episode::new(&PreparedMaze::new(&blocks()), blocks().starts()[0]);
        episode.step(Action::Left);
        episode.restart(&PreparedMaze::new(&maze), start);
        for action in actions {
            let (run, seen) = (mapping.run(), mapping.seen());
            prop_assert_eq!(window(&episode), slow_window(seen, run.pose()));
            prop_assert_eq!((episode.senses(), episode.moves().into()), (run.senses(), run.moves()));
            if run.ending().is_some() {
                break;
            }
            mapping.perform(action);
            prop_assert_eq!(episode.step(action), mapping.run().ending() == Some(Ending::Goal));
        }
        let (run, seen) = (mapping.run(), mapping.seen());
        let (row, column) = seen.row_and_column(run.position());
        prop_assert_eq!(episode.memory().mouse(), (row, column, run.pose().heading));
        let bytes = |row: &[Square]| row.iter().map(|&square| square as u8).collect::<Vec<_>>();
        prop_assert!(episode.memory().rows().map(Vec::from_iter).eq(seen.rows().map(bytes)));
    }
}
