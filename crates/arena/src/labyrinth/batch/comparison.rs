//! The results that compare bots fairly, because the advantage of a seat cancels out within them.
//!
//! In a match those are whole deals. Standalone games come in any seating, so each result waits for
//! its counterparts: the results of the same bots in the other seats.

use std::collections::{HashMap, HashSet, VecDeque};

use super::result::GameResult;
use super::schedule::Seating;
use crate::batch::MAX_BOTS;
use crate::stats::{Ratings, Ratio, WIN};

#[derive(Default)]
pub(super) struct Comparison {
    /// Each bot's share of the wins.
    pub(super) scores: Vec<Ratio>,
    /// The first bot's score against the second alone.
    pub(super) duel: Ratio,
    pub(super) ratings: Ratings,
    /// The games so far of a match's latest group, each with the number of that group.
    group: Vec<(u64, Seating, GameResult)>,
    /// For a bot and a number of seats: its points in each seat.
    unmatched_seats: HashMap<(usize, usize), Vec<VecDeque<u64>>>,
    unmatched_pairs: HashMap<PairSeats, VecDeque<Pair>>,
}

/// A number of seats, and two bots each with its seat.
type PairSeats = (usize, [(usize, usize); 2]);
/// A game, and the points that each of two bots took in it.
type Pair = (u64, [u64; 2]);

impl Comparison {
    pub(super) fn new(bots: usize) -> Self {
        Self { scores: vec![Ratio::default(); bots], ..Self::default() }
    }

    /// Adds a game of a match. Returns whether it completes the rotations of its group.
    #[inline]
    pub(super) fn add_scheduled(&mut self, deal: u64, bots: Seating, result: &GameResult) -> bool {
        let seats = bots.len() as u64;
        let mut group = std::mem::take(&mut self.group);
        if group.first().is_some_and(|&(number, ..)| number != result.index / seats) {
            group.clear();
        }
        group.push((result.index / seats, bots, result.clone()));
        let is_whole = group.len() as u64 == seats;
        for (_, bots, result) in group.iter().filter(|_| is_whole) {
            for (seat, &bot) in bots.iter().enumerate() {
                self.scores[usize::from(bot)].add(deal, result.points(seat) as i64, WIN as i64);
                for (other, &rival) in bots.iter().enumerate().filter(|&(_, &rival)| rival > bot) {
                    let pair = (deal, points_taken(result, seat, other));
                    self.add_pair(deal, [bot, rival].map(usize::from), pair);
                }
            }
        }
        self.group = group;
        is_whole
    }

    /// Adds the standalone game `number`.
    pub(super) fn add_single(&mut self, number: u64, bots: &[usize], result: &GameResult) {
        let seats = bots.len();
        for (seat, &bot) in bots.iter().enumerate() {
            self.scores.resize(self.scores.len().max(bot + 1), Ratio::default());
            let waiting = self
                .unmatched_seats
                .entry((bot, seats))
                .or_insert_with(|| vec![VecDeque::new(); seats]);
            waiting[seat].push_back(result.points(seat));
            if waiting.iter().all(|points| !points.is_empty()) {
                let points: u64 = waiting.iter_mut().filter_map(VecDeque::pop_front).sum();
                self.scores[bot].add(number, points as i64, WIN as i64 * seats as i64);
            }
            let rivals =
                bots.iter().enumerate().filter(|&(_, &rival)| bot < rival && rival < MAX_BOTS);
            for (other, &rival) in rivals {
                let pair = (number, points_taken(result, seat, other));
                let swapped = self.unmatched_pairs.get_mut(&(seats, [(bot, other), (rival, seat)]));
                if let Some(earlier) = swapped.and_then(VecDeque::pop_front) {
                    self.add_pair(number, [bot, rival], earlier);
                    self.add_pair(number, [bot, rival], pair);
                } else {
                    let key = (seats, [(bot, seat), (rival, other)]);
                    self.unmatched_pairs.entry(key).or_default().push_back(pair);
                }
            }
        }
    }

    /// How many standalone games have a result with no counterpart yet.
    pub(super) fn unmatched_games(&self) -> u64 {
        let games = self.unmatched_pairs.values().flatten().map(|&(game, _)| game);
        games.collect::<HashSet<_>>().len() as u64
    }

    /// Adds the points that two bots took in a game of `deal`. Counterparts share a `cluster`.
    #[inline]
    fn add_pair(&mut self, cluster: u64, bots: [usize; 2], (deal, points): Pair) {
        if bots == [0, 1] {
            self.duel.add(cluster, (WIN + points[0] - points[1]) as i64, 2 * WIN as i64);
        }
        self.ratings.add(deal, bots[0], bots[1], points[0]);
        self.ratings.add(deal, bots[1], bots[0], points[1]);
    }
}

/// What each of two seats took from the other.
#[inline]
fn points_taken(result: &GameResult, seat: usize, other: usize) -> [u64; 2] {
    let [first, second] = [seat, other].map(|seat| result.placing(seat));
    [first.takes_from(second), second.takes_from(first)]
}
