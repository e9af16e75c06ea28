//! Telling mazes apart by their squares, whatever their names and seeds.

use std::collections::HashSet;
use std::sync::LazyLock;

use maze_mouse::{Kind, Maze, standard_suite};
use xxhash_rust::xxh3::xxh3_64;

/// A hash of the squares that is the same for a rotated or mirrored copy, which is no new maze to
/// an agent. Train and test splits depend on it, so it must not change between releases.
pub(super) fn hash(maze: &Maze) -> u64 {
    let rows: Vec<Vec<u8>> =
        maze.map().rows().map(|row| row.iter().map(|&square| square as u8).collect()).collect();
    let columns = (0..rows[0].len()).map(|at| rows.iter().map(|row| row[at]).collect()).collect();
    let copies = [columns, rows].into_iter().flat_map(|lines: Vec<Vec<u8>>| {
        let flipped: Vec<u8> = lines.iter().rev().flatten().copied().collect();
        [lines.concat(), flipped]
    });
    let copies = copies.flat_map(|squares| [squares.iter().rev().copied().collect(), squares]);
    xxh3_64(&copies.min().expect("there are eight"))
}

/// Whether the maze with this [`hash`] is in either standard suite.
pub(super) fn is_in_suite(content: u64) -> bool {
    static SUITES: LazyLock<HashSet<u64>> = LazyLock::new(|| {
        let suites = [Kind::Blocks, Kind::Walls].into_iter().flat_map(standard_suite);
        suites.map(|(_, maze)| hash(&maze)).collect()
    });
    SUITES.contains(&content)
}
