//! Ratings for many bots: the Bradley-Terry model, with margins from a jackknife over deals.

use super::elo::elo_of_odds;
use super::{Estimate, t_95};

/// Deals are dealt into this many groups, and the jackknife leaves out one group at a time.
const GROUPS: usize = 64;

/// The points that each bot has taken in games against each other bot.
#[derive(Clone, Debug)]
pub(crate) struct Ratings {
    bots: usize,
    points_for_a_win: f64,
    /// A `bots` by `bots` table for each group, the winner's row and the loser's column.
    points: Vec<u64>,
}

/// One such table, counted in wins.
#[derive(Clone)]
struct Wins {
    bots: usize,
    table: Vec<f64>,
}

impl Ratings {
    pub(crate) fn new(bots: usize, points_for_a_win: u64) -> Self {
        let points = vec![0; GROUPS * bots * bots];
        Self { bots, points_for_a_win: points_for_a_win as f64, points }
    }

    /// Notes that `winner` took `points` in a game of `deal` that `rival` played too.
    #[inline]
    pub(crate) fn add(&mut self, deal: u64, winner: usize, rival: usize, points: u64) {
        let group = (deal % GROUPS as u64) as usize;
        self.points[(group * self.bots + winner) * self.bots + rival] += points;
    }

    /// The share that `bot` took of the wins that went to it or `rival` in games with both.
    pub(crate) fn head_to_head(&self, bot: usize, rival: usize) -> Option<f64> {
        let total = |winner: usize, loser: usize| -> u64 {
            self.groups().map(|group| group[winner * self.bots + loser]).sum()
        };
        let (won, lost) = (total(bot, rival), total(rival, bot));
        (won + lost > 0).then(|| won as f64 / (won + lost) as f64)
    }

    /// The Elo ratings of the first `bots` bots, relative to the very first.
    ///
    /// Relative to their mean, the doubt about one bot that never wins would blur every rating.
    pub(crate) fn fit(&self, bots: usize) -> Vec<Estimate> {
        let played = self.groups().filter(|group| group.iter().any(|&points| points > 0));
        let groups: Vec<&[u64]> = played.collect();
        let mut all = Wins::one_draw_each(bots);
        groups.iter().for_each(|group| self.add_group(&mut all, group, 1.0));
        let ratings = all.ratings();
        let without_each = groups.iter().map(|group| {
            let mut rest = all.clone();
            self.add_group(&mut rest, group, -1.0);
            rest.ratings()
        });
        let without_each: Vec<Vec<f64>> = without_each.collect();
        let t = t_95(groups.len() as u64);
        // A bot that always wins does so in every group, and the jackknife alone would be certain
        // of its rating. So the effect of one more win, and one more loss, counts too.
        let surprises: Vec<_> =
            (0..bots).map(|bot| all.surprises(bot).map(|wins| wins.ratings())).collect();
        let estimate = |(bot, &value): (usize, &f64)| {
            let squared_shift = |ratings: &Vec<f64>| (ratings[bot] - value).powi(2);
            let shifted = without_each.iter().chain(&surprises[0]).chain(&surprises[bot]);
            let variance: f64 = shifted.map(squared_shift).sum();
            let margin = t.map(|t| t * variance.sqrt());
            Estimate { value, interval: margin.map(|margin| [value - margin, value + margin]) }
        };
        ratings.iter().enumerate().map(estimate).collect()
    }

    fn groups(&self) -> impl Iterator<Item = &[u64]> {
        self.points.chunks(self.bots * self.bots)
    }

    fn add_group(&self, wins: &mut Wins, group: &[u64], times: f64) {
        for (row, points) in wins.table.chunks_mut(wins.bots).zip(group.chunks(self.bots)) {
            for (cell, &points) in row.iter_mut().zip(points) {
                *cell += times * points as f64 / self.points_for_a_win;
            }
        }
    }
}

impl Wins {
    /// An imaginary draw for each bot, spread over its rivals, which keeps every rating finite.
    fn one_draw_each(bots: usize) -> Self {
        let is_diagonal = |cell: usize| cell / bots == cell % bots;
        let share = |cell| if is_diagonal(cell) { 0.0 } else { 0.5 / (bots - 1) as f64 };
        Self { bots, table: (0..bots * bots).map(share).collect() }
    }

    /// The table after one more win by `bot`, and after one more loss, spread over its rivals.
    fn surprises(&self, bot: usize) -> [Self; 2] {
        let (mut won, mut lost) = (self.clone(), self.clone());
        let share = 1.0 / (self.bots - 1) as f64;
        for rival in (0..self.bots).filter(|&rival| rival != bot) {
            won.table[bot * self.bots + rival] += share;
            lost.table[rival * self.bots + bot] += share;
        }
        [won, lost]
    }

    /// The most likely ratings: each strength is improved in turn, until none moves.
    fn ratings(&self) -> Vec<f64> {
        const MAX_SWEEPS: usize = 2000;
        let mut strengths = vec![1.0; self.bots];
        for _ in 0..MAX_SWEEPS {
            let mut largest_change: f64 = 0.0;
            for bot in 0..self.bots {
                let improved = self.strength(bot, &strengths);
                largest_change = largest_change.max((improved / strengths[bot] - 1.0).abs());
                strengths[bot] = improved;
            }
            if largest_change < 1e-10 {
                break;
            }
        }
        strengths.iter().map(|strength| elo_of_odds(strength / strengths[0])).collect()
    }

    fn strength(&self, bot: usize, strengths: &[f64]) -> f64 {
        let (mut upward, mut downward) = (0.0, 0.0);
        for (rival, strength) in strengths.iter().enumerate() {
            let together = strengths[bot] + strength;
            upward += self.table[bot * self.bots + rival] * strength / together;
            downward += self.table[rival * self.bots + bot] / together;
        }
        upward / downward
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odds_of_ten_to_one_are_400_points() {
        let mut ratings = Ratings::new(3, 1);
        for (winner, loser, odds) in [(0, 1, 10), (1, 2, 10), (0, 2, 100)] {
            ratings.add(0, winner, loser, odds * 100_000);
            ratings.add(1, loser, winner, 100_000);
        }
        let fitted: Vec<f64> = ratings.fit(3).iter().map(|rating| rating.value.round()).collect();
        assert_eq!(fitted, [0.0, -400.0, -800.0]);
        assert_eq!(ratings.head_to_head(1, 0), Some(1.0 / 11.0));
        assert_eq!(ratings.head_to_head(1, 1), None);
    }

    #[test]
    fn a_bot_that_never_wins_has_a_finite_rating_and_blurs_no_other() {
        let mut ratings = Ratings::new(3, 1);
        for deal in 0..640 {
            for (winner, loser) in [(0, 1), (1, 0), (0, 2), (1, 2)] {
                ratings.add(deal, winner, loser, 1);
            }
        }
        let Estimate { value, interval } = ratings.fit(3)[2];
        assert!((-2000.0..-500.0).contains(&value), "{value}");
        assert!(interval.unwrap()[1] - value > 200.0, "{interval:?}");
        assert!(ratings.fit(3)[1].interval.unwrap()[1] < 5.0);
    }
}
