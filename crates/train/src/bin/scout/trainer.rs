//! Trains the two networks for one kind of maze.
//!
//! The occupancy network learns from the truth about unseen squares. The policy learns by policy
//! gradient from the moves that its choices cost. Most of that cost is luck, so two critics that see
//! the whole maze explain as much of it as they can, and are then thrown away. The *value* network
//! predicts the moves still to be wasted, and the *advantage* network rates every candidate, chosen
//! or not.

use maze_mouse::scout::arithmetic::log2;
use maze_mouse::scout::features::{self, RUN_INPUTS};
use maze_mouse::scout::model::{Model, WEIGHT_UNIT};
use maze_mouse::scout::occupancy;
use maze_mouse::{House, Kind, Rules};
use maze_train::{Random, quantise};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::episode::{self, Decision, Episode, Label, softmax};
use crate::learner::{Learner, NONE, backward, forward};
use crate::mazes::{self, Source};
use crate::privileged::{ACTION_INPUTS, STATE_INPUTS};

const EPISODES_PER_ROUND: usize = 32;
/// The samples in one step of the optimiser.
const BATCH: usize = 256;
/// The learning rate of the policy, whose gradient is the noisiest, and of the other networks.
const POLICY_RATE: f32 = 0.001;
const RATE: f32 = 0.0025;
const GAE_LAMBDA: f32 = 0.9;
/// The weight of the advantage network's residual. 1 is unbiased, and 0 has the least variance.
const RESIDUAL_WEIGHT: f32 = 0.7;
const ENTROPY_COEFFICIENT: f32 = 0.0015;
/// The advantage that an output of 1 stands for.
const ADVANTAGE_UNIT: f32 = 0.1;
/// The number of flood-fill runs used to measure a source's mean moves.
const BASELINE_RUNS: usize = 100;

struct Transition {
    decision: Decision,
    /// The moves that followed, beyond the fewest possible.
    waste: f32,
    /// The advantage: how many fewer moves were wasted than predicted.
    advantage: f32,
}

pub(crate) struct Trainer {
    /// Each maze source with flood-fill's mean moves on it, which normalises its costs.
    sources: Vec<(Source, f32)>,
    occupancy: Learner,
    policy: Learner,
    value: Learner,
    advantage: Learner,
    random: Random,
}

impl Trainer {
    pub(crate) fn new(kind: Kind, seed: u64) -> Self {
        let mut random = Random::seed_from_u64(seed);
        let with_baseline = |&source: &Source| {
            let moves = (0..BASELINE_RUNS).map(|_| {
                let maze = source(&mut random);
                let start = episode::start(&maze, &mut random);
                House::FloodFill.explore(&maze, start, Rules::default(), 0).0.total_moves as f32
            });
            (source, moves.sum::<f32>() / BASELINE_RUNS as f32)
        };
        let sources: Vec<_> = mazes::training(kind).iter().map(with_baseline).collect();
        Self {
            occupancy: Learner::new(occupancy::INPUTS, &mut random),
            policy: Learner::new(features::INPUTS, &mut random),
            value: Learner::new(RUN_INPUTS + STATE_INPUTS + sources.len(), &mut random),
            advantage: Learner::new(features::INPUTS + ACTION_INPUTS + sources.len(), &mut random),
            sources,
            random,
        }
    }

    /// The weights file.
    pub(crate) fn weights(&self) -> Vec<u8> {
        quantise(
            self.occupancy.network.0.iter().chain(&self.policy.network.0).copied(),
            WEIGHT_UNIT,
        )
    }

