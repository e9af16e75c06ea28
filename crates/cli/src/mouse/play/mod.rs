//! `maze mouse play`

mod ask;
mod game;
mod keyboard;
mod pipe;
mod terminal;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use game::Game;
use maze_arena::mouse::Marks;
use maze_mouse::{Maze, Pose};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::files;
use crate::arguments::RecordOptions;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  maze mouse play
  maze mouse play mazes/small.txt --start nw:e --out game.jsonl
  echo 8868x | maze mouse play mazes/small.txt --seed 1")]
pub(crate) struct Args {
    /// A block maze or a wall maze [default: ask for one]
    file: Option<PathBuf>,
    /// Picks the corner and the heading [default: drawn at random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    marks: Marks,
    #[command(flatten)]
    record: RecordOptions,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let (name, maze) = match &args.file {
        Some(file) => (file.display().to_string(), Maze::load(file)?),
        None => ask::for_maze()?,
    };
    let maze = files::mark(&name, maze, &args.marks)?;
    let start = draw_start(&maze, args.seed.unwrap_or_else(rand::random));
    let writer = args.record.open()?;
    let mut game = Game::new(&maze, start);
    // A game that is cut short by the loss of its terminal or its reader is still recorded.
    let played = play(&mut game);
    if let Some(mut writer) = writer {
        writer.append(&game.into_record(name))?;
        writer.close()?;
    }
    Ok(played?)
}

fn play(game: &mut Game) -> io::Result<()> {
    if let Some(warning) = game.warning() {
        writeln!(io::stdout(), "{warning}")?;
    }
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        terminal::play(game)?;
    } else {
        pipe::play(game)?;
    }
    writeln!(io::stdout(), "{}", game.result())
}

fn draw_start(maze: &Maze, seed: u64) -> Pose {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    *maze.starts().choose(&mut random).expect("every maze has a start")
}
