//! A folder of mazes, and the endless variants of them that the scout practises on.

use std::error::Error;
use std::path::Path;

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::block_file::block_file;
use crate::{Cell, House, Kind, Maze, Pose, Random, Routes, Rules, Square};

/// How often a wall maze keeps the corner that its designer meant it to be started from.
const OWN_CORNER: f64 = 0.65;
/// Walls are added or removed at up to this share of their places. Contest mazes are few, and
/// would be learnt by heart as they stand.
const MOST_CHANGES: f64 = 0.02;
/// The runs that measure a family's difficulty.
const TRIALS: usize = 200;

/// A solvable maze, turned so that a mouse's own map lies the same way up.
pub(crate) struct Exercise {
    pub(crate) maze: Maze,
    pub(crate) start: Pose,
    pub(crate) routes: Routes,
}

pub(crate) struct Family {
    mazes: Vec<Maze>,
    /// The mean moves of flood-fill. Moves count in this unit, so that all families weigh alike.
    pub(crate) difficulty: f32,
}

impl Family {
    pub(crate) fn load(folder: &Path, random: &mut Random) -> Result<Self, Box<dyn Error>> {
        let entries =
            folder.read_dir().map_err(|cause| format!("{}: {cause}", folder.display()))?;
        let mut paths =
            entries.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
        paths.sort();
        let mut mazes = paths.iter().map(Maze::load).collect::<Result<Vec<_>, _>>()?;
        mazes.retain(|maze| Routes::new(maze).shortest(maze.starts()[0]) > Some(0));
        if mazes.is_empty() {
            return Err(format!("{} holds no solvable maze; leave it out", folder.display()).into());
        }
        let mut family = Self { mazes, difficulty: 0.0 };
        for _ in 0..TRIALS {
            let Exercise { maze, start, .. } = family.exercise(random);
            let (outcome, _) = House::FloodFill.explore(&maze, start, Rules::default(), 0);
            family.difficulty += outcome.total_moves as f32 / TRIALS as f32;
        }
        Ok(family)
    }

    pub(crate) fn kind(&self) -> Kind {
        self.mazes[0].kind()
    }

    pub(crate) fn exercise(&self, random: &mut Random) -> Exercise {
        loop {
            let original = self.mazes.choose(random).expect("a family has mazes");
            let Ok(maze) = Maze::parse(variant(original, random)) else { continue };
            let start = maze.starts()[random.random_range(0..maze.starts().len().min(4))];
            let routes = Routes::new(&maze);
            if start.cell == Cell::default() && routes.shortest(start).is_some() {
                return Exercise { maze, start, routes };
            }
        }
    }
}

/// The file of a reflection of `maze`, with a few walls changed.
fn variant(maze: &Maze, random: &mut Random) -> String {
    let mut rows: Vec<_> = maze.map().rows().map(<[Square]>::to_vec).collect();
    if maze.kind() == Kind::Blocks || !random.random_bool(OWN_CORNER) {
        for _ in 0..random.random_range(0..4) {
            rows = transposed(&rows);
            rows.reverse();
        }
    }
    if random.random() {
        rows.reverse();
        rows = transposed(&rows);
        rows.reverse();
    }
    match maze.kind() {
        Kind::Blocks => {
            block_file(rows.len() - 2, |row, column| rows[row + 1][column + 1] == Square::Blocked)
        }
        Kind::Walls => {
            let (height, width) = (rows.len(), rows[0].len());
            let share = random.random_range(0.0..MOST_CHANGES);
            for _ in 0..(share * (height * width) as f64) as usize {
                let (row, column) =
                    (random.random_range(1..height - 1), random.random_range(1..width - 1));
                if (row + column) % 2 == 1 {
                    let square = &mut rows[row][column];
                    *square = if *square == Square::Open { Square::Blocked } else { Square::Open };
                }
            }
            wall_file(&rows)
        }
    }
}

fn transposed(rows: &[Vec<Square>]) -> Vec<Vec<Square>> {
    (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column]).collect()).collect()
}

fn wall_file(rows: &[Vec<Square>]) -> String {
    let mut file = String::new();
    for (row, squares) in rows.iter().enumerate() {
        file.extend(squares.iter().enumerate().map(|(column, square)| {
            match (row % 2, column % 2, square) {
                (0, 0, _) => "o",
                (0, _, Square::Blocked) => "---",
                (_, 0, Square::Blocked) => "|",
                (_, 0, _) => " ",
                (_, _, Square::Goal) => " G ",
                _ => "   ",
            }
        }));
        file += "\n";
    }
    file
}
