//! Trains and measures `lookahead`, the Labyrinth house player. See `docs/lookahead.md`.

mod learn;
mod measure;
mod self_play;
mod sparring;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use maze_labyrinth::{Deal, Effort, Euclid, Lookahead, Size};

use crate::sparring::Sparring;

/// Trains and measures the lookahead player. RAYON_NUM_THREADS limits the threads
#[derive(Parser)]
enum Command {
    /// Makes the weights. The defaults give exactly those that ship
    Train {
        #[arg(long, default_value_t = 1)]
        seed: u64,
        /// How many rounds of self-play
        #[arg(long, default_value_t = 200)]
        rounds: usize,
        #[arg(long, default_value = "crates/labyrinth/src/strategy/lookahead/weights.bin")]
        out: PathBuf,
    },
    /// Plays the weights that ship against copies of one rival, on 7x7 at the default effort
    Spar {
        /// A sparring bot, or else euclid
        rival: Option<Sparring>,
        #[arg(long, default_value_t = 1000)]
        games: usize,
        #[arg(long, default_value_t = 2)]
        players: usize,
        /// Extra goals
        #[arg(long, default_value_t = 7)]
        goals: usize,
        /// The seed of the first deal. Tune on others than the default, which is for the manual
        #[arg(long, default_value_t = 1_000_000)]
        seed: u64,
    },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Train { seed, rounds, out } => {
            let weights = learn::train(seed, rounds);
            std::fs::write(&out, weights).with_context(|| format!("cannot write {}", out.display()))
        }
        Command::Spar { rival, games, players, goals, seed } => {
            let deal = Deal::new(Size::STANDARD, players, goals)?;
            let hero = Lookahead::new(Effort::DEFAULT);
            let (score, margin) = match rival {
                Some(bot) => measure::score(deal, seed, games, &hero, &bot),
                None => measure::score(deal, seed, games, &hero, &Euclid),
            };
            println!("{:.1}% ± {:.1}", 100.0 * score, 100.0 * margin);
            Ok(())
        }
    }
}
