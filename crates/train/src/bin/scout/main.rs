//! Makes the scout's weights, or the mazes that it is measured on. See `docs/scout.md`.

mod episode;
mod learner;
mod mazes;
mod privileged;
mod trainer;

use std::path::{Path, PathBuf};
use std::{fs, io, thread};

use anyhow::{Context, Result};
use clap::Parser;
use maze_mouse::Kind;

use crate::trainer::Trainer;

/// Trains the scout, and makes the mazes that it is measured on
#[derive(Parser)]
enum Command {
    /// Trains blocks.weights and walls.weights, and writes them
    Weights { folder: PathBuf },
    /// Writes a folder of mazes for each kind that is never trained on
    HeldOut { folder: PathBuf },
}

const SEED: u64 = 0;
/// Each kind of maze, its file, and its rounds of training.
const MODELS: [(Kind, &str, usize); 2] =
    [(Kind::Blocks, "blocks.weights", 8500), (Kind::Walls, "walls.weights", 1500)];
const ROUNDS_PER_REPORT: usize = 500;
const HELD_OUT_MAZES: u64 = 200;

fn main() -> Result<()> {
    let (written, folder) = match Command::parse() {
        Command::Weights { folder } => (write_weights(&folder), folder),
        Command::HeldOut { folder } => (write_held_out(&folder), folder),
    };
    written.with_context(|| format!("cannot write in {}", folder.display()))
}

/// The two models share nothing, so each gets a thread.
fn write_weights(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    thread::scope(|scope| {
        let threads = MODELS.map(|(kind, file, rounds)| {
            scope.spawn(move || fs::write(folder.join(file), train(kind, rounds)))
        });
        threads.into_iter().try_for_each(|thread| thread.join().expect("training does not panic"))
    })
}

/// Trains for `rounds`, with learning rates that decay linearly to 0. Returns the weights file.
fn train(kind: Kind, rounds: usize) -> Vec<u8> {
    let (mut trainer, mut moves) = (Trainer::new(kind, SEED), 0.0);
    for round in 0..rounds {
        moves += trainer.round(1.0 - round as f32 / rounds as f32);
        if (round + 1) % ROUNDS_PER_REPORT == 0 {
            let share = std::mem::take(&mut moves) / ROUNDS_PER_REPORT as f32;
            eprintln!(
                "{kind:?}, round {} of {rounds}: {share:.3} of flood-fill's moves",
                round + 1
            );
        }
    }
    trainer.weights()
}

fn write_held_out(folder: &Path) -> io::Result<()> {
    for index in 0..HELD_OUT_MAZES {
        for (kind, maze) in mazes::held_out(index) {
            fs::create_dir_all(folder.join(kind))?;
            fs::write(folder.join(kind).join(format!("{index:03}.txt")), maze.to_string())?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use maze_mouse::Routes;

    use super::*;

    /// If this changes, so do the weights that the full command makes: see `docs/scout.md`.
    #[test]
    fn a_seed_gives_the_same_weights_on_every_machine() {
        let checksum = |kind| {
            train(kind, 2)
                .into_iter()
                .fold(0_u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()))
        };
        assert_eq!([Kind::Blocks, Kind::Walls].map(checksum), [2_378_121_548, 1_667_381_345]);
    }

    #[test]
    fn training_lowers_the_moves() {
        let mut trainer = Trainer::new(Kind::Walls, SEED);
        let mut mean = |rounds: u8, scale| {
            (0..rounds).map(|_| trainer.round(scale)).sum::<f32>() / f32::from(rounds)
        };
        let (before, _, after) = (mean(6, 0.0), mean(15, 1.0), mean(6, 0.0));
        assert!(after < before - 0.05, "{before} and then {after}");
    }

    #[test]
    fn held_out_mazes_can_be_solved_from_every_corner() {
        for (kind, maze) in (0..10).flat_map(mazes::held_out) {
            let routes = Routes::new(&maze);
            let solvable = maze.starts().iter().filter(|&&start| routes.shortest(start).is_some());
            assert_eq!(solvable.count(), 16, "{kind}:\n{maze}");
        }
    }
}
