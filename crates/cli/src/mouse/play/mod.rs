//! `maze mouse play`

mod ask;
mod game;
mod keyboard;
mod pipe;
mod terminal;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use game::Game;
use maze_mouse::{Maze, Pose, Start};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

/// Play by hand: 8 or Up steps forward, 4 or Left and 6 or Right turn, x quits
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  maze mouse play
  maze mouse play mazes/small.txt --start nw:e
  echo 8868x | maze mouse play mazes/small.txt --seed 1")]
pub(crate) struct Args {
    /// A block maze or a wall maze [default: ask for one]
    file: Option<PathBuf>,
    /// Picks the corner and the heading [default: drawn at random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Start here: nw, ne, sw or se, then n, e, s or w
    #[arg(long, value_name = "CORNER:HEADING")]
    start: Option<Start>,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let (_name, maze) = match &args.file {
        Some(file) => (file.display().to_string(), Maze::load(file)?),
        None => ask::for_maze()?,
    };
    let start = match args.start {
        Some(start) => maze.start(start)?,
        None => draw_start(&maze, args.seed.unwrap_or_else(rand::random)),
    };
    let mut game = Game::new(&maze, start);
    if let Some(warning) = game.warning() {
        writeln!(io::stdout(), "{warning}")?;
    }
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        terminal::play(&mut game)?;
    } else {
        pipe::play(&mut game)?;
    }
    Ok(writeln!(io::stdout(), "{}", game.verdict())?)
}

fn draw_start(maze: &Maze, seed: u64) -> Pose {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    *maze.starts().choose(&mut random).expect("every maze has a start")
}
