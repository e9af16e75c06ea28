//! Ratings for many bots: the Bradley-Terry model, with intervals clustered by deal.

use super::elo::elo_of_odds;
use super::estimate::{Estimate, t_95};
use super::points::WIN;
use super::ranks::{Evidence, keep_order};

/// The points that each bot has taken in games against each other bot.
#[derive(Clone, Debug, Default)]
pub struct Ratings {
    /// Points, indexed by winner, rival and group of deals. The lists grow on demand.
    points: Vec<Vec<[u64; Self::GROUPS]>>,
}

/// One bot's rating.
#[derive(Clone, Debug, PartialEq)]
pub struct Rating {
    /// In Elo points.
    pub estimate: Estimate,
    /// The bots that are clearly better than this one.
    pub(crate) better: Vec<usize>,
}

pub(super) type Matrix = Vec<Vec<f64>>;

impl Rating {
    /// One more than the number of bots that are clearly better.
    pub fn rank(&self) -> usize {
        1 + self.better.len()
    }
}

impl Ratings {
    /// Deals are split into this many groups. The variation between groups gives the intervals.
    pub const GROUPS: usize = 64;

    /// Notes that `winner` took `points`, of a [`WIN`], from `rival` in a game of `deal`.
    #[inline]
    pub fn add(&mut self, deal: u64, winner: usize, rival: usize, points: u64) {
        self.points.resize_with(self.points.len().max(winner + 1), Vec::new);
        let rivals = &mut self.points[winner];
        rivals.resize(rivals.len().max(rival + 1), [0; Self::GROUPS]);
        rivals[rival][deal as usize % Self::GROUPS] += points;
    }

    /// The share that `bot` took of the wins that went to it or `rival` in games with both.
    pub fn head_to_head(&self, bot: usize, rival: usize) -> Option<f64> {
        let (won, lost) = (self.wins(bot, rival), self.wins(rival, bot));
        (won + lost > 0.0).then(|| won / (won + lost))
    }

    /// The Elo rating of each of the first `bots` bots that has won or lost.
    ///
    /// Zero is the field's mean, each bot weighted by how well its rating is known. So the order
    /// of the bots does not matter, and one that never wins blurs no other's rating.
    pub fn fit(&self, bots: usize) -> Vec<Option<Rating>> {
        let has_played =
            |&bot: &usize| (0..bots).any(|rival| self.head_to_head(bot, rival).is_some());
        let rated: Vec<usize> = (0..bots).filter(has_played).collect();
        // An imaginary draw for each bot, spread over its rivals, keeps every rating finite.
        // Two bots that have both won need none, so the gap between them is the lead in their duel.
        let half_draw = match rated[..] {
            [a, b] if self.wins(a, b) > 0.0 && self.wins(b, a) > 0.0 => 0.0,
            _ => 0.5,
        };
        let draw = |a, b| if a == b { 0.0 } else { half_draw / (rated.len() - 1) as f64 };
        let wins = matrix(rated.len(), |a, b| self.wins(rated[a], rated[b]) + draw(a, b));
        let strengths = most_likely_strengths(&wins);
        let chance = |a: usize, b: usize| strengths[a] / (strengths[a] + strengths[b]);

        // The sandwich estimate: each group's surplus of wins, through the inverse information.
        let games = matrix(rated.len(), |a, b| wins[a][b] + wins[b][a]);
        let shared = matrix(rated.len(), |a, b| games[a][b] * chance(a, b) * chance(b, a));
        let own: Vec<f64> = shared.iter().map(|row| row.iter().sum()).collect();
        let weights: Vec<f64> = own.iter().map(|it| it / own.iter().sum::<f64>()).collect();
        // Only differences of ratings are known, so adding a constant makes the matrix invertible.
        let information =
            matrix(rated.len(), |a, b| 1.0 + if a == b { own[a] } else { -shared[a][b] });
        let covariance = inverse(information);
        let with_mean: Vec<f64> = covariance.iter().map(|row| dot(row, &weights)).collect();
        let mut surpluses = vec![vec![0.0; rated.len()]; Self::GROUPS];
        for (a, b) in (0..rated.len()).flat_map(|a| (0..rated.len()).map(move |b| (a, b))) {
            let unexpected = chance(b, a) / WIN as f64;
            for (surplus, &points) in surpluses.iter_mut().zip(self.groups(rated[a], rated[b])) {
                surplus[a] += points as f64 * unexpected;
                surplus[b] -= points as f64 * unexpected;
            }
        }

        let ratings: Vec<f64> = strengths.iter().map(|&strength| elo_of_odds(strength)).collect();
        let groups: Vec<u64> = rated.iter().map(|&bot| self.groups_of(bot, &rated)).collect();
        let evidence = Evidence::new(&games, matrix(rated.len(), chance), &surpluses, &groups);
        let (mut estimates, mut values) = (vec![None; bots], vec![0.0; bots]);
        for (a, &bot) in rated.iter().enumerate() {
            let effect: Vec<f64> =
                covariance[a].iter().zip(&with_mean).map(|(x, y)| x - y).collect();
            // A bot that always wins does so in every group, which alone would look like certainty.
            // So the effect of one more surprising result counts too.
            let surprise = effect[a] - dot(&effect, &weights);
            let shifts = surpluses.iter().map(|surplus| dot(&effect, surplus)).chain([surprise]);
            let variance: f64 = shifts.map(|shift| shift * shift).sum();
            // Equal results must give equal ratings, and adding zero turns -0 into 0.
            let value = ((ratings[a] - dot(&ratings, &weights)) * 1e6).round() / 1e6 + 0.0;
            let margin = t_95(groups[a]).map(|t| elo_of_odds(libm::exp(t * variance.sqrt())));
            let interval = margin.map(|margin| [value - margin, value + margin]);
            let better = (0..rated.len()).filter(|&b| evidence.is_clearly_better(b, a));
            let better = better.map(|b| rated[b]).collect();
            estimates[bot] = Some(Rating { estimate: Estimate { value, interval }, better });
            values[bot] = value;
        }
        keep_order(&mut estimates, |bot, rival| values[bot] <= values[rival]);
        estimates
    }

