//! Writes the block mazes that the scout is fitted on, or those it is judged by. See
//! `docs/scout.md`.
//!
//! ```text
//! cargo run --release -p maze-mouse --example practice_mazes -- fitting|judging FOLDER
//! ```
//!
//! FOLDER must be new, and gains a folder for each kind. The mazes are the same every time.

#[path = "../fit_scout/block_file.rs"]
mod block_file;
mod draw;
mod grid;
mod kinds;
mod solvable;

use std::error::Error;
use std::fs;
use std::io::{self, Write, stderr};
use std::path::Path;
use std::process::ExitCode;

use maze_mouse::Maze;
use rand::{RngExt, SeedableRng};

use crate::block_file::block_file;
use crate::draw::Random;
use crate::grid::{Grid, Point};
use crate::kinds::Recipe;

const USAGE: &str = "give `fitting` or `judging`, and a new folder to write to";
const FULL_SIDE: i32 = Maze::MAX_BLOCK_SIDE as i32;

struct Collection {
    kinds: &'static [(&'static str, Recipe)],
    mazes_of_each: usize,
    /// The share of mazes that are smaller than [`FULL_SIDE`].
    small_share: f64,
}

const FITTING: Collection =
    Collection { kinds: &kinds::FOR_FITTING, mazes_of_each: 800, small_share: 0.12 };
const JUDGING: Collection =
    Collection { kinds: &kinds::FOR_JUDGING, mazes_of_each: 150, small_share: 0.0 };

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let Err(error) = run(&arguments) else { return ExitCode::SUCCESS };
    let _ = writeln!(stderr(), "practice_mazes: {error}");
    ExitCode::FAILURE
}

fn run(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let (collection, folder) = match arguments {
        [purpose, folder] if purpose == "fitting" => (FITTING, folder),
        [purpose, folder] if purpose == "judging" => (JUDGING, folder),
        _ => return Err(USAGE.into()),
    };
    let written = collection.write(folder.as_ref());
    written.map_err(|cause| format!("{folder}: {cause}; name a new folder you can write to").into())
}

impl Collection {
    fn write(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir(folder)?;
        let random = &mut Random::seed_from_u64(0);
        for &(name, recipe) in self.kinds {
            let family = folder.join(name);
            fs::create_dir(&family)?;
            for index in 0..self.mazes_of_each {
                fs::write(family.join(format!("{index:03}.txt")), self.file(recipe, random))?;
            }
        }
        Ok(())
    }

    fn file(&self, recipe: Recipe, random: &mut Random) -> String {
        let is_small = random.random_bool(self.small_share);
        let side = if is_small { 2 * random.random_range(4..FULL_SIDE / 2) } else { FULL_SIDE };
        let grid = solvable_maze(recipe, side, random);
        // Some recipes have a grain, which should run either way.
        let is_transposed = random.random();
        block_file(side as usize, |row, column| {
            let point = Point::new(column as i32, row as i32);
            grid.is_blocked(if is_transposed { point.transposed() } else { point })
        })
    }
}

/// Digging leaves a telltale shortcut, so most mazes get several tries at needing none.
fn solvable_maze(recipe: Recipe, side: i32, random: &mut Random) -> Grid {
    let mut tries_left = if random.random_bool(0.6) { 12 } else { 1 };
    loop {
        let mut grid = recipe(side, random);
        solvable::open_ends(&mut grid);
        tries_left -= 1;
        if tries_left == 0 || solvable::is_solvable(&grid, random) {
            solvable::dig_through(&mut grid, random);
            return grid;
        }
    }
}
