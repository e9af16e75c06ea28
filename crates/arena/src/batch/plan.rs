//! What a game must supply to be played in batches.

use std::collections::BTreeMap;
use std::io::BufRead;
use std::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::Error;
use super::settings::InvalidSetting;
use super::standings::{SeatResult, Standing};
use crate::bot::{Fingerprint, Stop};
use crate::record::{self, Entry, Part, Problem, Reader};

/// The most bots in a batch.
pub const MAX_BOTS: usize = 256;

/// The most games or runs in a batch. No tally overflows below it.
pub(crate) const MAX_ITEMS: u64 = 1_000_000_000_000;

/// The bots and settings of a batch, which its record's header holds.
pub trait Plan: Serialize + DeserializeOwned + Sync {
    /// The number of games or runs.
    fn items(&self) -> u64;

    /// How many adjacent items belong together, so that no shard separates them.
    fn stride(&self) -> u64;

    /// The fingerprint of each bot as it is now, by its label.
    fn fingerprints(&self) -> BTreeMap<String, Fingerprint>;

    /// Checks the plan's limits. A plan that is checked when it is built need not override this.
    fn validate(&self) -> Result<(), InvalidSetting> {
        Ok(())
    }

    /// The plan in a record's header, or `None` for games played one by one.
    fn of(reader: &Reader<impl BufRead>) -> Result<Option<Self>, record::Error> {
        let plan: Option<Self> = reader.settings()?;
        let checked = plan.iter().try_for_each(Self::validate);
        checked.map_err(|cause| Problem::Header(cause.to_string()).in_file(reader.path()))?;
        Ok(plan)
    }

    /// The indices of `part`. Shards are consecutive slices, as equal as can be.
    fn indices(&self, part: Part) -> Result<Range<u64>, InvalidSetting> {
        let (items, stride) = (self.items(), self.stride());
        match part {
            Part::Whole => Ok(0..items),
            Part::Only(index) if index < items => Ok(index..index + 1),
            Part::Only(index) => Err(InvalidSetting::new(format_args!(
                "`only={index}` is beyond the batch: it has {items}, counted from 0"
            ))),
            Part::Shard(shard) => {
                let strides = u128::from(items / stride);
                let end_of = |number: u32| {
                    stride * (strides * u128::from(number)).div_ceil(shard.of().into()) as u64
                };
                Ok(end_of(shard.number() - 1)..end_of(shard.number()))
            }
        }
    }
}

/// A running summary of games or runs, whose size does not grow with their number.
pub trait Tally: Send + Sized {
    /// The batch's settings.
    type Plan: Plan;
    /// A line of its record.
    type Entry: Entry;
    /// What the tally needs of one game or run. It can be sent from one process to another.
    type Row: Clone + Send + Sync + Serialize + DeserializeOwned;
    /// A [`Row`](Self::Row) with the names of its bots, for a table.
    type TableRow: Serialize;
    /// Its figures, as `--json` prints them.
    type Summary: Serialize;

    /// An empty tally, for a batch or for games played one by one.
    fn new(plan: Option<&Self::Plan>) -> Self;

    /// Plays `entry` again by the rules. Fails, saying why, unless that gives the recorded result
    /// and the entry fits the plan.
    fn replay(plan: Option<&Self::Plan>, entry: Self::Entry) -> Result<Self::Row, String>;

    /// A row's index in its batch.
    fn index(row: &Self::Row) -> u64;

    /// Counts a row. A batch's rows must come in the order of their indices.
    fn add(&mut self, row: &Self::Row);

    /// What a bot did wrong in the row that was just added, if anything.
    fn failure(&self, row: &Self::Row) -> Option<String>;

    /// The row that was just added, for a table.
    fn row(&self, row: &Self::Row) -> Self::TableRow;

    /// How each bot did in the row that was just added.
    fn seats(&self, row: &Self::Row) -> Vec<SeatResult>;

    /// The number that users see for the row that was just added: its index in its batch, its
    /// number on its server, or else its position in the record.
    fn number(&self, row: &Self::Row) -> u64;

    /// The figures so far.
    fn summary(&self) -> Self::Summary;

    /// How each bot of `summary` stands, in the order in which the bots were given.
    fn standings(summary: &Self::Summary) -> impl Iterator<Item = &Standing>;

    /// How many rows were left out of the figures as copies of earlier ones.
    fn copies(&self) -> u64;

    /// Why a bot cannot be judged at all, if one cannot.
    fn broken_bot(&self) -> Option<String>;

    /// Whether the sequential test has passed or, without one, every run is solved with no failure.
    fn has_passed(&self) -> bool;

    /// Whether there is no point in playing the rest: a test has its answer, or a bot is broken.
    fn is_settled(&self) -> bool;
}

/// Games or runs that are ready to be played.
pub trait Batch: Sync {
    /// The tally that counts their results.
    type Tally: Tally;

    /// The settings.
    fn plan(&self) -> &<Self::Tally as Tally>::Plan;

    /// Makes one thread's function that plays the item with a given index. With `recorded`, the
    /// function also returns the entry. After `stop` it should return soon, with any result.
    fn worker(
        &self,
        recorded: bool,
        stop: &Stop,
    ) -> impl FnMut(u64) -> Result<Played<Self::Tally>, Error>;
}

/// A row, and the entry if one was asked for.
pub type Played<T> = (<T as Tally>::Row, Option<Box<<T as Tally>::Entry>>);

/// A seed for item `index`, unrelated to those of other items and of neighbouring seeds.
pub(crate) fn item_seed(seed: u64, index: u64) -> u64 {
    // The mixing step of SplitMix64.
    let mix = |mut bits: u64| {
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    };
    mix(mix(seed).wrapping_add(index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::record::Shard;

    impl Plan for (u64, u64) {
        fn fingerprints(&self) -> BTreeMap<String, Fingerprint> {
            BTreeMap::new()
        }

        fn items(&self) -> u64 {
            self.0 * self.1
        }

        fn stride(&self) -> u64 {
            self.1
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn shards_tile_the_batch(strides in 0..50u64, stride in 1..7u64, of in 1..20u32) {
            let (plan, mut end) = ((strides, stride), 0);
            for number in 1..=of {
                let indices = plan.indices(Part::Shard(Shard::new(number, of).unwrap())).unwrap();
                prop_assert_eq!((indices.start, indices.end % stride), (end, 0));
                prop_assert!(indices.end - end <= strides.div_ceil(of.into()) * stride);
                end = indices.end;
            }
            prop_assert_eq!(end, plan.items());
        }
    }

    #[test]
    fn item_seeds_never_change() {
        // With seed 0 they are SplitMix64's published first outputs.
        assert_eq!([item_seed(0, 0), item_seed(0, 1)], [0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4]);
    }
}
