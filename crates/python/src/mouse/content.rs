//! Telling mazes apart by their squares, whatever their names and seeds.

use std::collections::HashSet;
use std::sync::LazyLock;

use maze_mouse::{Kind, Maze, standard_suite};
use xxhash_rust::xxh3::xxh3_64;

/// A hash of the squares that is the same for a rotated copy, which a mouse in a block maze cannot
/// tell apart. Train and test splits depend on it, so it must not change between releases.
pub(super) fn hash(maze: &Maze) -> u64 {
    let rows: Vec<_> = maze.map().rows().collect();
    let upright: Vec<u8> = rows.iter().copied().flatten().map(|&square| square as u8).collect();
    let column = |column| rows.iter().rev().map(move |row| row[column] as u8);
    let turned: Vec<u8> = (0..rows[0].len()).flat_map(column).collect();
    let upside_down = |squares: &[u8]| Vec::from_iter(squares.iter().rev().copied());
    xxh3_64(&upside_down(&upright).min(upside_down(&turned)).min(upright).min(turned))
}

/// Whether the maze with this [`hash`] is in either standard suite.
pub(super) fn is_in_suite(content: u64) -> bool {
    static SUITES: LazyLock<HashSet<u64>> = LazyLock::new(|| {
        let suites = [Kind::Blocks, Kind::Walls].into_iter().flat_map(standard_suite);
        suites.map(|(_, maze)| hash(&maze)).collect()
    });
    SUITES.contains(&content)
}
