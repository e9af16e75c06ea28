//! How to play a batch of either game.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::settings::{InvalidSetting, check_range};
use crate::bot::Stop;
use crate::parallel::CORES;
use crate::record::{Part, Reader, Shard};

const MAX_THREADS: usize = 1024;
/// Drawn seeds are below this, so that programs that read JSON numbers as floats keep them exact.
const SEEDS: u64 = 1 << 53;

#[derive(Clone, Debug, Default, Serialize, Deserialize, clap::Args)]
#[serde(default)]
#[command(next_help_heading = "Batch options")]
#[allow(missing_docs, reason = "clap would show it as the command's summary")]
pub struct Options {
    /// The same seed gives the same results (default: drawn, and printed)
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// How many to play at once (default: one for each core)
    #[arg(long, value_name = "T")]
    pub threads: Option<usize>,
    /// Record everything in a new file of JSON Lines, for `maze report` and `maze web`
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Continue the --out file from where it stops
    #[arg(long)]
    pub resume: bool,
    /// Resume even though a bot has changed since the file was begun
    #[arg(long)]
    pub allow_changed: bool,
    /// Play only slice I of N, counted from 1; `maze report` joins the slices' records
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Play only the one with index I, counted from 0, and show it in full
    #[arg(long, value_name = "I")]
    pub only: Option<u64>,
    /// Whether the bots cannot change, as in a league's final. They then have no fingerprints, and
    /// their folders may move.
    #[arg(skip)]
    #[serde(skip)]
    pub is_frozen: bool,
    /// Ends the batch early, with the results so far.
    #[arg(skip)]
    #[serde(skip)]
    pub stop: Stop,
}

impl Options {
    /// Whether a batch would draw a random seed: there is no seed, shard or resumed file.
    pub fn lacks_seed(&self) -> bool {
        self.seed.is_none() && self.shard.is_none() && self.resumed_file().is_none()
    }

    /// The given seed, or else the one in the `resumed` settings, or else a random one. Shards must
    /// share a seed, so they default to 0.
    pub(crate) fn choose_seed(&self, resumed: Option<&Value>) -> u64 {
        let known = self.seed.or_else(|| resumed?["seed"].as_u64());
        known.or(self.shard.map(|_| 0)).unwrap_or_else(draw_seed)
    }

    /// Which games or runs to play.
    pub fn part(&self) -> Result<Part, InvalidSetting> {
        match (self.shard, self.only) {
            (Some(_), Some(_)) => Err(InvalidSetting::new("`shard` cannot be used with `only`")),
            (shard, only) => {
                Ok(shard.map(Part::Shard).or(only.map(Part::Only)).unwrap_or_default())
            }
        }
    }

    /// Refuses `shard` and `only` if the batch has a sequential test.
    pub(crate) fn check_whole(&self, has_test: bool) -> Result<(), InvalidSetting> {
        let is_cut = has_test && self.part()? != Part::Whole;
        if is_cut {
            Err(InvalidSetting::new("`sprt` cannot be used with `shard` or `only`"))
        } else {
            Ok(())
        }
    }

    /// How many to play at once.
    pub fn thread_count(&self) -> Result<usize, InvalidSetting> {
        self.threads.map_or(Ok(*CORES), |count| check_range("`threads`", count, 1..=MAX_THREADS))
    }

    /// The settings of the file that is to be resumed, if there is one.
    pub(crate) fn resumed_settings(&self) -> Option<Value> {
        Reader::open(self.resumed_file()?).ok()?.header().settings.clone()
    }

    fn resumed_file(&self) -> Option<&Path> {
        // Reading a pipe or a terminal would wait for ever.
        self.out.as_deref().filter(|path| self.resume && path.is_file())
    }
}

/// A random seed, small enough to stay exact in JSON.
pub fn draw_seed() -> u64 {
    rand::random_range(0..SEEDS)
}
