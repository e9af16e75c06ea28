//! Which of two rated bots is clearly better.
//!
//! Overlapping intervals would not do: a bot that loses every game has the widest interval of all.

use statrs::distribution::{ContinuousCDF, Normal};

use super::ratings::{Matrix, Rating};

/// Ranks the two bots of a duel by its verdict, which says of each whether it is clearly better.
pub(crate) fn rank_duel(ratings: &mut [Option<Rating>], is_better: [bool; 2]) {
    for (rating, rival) in ratings.iter_mut().flatten().zip([1, 0]) {
        rating.better = is_better[rival].then_some(rival).into_iter().collect();
    }
}

/// Makes ranks follow a figure. If `is_no_better(bot, rival)`, every bot that is clearly better
/// than `rival` counts as better than `bot` too, or `bot` could gain a rank by playing little.
pub(crate) fn keep_order(
    ratings: &mut [Option<Rating>],
    is_no_better: impl Fn(usize, usize) -> bool,
) {
    let (before, bots) = (ratings.to_vec(), 0..ratings.len());
    for (bot, rating) in bots.clone().zip(ratings) {
        let mut is_better = vec![false; bots.len()];
        let rivals = bots.clone().filter(|&rival| is_no_better(bot, rival));
        for rival in rivals.filter_map(|rival| before[rival].as_ref()) {
            rival.better.iter().for_each(|&better| is_better[better] = better != bot);
        }
        if let Some(rating) = rating {
            rating.better = bots.clone().filter(|&rival| is_better[rival]).collect();
        }
    }
}

/// The results behind fitted ratings.
pub(super) struct Evidence<'a> {
    /// For each two bots, the games between them.
    games: &'a Matrix,
    /// For each two bots, the first one's chance of beating the second.
    chances: Matrix,
    /// For each group of deals and each bot, its wins beyond those that the ratings expect.
    surpluses: &'a Matrix,
    /// For each bot, the number of groups in which it has a result.
    groups: &'a [u64],
    /// How many standard errors make a lead clear.
    threshold: f64,
}

impl<'a> Evidence<'a> {
    pub(super) fn new(
        games: &'a Matrix,
        chances: Matrix,
        surpluses: &'a Matrix,
        groups: &'a [u64],
    ) -> Self {
        // Bonferroni's correction: equal bots are wrongly told apart at most 5% of the time.
        let ordered_pairs = (games.len() * games.len().saturating_sub(1)).max(2);
        let threshold = -Normal::standard().inverse_cdf(0.05 / ordered_pairs as f64);
        Self { games, chances, surpluses, groups, threshold }
    }

    /// A score test of the hypothesis that the two are equally strong.
    pub(super) fn is_clearly_better(&self, a: usize, b: usize) -> bool {
        let Self { games, chances, surpluses, groups, threshold } = self;
        if chances[a][b] <= 0.5 {
            return false;
        }
        // How many more wins `a` would have than `b`, if they took turns at the games of `bot`.
        let lead = |bot: usize| -> f64 {
            let edge = |rival: usize| match rival == a || rival == b {
                true => chances[a][b] - chances[b][a],
                false => chances[a][rival] - chances[b][rival],
            };
            games[bot].iter().enumerate().map(|(rival, games)| games * edge(rival)).sum()
        };
        let (lead_a, lead_b) = (lead(a), lead(b));
        // The variance is relative to the lead. If the bots were equal, the lead itself would be
        // noise, spread over the groups; and one more win or loss for each counts as noise too.
        let noise = surpluses.iter().map(|surplus| surplus[a] / lead_a - surplus[b] / lead_b);
        let noise = noise.chain([1.0 / lead_a, 1.0 / lead_b]).map(|it| it * it);
        let variance = noise.sum::<f64>() + 1.0 / groups[a].min(groups[b]) as f64;
        variance * threshold * threshold < 1.0
    }
}
