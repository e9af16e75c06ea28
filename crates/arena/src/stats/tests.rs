//! Seeded experiments with a known truth: do the intervals cover it, and do the error rates hold?
//!
//! `cargo test -p maze-arena stats::tests -- --nocapture` prints the rates.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::elo::expected_score;
use super::{Estimate, GainTest, Hypothesis, Rating, Ratings, Ratio, Sprt, WIN};

type Moves = fn(&mut Random) -> i64;
type Random = Xoshiro256PlusPlus;

/// How often `trial` comes out true.
fn rate(what: &str, trials: u32, mut trial: impl FnMut(&mut Random) -> bool) -> f64 {
    let mut random = Random::seed_from_u64(1);
    let rate = (0..trials).filter(|_| trial(&mut random)).count() as f64 / f64::from(trials);
    println!("{what}: {:.1}%", 100.0 * rate);
    rate
}

fn covers(estimate: Estimate, truth: f64) -> bool {
    estimate.interval.is_some_and(|[low, high]| (low..=high).contains(&truth))
}

/// How the two games of a deal are correlated.
#[derive(Clone, Copy, Debug)]
enum Deals {
    Independent,
    /// This share of deals is won by one seat, whoever sits there.
    FavourASeat(f64),
    /// Whoever wins a deal's first game wins its second.
    FavourABot,
}

impl Deals {
    /// The first bot's wins in the two games of one deal, `score` of them in the long run.
    fn play(self, score: f64, random: &mut Random) -> i64 {
        match self {
            Self::Independent => (0..2).map(|_| i64::from(random.random_bool(score))).sum(),
            Self::FavourASeat(share) if random.random_bool(share) => 1,
            Self::FavourASeat(share) => {
                Self::Independent.play(0.5 + (score - 0.5) / (1.0 - share), random)
            }
            Self::FavourABot => 2 * i64::from(random.random_bool(score)),
        }
    }
}

#[test]
fn score_intervals_cover() {
    for (kind, score, deals, at_most) in [
        (Deals::Independent, 0.5, 500, 0.965),
        (Deals::FavourASeat(0.6), 0.55, 500, 0.965),
        (Deals::FavourABot, 0.6, 500, 0.965),
        // With few deals, or few losses, the intervals are wider than they need be.
        (Deals::Independent, 0.6, 10, 1.0),
        (Deals::FavourASeat(0.6), 0.55, 20, 1.0),
        (Deals::FavourABot, 0.98, 100, 1.0),
    ] {
        let covered = rate(&format!("score {score}, {deals} deals, {kind:?}"), 4000, |random| {
            let mut ratio = Ratio::default();
            (0..deals).for_each(|deal| ratio.add(deal, kind.play(score, random), 2));
            covers(ratio.share().unwrap(), score)
        });
        assert!((0.935..=at_most).contains(&covered));
    }
}

/// The results in `mazes` mazes, each of which has its own level, and 8 to 16 starts close to it.
fn runs(mazes: u64, random: &mut Random, level: impl Fn(&mut Random) -> i64) -> Ratio {
    let mut results = Ratio::default();
    for maze in 0..mazes {
        let level = level(random);
        for _ in 0..4 * random.random_range(2..=4) {
            results.add(maze, level + random.random_range(-20..=20), 1);
        }
    }
    results
}

#[test]
fn intervals_of_mean_moves_cover_though_a_few_mazes_take_very_long() {
    // 40 and an exponential tail, or one maze in ten that takes five times as long as the rest.
    let tails: [(&str, f64, Moves); 2] = [
        ("exponential", 120.0, |random| (40.0 + 80.0 * exponential(random)).round() as i64),
        ("two kinds", 140.0, |random| {
            ((40.0 + 60.0 * exponential(random)) * if random.random_bool(0.1) { 5.0 } else { 1.0 })
                .round() as i64
        }),
    ];
    for (tail, mean, difficulty) in tails {
        for mazes in [8, 20, 40, 200] {
            let covered = rate(&format!("mean moves, {mazes} mazes, {tail}"), 4000, |random| {
                covers(runs(mazes, random, difficulty).skewed_mean().unwrap(), mean)
            });
            assert!((0.94..=0.99).contains(&covered));
        }
    }
}

fn exponential(random: &mut Random) -> f64 {
    -random.random::<f64>().ln()
}

#[test]
fn the_test_of_a_gain_keeps_its_error_rates() {
    let test = GainTest { gain: 0.05 };
    for (saved, wrong) in [(0.0, Hypothesis::H1), (test.gain, Hypothesis::H0)] {
        for noise in [0.1, 1.0] {
            let errors =
                rate(&format!("{wrong:?} at a gain of {saved}, noise {noise}"), 500, |random| {
                    let mut ratio = Ratio::default();
                    let answer = (0..300).find_map(|maze| {
                        let level = 400.0 + 800.0 * exponential(random);
                        let [new, old] = [1.0 - saved, 1.0]
                            .map(|it| it * level * (1.0 + noise * exponential(random)));
                        ratio.add(maze, (old - new) as i64, old as i64);
                        test.weigh(&ratio).accepted
                    });
                    answer == Some(wrong)
                });
            assert!(errors <= 0.05);
        }
    }
}

#[test]
fn intervals_of_differences_cover_when_the_starts_of_a_maze_are_alike() {
    let gain = |random: &mut Random| (0..3).map(|_| random.random_range(-35..=25)).sum();
    for mazes in [5, 20, 200] {
        let covered = rate(&format!("difference, {mazes} mazes"), 4000, |random| {
            covers(runs(mazes, random, gain).mean().unwrap(), -15.0)
        });
        assert!((0.93..=0.965).contains(&covered));
    }
}

