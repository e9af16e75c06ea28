//! Tests of the public interface, in one executable because linking is the slow part.

mod contests;
mod episodes;
mod explorers;
mod files;
mod generators;
mod legality;
mod misreads;
mod mms;
mod robots;
mod runs;
mod scout;
mod text_maps;

use maze_mouse::{Maze, Pose, Style};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn config() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// A generated maze of any style and a modest size, and one of its starts.
fn maze_and_start() -> impl Strategy<Value = (Maze, Pose)> {
    let style = proptest::sample::select(&Style::ALL[..]);
    (style, 2..=16_u8, any::<u64>(), 0..16_usize).prop_filter_map(
        "the style must come in that size",
        |(style, side, seed, start)| {
            let maze = style.generate(side, seed, 0).ok()?;
            let start = maze.starts()[start % maze.starts().len()];
            Some((maze, start))
        },
    )
}

fn start(maze: &Maze, name: &str) -> Pose {
    maze.start(name.parse().unwrap()).unwrap()
}

const BLOCKS: &str = "\
________
|   X  |
|  X   |
|    X |
|X     |
| X X  |
|    X |
========
";

const WALLS: &str = "\
o---o---o---o
|         G |
o   o---o   o
| S |       |
o---o---o---o
";

/// Its centre is sealed off.
const SEALED: &str =
    "________\n|      |\n| XXXX |\n| X  X |\n| X  X |\n| XXXX |\n|      |\n========";

fn blocks() -> Maze {
    Maze::parse(BLOCKS).unwrap()
}

fn walls() -> Maze {
    Maze::parse(WALLS).unwrap()
}
