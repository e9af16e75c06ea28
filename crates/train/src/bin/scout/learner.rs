//! Back-propagation for the scout's networks.

use maze_mouse::scout::network::{
    Activations, H1, H2, Inputs, Network, UPPER_WEIGHTS, add_scaled, where_positive,
};
use maze_train::{Adam, Random};
use multiversion::multiversion;
use rand::RngExt;

/// Initial weights are drawn uniformly from plus or minus this value.
const INITIAL_RANGE: f32 = 0.25;

/// The inputs of one sample, in up to three ranges.
pub(crate) type Sample<'a, const A: usize, const B: usize, const C: usize> =
    (&'a Inputs<A>, &'a Inputs<B>, &'a Inputs<C>);
/// An empty range of inputs, for a sample with fewer than three.
pub(crate) const NONE: &Inputs<0> = &Inputs { first: 0, numbers: [], flags: 0 };

pub(crate) struct Learner {
    pub(crate) network: Network,
    gradient: Vec<f32>,
    adam: Adam,
    /// The second layer's weights, transposed for the backward pass.
    transposed: [[f32; H1]; H2],
}

impl Learner {
    /// A network with random weights, except for a zero last layer so that the output starts at 0.
    pub(crate) fn new(inputs: usize, random: &mut Random) -> Self {
        let len = Network::size(inputs);
        let mut weights = vec![0.0; len];
        weights.fill_with(|| random.random_range(-INITIAL_RANGE..INITIAL_RANGE));
        weights[H1 * H2..UPPER_WEIGHTS].fill(0.0);
        let transposed = transpose(&weights);
        Self {
            network: Network(weights),
            gradient: vec![0.0; len],
            adam: Adam::new(len),
            transposed,
        }
    }

    /// Applies the gradient accumulated since the last step.
    pub(crate) fn step(&mut self, rate: f32) {
        self.adam.step(&mut self.network.0, &mut self.gradient, rate);
        self.transposed = transpose(&self.network.0);
    }
}

#[multiversion(targets("x86_64+avx512f+bmi1", "x86_64+avx2+bmi1"))]
pub(crate) fn forward<const A: usize, const B: usize, const C: usize>(
    learner: &Learner,
    sample: Sample<A, B, C>,
) -> Activations {
    let network = &learner.network;
    let sums = network.accumulate(network.accumulate([0.0; H1], sample.0), sample.1);
    network.activate(network.accumulate(sums, sample.2))
}

/// Adds one sample to the gradient. `d_loss` is the derivative of its loss by the output.
#[multiversion(targets("x86_64+avx512f+bmi1", "x86_64+avx2+bmi1"))]
pub(crate) fn backward<const A: usize, const B: usize, const C: usize>(
    learner: &mut Learner,
    sample: Sample<A, B, C>,
    activations: &Activations,
    d_loss: f32,
) {
    let (upper, lower) = learner.gradient.split_at_mut(UPPER_WEIGHTS);
    let (upper, lower) = (upper.as_chunks_mut::<H2>().0, lower.as_chunks_mut::<H1>().0);
    add_scaled(&mut upper[H1 + 1], &activations.second, d_loss);
    let mut d_second = [0.0; H2];
    add_scaled(&mut d_second, &learner.network.0.as_chunks().0[H1 + 1], d_loss);
    let d_second = where_positive(d_second, &activations.second);
    add_scaled(&mut upper[H1], &d_second, 1.0);
    for (row, &value) in upper.iter_mut().zip(&activations.first) {
        add_scaled(row, &d_second, value);
    }
    let mut d_first = [0.0; H1];
    for (row, &value) in learner.transposed.iter().zip(&d_second) {
        add_scaled(&mut d_first, row, value);
    }
    let d_first = where_positive(d_first, &activations.first);
    sample.0.for_each(|index, value| add_scaled(&mut lower[index], &d_first, value));
    sample.1.for_each(|index, value| add_scaled(&mut lower[index], &d_first, value));
    sample.2.for_each(|index, value| add_scaled(&mut lower[index], &d_first, value));
}

fn transpose(weights: &[f32]) -> [[f32; H1]; H2] {
    std::array::from_fn(|second| std::array::from_fn(|first| weights[first * H2 + second]))
}
