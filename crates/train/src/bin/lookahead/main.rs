//! Trains and measures `lookahead`, the Labyrinth house player. See `docs/lookahead.md`.

mod learn;
mod measure;
mod self_play;
mod sparring;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, Parser};
use maze_labyrinth::training::Network;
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
    /// Plays the weights that ship against copies of one rival
    Spar {
        /// A sparring bot, or else euclid
        rival: Option<Sparring>,
        #[command(flatten)]
        games: Games,
    },
    /// Compares the chances of winning with the results, in games among copies of one player
    Calibrate {
        /// A sparring bot, or else lookahead itself
        player: Option<Sparring>,
        #[command(flatten)]
        games: Games,
    },
}

#[derive(Args)]
struct Games {
    #[arg(long, default_value_t = 1000)]
    games: usize,
    #[arg(long, default_value_t = 2)]
    players: usize,
    /// Extra goals
    #[arg(long, default_value_t = 7)]
    goals: usize,
    #[arg(long, default_value_t = Size::STANDARD)]
    size: Size,
    /// The seed of the first deal. Tune on others than the default, which is for the manual
    #[arg(long, default_value_t = 1_000_000)]
    seed: u64,
    #[arg(long, default_value_t = Effort::DEFAULT)]
    effort: Effort,
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Train { seed, rounds, out } => {
            let weights = learn::train(seed, rounds);
            std::fs::write(&out, weights).with_context(|| format!("cannot write {}", out.display()))
        }
        Command::Spar { rival, games: Games { games, players, goals, size, seed, effort } } => {
            let deal = Deal::new(size, players, goals)?;
            let hero = Lookahead::new(effort);
            let (score, margin) = match rival {
                Some(bot) => measure::score(deal, seed, games, &hero, &bot),
                None => measure::score(deal, seed, games, &hero, &Euclid),
            };
            println!("{:.1}% ± {:.1}", 100.0 * score, 100.0 * margin);
            Ok(())
        }
        Command::Calibrate {
            player,
            games: Games { games, players, goals, size, seed, effort },
        } => {
            let (games, network) =
                ((Deal::new(size, players, goals)?, seed, games), &Network::shipped());
            let tenths = match player {
                Some(bot) => measure::calibration(games, &bot, network),
                None => measure::calibration(games, &Lookahead::new(effort), network),
            };
            println!("  turns  chance     won");
            for tenth in tenths.iter().filter(|tenth| tenth.turns > 0) {
                let [chance, won] =
                    [tenth.expected, tenth.won].map(|sum| 100.0 * sum / tenth.turns as f64);
                println!("{:7} {chance:6.1}% {won:6.1}%", tenth.turns);
            }
            Ok(())
        }
    }
}