#[test]
fn rating_margins_cover() {
    const TRUTH: [f64; 4] = [0.0, 100.0, -50.0, -250.0];
    for (kind, deals) in [(Deals::Independent, 30), (Deals::FavourABot, 200)] {
        let covered = rate(&format!("ratings, {deals} deals, {kind:?}"), 1000, |random| {
            let mut ratings = Ratings::default();
            for deal in 0..deals {
                for (bot, rival) in (0..4).flat_map(|bot| (0..bot).map(move |rival| (bot, rival))) {
                    let won = kind.play(expected_score(TRUTH[bot] - TRUTH[rival]), random) as u64;
                    ratings.add(deal, bot, rival, won * WIN);
                    ratings.add(deal, rival, bot, (2 - won) * WIN);
                }
            }
            // The zero of the scale is a weighted mean, here that of the true ratings.
            let known = |bot: f64| {
                TRUTH
                    .map(|rival| expected_score(bot - rival) * expected_score(rival - bot))
                    .iter()
                    .sum::<f64>()
                    - 0.25
            };
            let zero = TRUTH.map(|it| it * known(it)).iter().sum::<f64>()
                / TRUTH.map(known).iter().sum::<f64>();
            let bot = random.random_range(0..4);
            covers(ratings.fit(4).remove(bot).unwrap().estimate, TRUTH[bot] - zero)
        });
        assert!((0.93..=0.975).contains(&covered));
    }
}

/// The ranks after every two bots have played `deals` deals.
fn round_robin(truth: &[f64], deals: u64, kind: Deals, random: &mut Random) -> Vec<Rating> {
    let mut ratings = Ratings::default();
    let pairs = (0..truth.len()).flat_map(|bot| (0..bot).map(move |rival| (bot, rival)));
    for (deal, (bot, rival)) in (0..).zip((0..deals).flat_map(|_| pairs.clone())) {
        let won = kind.play(expected_score(truth[bot] - truth[rival]), random) as u64;
        ratings.add(deal, bot, rival, won * WIN);
        ratings.add(deal, rival, bot, (2 - won) * WIN);
    }
    ratings.fit(truth.len()).into_iter().flatten().collect()
}

fn ranks(truth: &[f64], deals: u64, kind: Deals, random: &mut Random) -> Vec<usize> {
    round_robin(truth, deals, kind, random).iter().map(Rating::rank).collect()
}

#[test]
fn a_lower_rating_never_has_a_better_rank() {
    let truth: Vec<_> = (0..8).map(|bot| f64::from(bot) * 30.0).collect();
    let in_order = rate("eight ranks in the order of the ratings", 200, |random| {
        let mut bots = round_robin(&truth, 64, Deals::Independent, random);
        bots.sort_by(|a, b| b.estimate.value.total_cmp(&a.estimate.value));
        bots.is_sorted_by_key(Rating::rank)
    });
    assert_eq!(in_order, 1.0);
}

#[test]
fn equal_bots_share_a_rank_nineteen_times_in_twenty() {
    for (bots, deals) in [(3, 5), (3, 121), (8, 35), (30, 1), (30, 9)] {
        for kind in [Deals::Independent, Deals::FavourABot] {
            let what = format!("{bots} equal bots told apart, {deals} deals a pair, {kind:?}");
            let errors = rate(&what, 500, |random| {
                ranks(&vec![0.0; bots], deals, kind, random).iter().any(|&rank| rank > 1)
            });
            assert!(errors <= 0.05);
        }
    }
}

#[test]
fn unequal_bots_are_ranked_even_if_one_never_wins() {
    let truth = [200.0, 0.0, 0.0, -2000.0, -4000.0];
    let right = rate("five bots ranked rightly, 61 deals a pair", 500, |random| {
        ranks(&truth, 61, Deals::Independent, random) == [1, 2, 2, 4, 5]
    });
    assert!(right >= 0.95);
}

fn run_to_an_answer(test: Sprt, kind: Deals, elo: f64, random: &mut Random) -> Hypothesis {
    let (mut ratio, score) = (Ratio::default(), expected_score(elo));
    let answer = (0..).find_map(|deal| {
        ratio.add(deal, kind.play(score, random), 2);
        test.weigh(&ratio).accepted
    });
    answer.unwrap()
}

#[test]
fn the_sequential_test_keeps_its_error_rates() {
    const TRIALS: u32 = 2000;
    let strict = Sprt { elo0: -10.0, elo1: 30.0, alpha: 0.01, beta: 0.1 };
    let coarse = Sprt { elo1: 100.0, ..Sprt::default() };
    for (test, kind) in [
        (Sprt::default(), Deals::FavourASeat(0.6)),
        (Sprt::default(), Deals::FavourASeat(0.95)),
        (strict, Deals::Independent),
        (strict, Deals::FavourABot),
        (coarse, Deals::Independent),
        (coarse, Deals::FavourABot),
    ] {
        for (elo, wrong, promised) in
            [(test.elo0, Hypothesis::H1, test.alpha), (test.elo1, Hypothesis::H0, test.beta)]
        {
            let what = format!("{wrong:?} at {elo} Elo, {test:?}, {kind:?}");
            let errors =
                rate(&what, TRIALS, |random| run_to_an_answer(test, kind, elo, random) == wrong);
            let noise = (promised * (1.0 - promised) / f64::from(TRIALS)).sqrt();
            assert!(errors <= promised + 2.5 * noise);
        }
    }
}
