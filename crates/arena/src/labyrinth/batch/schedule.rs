//! Who sits where in which game of a match.
//!
//! A match is a series of cycles, in each of which every bot has every seat equally often. A cycle
//! is a list of groups. Each group gets a deal, and plays it once with each rotation of the seats.
//! Rotation keeps who follows whom, so a group of three or more also plays in the reverse order,
//! and each cycle first shuffles the bots.

use smallvec::SmallVec;

use super::groups::{balanced_groups, every_group, sampled_groups};
use crate::batch::{InvalidSetting, item_seed};

/// With more possible groups than this, a cycle has only a sample of them.
const MAX_GROUPS: usize = 20;

/// Bots by seat.
pub(super) type Seating = SmallVec<[u8; 16]>;

#[derive(Clone)]
pub(super) struct Schedule {
    seats: usize,
    bots: usize,
    pub(super) games_a_deal: u64,
    /// The groups of a cycle, stored flat, as positions in the cycle's order of bots.
    groups: Vec<u8>,
    /// The seed that shuffles the bots for each cycle. Without one they keep their order.
    seed: Option<u64>,
}

impl Schedule {
    pub(super) fn new(bots: usize, seats: usize, seed: u64) -> Self {
        let groups =
            every_group(bots, seats, MAX_GROUPS).unwrap_or_else(|| sampled_groups(bots, seats));
        Self::of_groups(&groups, bots, seats, seed)
    }

    /// A schedule in which every two bots meet equally often, however long that makes a cycle.
    pub(super) fn round_robin(bots: usize, seats: usize, seed: u64) -> Self {
        Self::of_groups(&balanced_groups(bots, seats), bots, seats, seed)
    }

    fn of_groups(groups: &[u8], bots: usize, seats: usize, seed: u64) -> Self {
        let games_a_deal = if seats > 2 { 2 * seats } else { seats };
        let both_ways = groups
            .chunks(seats)
            .flat_map(|group| group.iter().chain(group.iter().rev()).take(games_a_deal));
        let groups = both_ways.copied().collect();
        // Two bots have only one order.
        let seed = (bots > 2).then_some(seed);
        Self { seats, bots, games_a_deal: games_a_deal as u64, groups, seed }
    }

    /// The schedule in the records of release 0.1.0: every group plays one deal, with no shuffle.
    pub(super) fn version_1(bots: usize, seats: usize) -> Result<Self, InvalidSetting> {
        const MAX_GAMES_A_CYCLE: usize = 100_000;
        let groups = every_group(bots, seats, MAX_GAMES_A_CYCLE / seats)
            .ok_or_else(|| InvalidSetting::new("there are too many groups for `schedule=1`"))?;
        Ok(Self { seats, bots, games_a_deal: groups.len() as u64, groups, seed: None })
    }

    #[inline]
    pub(super) fn games_a_cycle(&self) -> u64 {
        self.groups.len() as u64
    }

    /// Whether the order of play is balanced, so that no bot gains from always following another.
    pub(super) fn is_fair(&self) -> bool {
        self.seed.is_some() || self.seats == 2
    }

    /// The deal of game `index`, and the bot in each of its seats.
    #[inline]
    pub(super) fn game(&self, index: u64) -> (u64, Seating) {
        let (cycle, game) = (index / self.games_a_cycle(), (index % self.games_a_cycle()) as usize);
        let mut order = Seating::from_iter((0..self.bots).map(|bot| bot as u8));
        if let Some(seed) = self.seed {
            let seed = item_seed(!seed, cycle);
            // A Fisher-Yates shuffle. The seed is inverted above because the deals use it too.
            for last in 1..order.len() {
                order.swap(last, (item_seed(seed, last as u64) % (last as u64 + 1)) as usize);
            }
        }
        let rotation = game % self.seats;
        let (behind, ahead) = self.groups[game - rotation..][..self.seats].split_at(rotation);
        let seating = ahead.iter().chain(behind).map(|&position| order[usize::from(position)]);
        (index / self.games_a_deal, seating.collect())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn games(schedule: &Schedule, cycles: u64) -> Vec<(u64, Seating)> {
        (0..cycles * schedule.games_a_cycle()).map(|index| schedule.game(index)).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn each_cycle_gives_every_bot_every_seat_equally_often(others in 0..40usize, seats in 2..7usize, seed: u64) {
            let games = games(&Schedule::new(seats + others, seats, seed), 1);
            let mut counts = vec![0; (seats + others) * seats];
            for (_, seating) in &games {
                prop_assert_eq!(seating.iter().collect::<HashSet<_>>().len(), seats);
                seating.iter().enumerate().for_each(|(seat, &bot)| counts[usize::from(bot) * seats + seat] += 1);
            }
            prop_assert!(counts.iter().all(|&count| count == counts[0]));
        }
    }

    #[test]
    fn every_order_of_play_comes_up() {
        let orders: HashSet<_> =
            games(&Schedule::new(4, 4, 1), 100).into_iter().map(|(_, seating)| seating).collect();
        assert_eq!(orders.len(), 24);
    }

    #[test]
    fn version_1_has_every_group_on_one_deal() {
        let (deals, seatings): (Vec<_>, Vec<_>) =
            games(&Schedule::version_1(3, 2).unwrap(), 1).into_iter().unzip();
        assert_eq!(
            (deals, seatings.concat()),
            (vec![0; 6], vec![0, 1, 1, 0, 0, 2, 2, 0, 1, 2, 2, 1])
        );
    }
}
