//! Which of two rated bots is clearly better.
//!
//! Overlapping intervals would not do: a bot that loses every game has the widest interval of all.

use statrs::distribution::{ContinuousCDF, Normal};

use super::estimate::{Estimate, Z_95};
use super::ratings::{Matrix, Rating};

/// The greatest chance that equal bots are told apart by their ratings.
const ERROR_RATE: f64 = 0.05;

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

/// For each of `means`, the positions of those that are clearly lower. This test is ten times as
/// strict as that of ratings, so that using both adds little to the chance of an error.
pub(crate) fn clearly_lower(means: &[Option<Estimate>]) -> Vec<Vec<usize>> {
    let margins = threshold(ERROR_RATE / 10.0, means.len()) / Z_95;
    let is_lower = |rival: Option<Estimate>, own: Option<Estimate>| {
        let [rival_margin, own_margin] = [rival?, own?].map(|it| Some(it.interval?[1] - it.value));
        Some(own?.value - rival?.value > margins * libm::hypot(rival_margin?, own_margin?))
    };
    let lower =
        |&own| (0..means.len()).filter(|&it| is_lower(means[it], own) == Some(true)).collect();
    means.iter().map(lower).collect()
}

/// How many standard errors make a lead clear, if equal `bots` may be told apart with the chance
/// `error_rate`. This is Bonferroni's correction.
fn threshold(error_rate: f64, bots: usize) -> f64 {
    let ordered_pairs = (bots * bots.saturating_sub(1)).max(2);
    -Normal::standard().inverse_cdf(error_rate / ordered_pairs as f64)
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
        Self { games, chances, surpluses, groups, threshold: threshold(ERROR_RATE, games.len()) }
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
