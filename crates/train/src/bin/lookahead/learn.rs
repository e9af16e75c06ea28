//! The training loop: games with the weights so far, then gradient steps on their examples.

use std::sync::Arc;

use maze_labyrinth::training::{Chance, Network};
use maze_train::{Adam, Random, quantise};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::self_play::{self, Example, Phase};

/// The number of games played between updates of the self-play weights.
const GAMES_PER_ROUND: usize = 128;

/// The examples in one gradient step.
const BATCH: usize = 1024;

/// The initial learning rate, which decays linearly to zero.
const RATE: f32 = 0.002;

/// Initial weights are drawn uniformly from plus or minus this value.
const INITIAL_RANGE: f32 = 0.03;

/// Trains for `rounds` of self-play, and then half as many again to calibrate the chance of
/// winning. Returns the contents of the weights file.
pub(crate) fn train(seed: u64, rounds: usize) -> Vec<u8> {
    let random = &mut Random::seed_from_u64(seed);
    let mut network = Network { weights: vec![[0.0; Network::HIDDEN]; Network::INPUTS] };
    let weights = network.weights.as_flattened_mut();
    weights.fill_with(|| random.random_range(-INITIAL_RANGE..INITIAL_RANGE));
    let explored = Network::from_bytes(&learn(network, Phase::Exploring, rounds, random));
    learn(explored, Phase::Calibrating, rounds / 2, &mut Random::seed_from_u64(!seed))
}

fn learn(mut network: Network, phase: Phase, rounds: usize, random: &mut Random) -> Vec<u8> {
    let mut gradient = Network { weights: vec![[0.0; Network::HIDDEN]; Network::INPUTS] };
    let inputs = if phase == Phase::Exploring { 0..Network::INPUTS } else { Network::WINNING };
    let mut adam = Adam::new(inputs.len() * Network::HIDDEN);
    for round in 1..=rounds {
        let frozen = Arc::new(network.clone());
        let seeds: Vec<u64> = (0..GAMES_PER_ROUND).map(|_| random.random()).collect();
        let games: Vec<_> =
            seeds.into_par_iter().map(|seed| self_play::play(&frozen, seed, phase)).collect();
        let mut examples: Vec<_> = games.iter().flatten().collect();
        examples.shuffle(random);

        let rate = RATE * (rounds + 1 - round) as f32 / rounds as f32;
        for batch in examples.chunks(BATCH) {
            for example in batch {
                add_gradient(&network, example, &mut gradient);
            }
            let [weights, gradient] = [&mut network, &mut gradient]
                .map(|all| all.weights[inputs.clone()].as_flattened_mut());
            adam.step(weights, gradient, rate);
        }
        if round % rounds.div_ceil(10) == 0 {
            eprintln!("{phase:?}: round {round} of {rounds}");
        }
    }
    quantise(network.weights.into_flattened(), Network::UNIT)
}

/// Adds the gradient of an example's loss: the squared error of a cost, or else the cross-entropy.
fn add_gradient(network: &Network, example: &Example, gradient: &mut Network) {
    match *example {
        Example::Cost(ref features, turns) => {
            let error = network.output(features) - turns;
            network.add_gradient(features, error, gradient);
        }
        Example::Goal(ref evidence, truth) => {
            let weights: Vec<_> = evidence.iter().map(|each| each.posterior(network)).collect();
            let total: f32 = weights.iter().sum();
            for (index, (each, weight)) in evidence.iter().zip(&weights).enumerate() {
                let error = weight / total - f32::from(index == truth);
                network.add_gradient(&each.features, error, gradient);
            }
        }
        Example::Win(features, share) => {
            let error = Chance { features }.value(network) - share;
            network.add_gradient(&features, error, gradient);
        }
    }
}

#[cfg(test)]
mod tests {
    use maze_labyrinth::{Deal, Effort, Euclid, Lookahead, Size};

    use super::*;
    use crate::measure::score;

    #[test]
    fn a_seed_gives_the_same_weights_on_any_machine_and_number_of_threads() {
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| train(1, 2))
        });
        assert!(one == three);
        let hash =
            one.iter().fold(0_u32, |hash, &byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
        assert_eq!(hash, 2_338_888_231);
    }

    #[test]
    fn a_little_training_makes_it_stronger() {
        let deal = Deal::new(Size::STANDARD, 2, 7).unwrap();
        let [untrained, trained] = [0, 4].map(|rounds| {
            let network = Arc::new(Network::from_bytes(&train(1, rounds)));
            let player = Lookahead::with_network(Effort::new(1).unwrap(), network);
            score(deal, 0, 200, &player, &Euclid).0
        });
        assert!(trained > untrained + 0.03, "{untrained} to {trained}");
    }
}