    fn groups(&self, winner: usize, rival: usize) -> &[u64] {
        self.points.get(winner).and_then(|rivals| rivals.get(rival)).map_or(&[], |groups| groups)
    }

    fn wins(&self, winner: usize, rival: usize) -> f64 {
        self.groups(winner, rival).iter().sum::<u64>() as f64 / WIN as f64
    }

    /// In how many groups `bot` has won or lost.
    fn groups_of(&self, bot: usize, rivals: &[usize]) -> u64 {
        let results =
            rivals.iter().flat_map(|&rival| [self.groups(bot, rival), self.groups(rival, bot)]);
        let has_result =
            |&group: &usize| results.clone().any(|points| points.get(group) > Some(&0));
        (0..Self::GROUPS).filter(has_result).count() as u64
    }
}

/// Newman's iteration: each strength is improved in turn, until none moves.
fn most_likely_strengths(wins: &Matrix) -> Vec<f64> {
    const MAX_SWEEPS: usize = 2000;
    let mut strengths = vec![1.0; wins.len()];
    for _ in 0..MAX_SWEEPS {
        let mut largest_change: f64 = 0.0;
        for bot in 0..wins.len() {
            let (mut upward, mut downward) = (0.0, 0.0);
            for (rival, strength) in strengths.iter().enumerate() {
                let together = strengths[bot] + strength;
                upward += wins[bot][rival] * strength / together;
                downward += wins[rival][bot] / together;
            }
            largest_change = largest_change.max((upward / downward / strengths[bot] - 1.0).abs());
            strengths[bot] = upward / downward;
        }
        if largest_change < 1e-10 {
            break;
        }
    }
    strengths
}

fn matrix(size: usize, cell: impl Fn(usize, usize) -> f64) -> Matrix {
    (0..size).map(|row| (0..size).map(|column| cell(row, column)).collect()).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Gauss-Jordan elimination. A positive definite matrix needs no pivoting.
fn inverse(mut matrix: Matrix) -> Matrix {
    for pivot in 0..matrix.len() {
        let mut unit = std::mem::take(&mut matrix[pivot]);
        let scale = std::mem::replace(&mut unit[pivot], 1.0);
        unit.iter_mut().for_each(|cell| *cell /= scale);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&unit).for_each(|(cell, unit)| *cell -= factor * unit);
        }
        matrix[pivot] = unit;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odds_of_ten_to_one_are_400_points() {
        let mut ratings = Ratings::default();
        for (winner, loser, odds) in [(0, 1, 10), (1, 2, 10), (0, 2, 100)] {
            ratings.add(0, winner, loser, odds * 100_000 * WIN);
            ratings.add(1, loser, winner, 100_000 * WIN);
        }
        let fitted: Vec<_> =
            ratings.fit(4).iter().map(|it| Some(it.as_ref()?.estimate.value.round())).collect();
        assert_eq!(fitted, [Some(400.0), Some(0.0), Some(-400.0), None]);
        assert_eq!(ratings.head_to_head(1, 0), Some(1.0 / 11.0));
        assert_eq!(ratings.head_to_head(1, 1), None);
    }

    #[test]
    fn a_bot_that_never_wins_has_a_finite_rating_and_blurs_no_other() {
        for [loser, first, second] in [[0, 1, 2], [2, 0, 1]] {
            let mut ratings = Ratings::default();
            for deal in 0..640 {
                for (winner, rival) in
                    [(first, second), (second, first), (first, loser), (second, loser)]
                {
                    ratings.add(deal, winner, rival, WIN);
                }
            }
            let Estimate { value, interval } = ratings.fit(3).remove(loser).unwrap().estimate;
            assert!((-2000.0..-500.0).contains(&value), "{value}");
            assert!(interval.unwrap()[1] - value > 200.0, "{interval:?}");
            let [low, high] = ratings.fit(3).remove(first).unwrap().estimate.interval.unwrap();
            assert!(high - low < 5.0, "{low} {high}");
        }
    }
}