    /// Plays some episodes, and learns from them at `scale` times the full rates. Returns their
    /// mean moves, as a share of flood-fill's.
    pub(crate) fn round(&mut self, scale: f32) -> f32 {
        let model = Model::read(&self.weights()).expect("the networks have the model's inputs");
        let (mut labels, mut transitions, mut moves) = (Vec::new(), Vec::new(), 0.0);
        for _ in 0..EPISODES_PER_ROUND {
            let index = self.random.random_range(0..self.sources.len());
            let (source, baseline) = self.sources[index];
            let maze = source(&mut self.random);
            let mut episode = episode::play(&model, &maze, index, &mut self.random);
            moves += episode.moves / baseline;
            labels.append(&mut episode.labels);
            self.estimate_advantages(episode, baseline, &mut transitions);
        }
        labels.shuffle(&mut self.random);
        for batch in labels.chunks(BATCH) {
            batch.iter().for_each(|label| self.learn_occupancy(label));
            self.occupancy.step(scale * RATE);
        }
        transitions.shuffle(&mut self.random);
        for batch in transitions.chunks(BATCH) {
            for transition in batch {
                self.learn_value(transition);
                self.learn_choice(transition);
            }
            self.policy.step(scale * POLICY_RATE);
            self.value.step(scale * RATE);
            self.advantage.step(scale * RATE);
        }
        moves / EPISODES_PER_ROUND as f32
    }

    /// Generalised advantage estimation (Schulman and others, 2016), from the last decision back.
    fn estimate_advantages(
        &self,
        episode: Episode,
        baseline: f32,
        transitions: &mut Vec<Transition>,
    ) {
        let (mut next_total, mut next_value, mut advantage) = (episode.moves, 0.0, 0.0);
        for decision in episode.decisions.into_iter().rev() {
            let value = forward(&self.value, (&decision.inputs, &decision.privileged, NONE)).output;
            let wasted = (next_total - decision.best_total) / baseline;
            advantage = value - (wasted + next_value) + GAE_LAMBDA * advantage;
            (next_total, next_value) = (decision.best_total, value);
            transitions.push(Transition { decision, waste: value - advantage, advantage });
        }
    }

    fn learn_occupancy(&mut self, Label { maze, square, is_open }: &Label) {
        let inputs = (maze, square, NONE);
        let activations = forward(&self.occupancy, inputs);
        let error = occupancy::probability(activations.output) - f32::from(*is_open);
        backward(&mut self.occupancy, inputs, &activations, error);
    }

    fn learn_value(&mut self, Transition { decision, waste, .. }: &Transition) {
        let inputs = (&decision.inputs, &decision.privileged, NONE);
        let activations = forward(&self.value, inputs);
        backward(&mut self.value, inputs, &activations, activations.output - waste);
    }

    /// Trains the policy on the advantage network's rating of every candidate, plus part of that
    /// network's residual for the chosen one.
    fn learn_choice(&mut self, Transition { decision, advantage, .. }: &Transition) {
        let choices = &decision.choices;
        if choices.len() == 1 {
            return;
        }
        let visible = |index: usize| (&decision.inputs, &choices[index].inputs, NONE);
        let all =
            |index: usize| (&decision.inputs, &choices[index].inputs, &choices[index].privileged);
        let both = |i| (forward(&self.policy, visible(i)), forward(&self.advantage, all(i)));
        let (scores, ratings): (Vec<_>, Vec<_>) = (0..choices.len()).map(both).unzip();
        let rating = |index: usize| ADVANTAGE_UNIT * ratings[index].output;
        let played: Vec<_> = choices.iter().map(|choice| choice.probability).collect();
        let residual = advantage - (rating(0) - mean(&played, rating));
        let policy = softmax(choices.iter().zip(&scores).map(|(c, s)| c.prior_score + s.output));
        let reward = |index: usize| rating(index) - ENTROPY_COEFFICIENT * log2(policy[index]);
        let mean_reward = mean(&policy, reward);
        for index in 0..choices.len() {
            let error = residual * (played[index] - f32::from(index == 0));
            backward(&mut self.advantage, all(index), &ratings[index], error);
            let d_loss = policy[index] * (mean_reward - reward(index)) + RESIDUAL_WEIGHT * error;
            backward(&mut self.policy, visible(index), &scores[index], d_loss);
        }
    }
}

fn mean(weights: &[f32], value: impl Fn(usize) -> f32) -> f32 {
    let sum: f32 = weights.iter().enumerate().map(|(index, weight)| weight * value(index)).sum();
    sum / weights.iter().sum::<f32>()
}
