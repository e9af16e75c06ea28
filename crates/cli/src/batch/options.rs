//! The options of every batch.

use std::num::NonZero;
use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use maze_arena::batch::{self, Options};
use maze_arena::bot::Stop;
use maze_arena::record::{Part, Shard};

use crate::arguments::draw_seed;
use crate::remark::remark;

const MAX_THREADS: u64 = 1024;

#[derive(clap::Args)]
#[command(next_help_heading = "Batch options")]
pub(crate) struct BatchOptions {
    /// The same seed gives the same results [default: drawn, and printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many to play at once [default: one for each core]
    #[arg(long, value_name = "T", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS))]
    threads: Option<usize>,
    /// Record everything in a new file of JSON Lines, for `maze report` and `maze web`
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Continue the --out file from where it stops
    #[arg(long, requires = "out")]
    resume: bool,
    /// Play only slice I of N, counted from 1; `maze report` joins the slices' records
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Play only the one with index I, counted from 0, and show it in full
    #[arg(long, value_name = "I", conflicts_with = "shard")]
    pub(crate) only: Option<u64>,
    /// Print the figures as one JSON object
    #[arg(long)]
    pub(crate) json: bool,
}

impl BatchOptions {
    /// The seed that was given, or that the resumed file has, or a new one.
    pub(crate) fn seed(&self) -> u64 {
        let resumed = || batch::recorded_seed(self.out.as_deref().filter(|_| self.resume)?);
        self.seed.or_else(resumed).unwrap_or_else(|| {
            if self.shard.is_some() {
                remark("Shards must share a seed, so without --seed it is 0.");
                return 0;
            }
            draw_seed()
        })
    }

    pub(super) fn for_runner(&self, stop: Stop) -> Options {
        Options {
            threads: self.threads.and_then(NonZero::new),
            part: self.shard.map(Part::Shard).or(self.only.map(Part::Only)).unwrap_or_default(),
            out: self.out.clone(),
            resume: self.resume,
            stop,
        }
    }
}
