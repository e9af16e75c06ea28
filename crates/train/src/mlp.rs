//! A multilayer perceptron that learns by back-propagation.

use multiversion::multiversion;
use rand::RngExt;

use crate::{Adam, Random};

/// The initial weights lie within this of zero.
const INITIAL_RANGE: f32 = 0.25;

/// Hidden ReLU layers of `H1` and `H2` units, and one linear output.
///
/// Inputs are sparse: pairs of an index and a value. The first layer has no biases, so one input
/// should always be 1.
pub struct Mlp<const H1: usize, const H2: usize> {
    weights: Vec<f32>,
    gradient: Vec<f32>,
    adam: Adam,
    /// The second layer's weights, transposed for the backward pass.
    transposed: [[f32; H1]; H2],
}

/// The result of a forward pass.
pub struct Activations<const H1: usize, const H2: usize> {
    first: [f32; H1],
    second: [f32; H2],
    /// The network's answer.
    pub output: f32,
}

impl<const H1: usize, const H2: usize> Mlp<H1, H2> {
    /// The number of weights after the first layer.
    const UPPER: usize = (H1 + 2) * H2;

    /// Random weights, but for the last layer, so that the output starts at zero.
    pub fn new(inputs: usize, random: &mut Random) -> Self {
        let len = Self::UPPER + inputs * H1;
        let mut weights = vec![0.0; len];
        weights.fill_with(|| random.random_range(-INITIAL_RANGE..INITIAL_RANGE));
        weights[H1 * H2..Self::UPPER].fill(0.0);
        let transposed = transpose(&weights);
        Self { weights, gradient: vec![0.0; len], adam: Adam::new(len), transposed }
    }

    /// In order: a row of `H2` for each unit of the first layer, the second layer's `H2` biases,
    /// the output's `H2` weights, and a row of `H1` for each input.
    pub fn weights(&self) -> &[f32] {
        &self.weights
    }

    /// Evaluates the network.
    pub fn forward(&self, inputs: impl Iterator<Item = (usize, f32)>) -> Activations<H1, H2> {
        forward(self, inputs)
    }

    /// Adds one sample to the gradient. `d_loss` is the loss's derivative by the output.
    pub fn backward(
        &mut self,
        inputs: impl Iterator<Item = (usize, f32)>,
        activations: &Activations<H1, H2>,
        d_loss: f32,
    ) {
        backward(self, inputs, activations, d_loss);
    }

    /// Takes one step down the gradient of the samples since the last.
    pub fn step(&mut self, rate: f32) {
        self.adam.step(&mut self.weights, &mut self.gradient, rate);
        self.transposed = transpose(&self.weights);
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn forward<const H1: usize, const H2: usize, I: Iterator<Item = (usize, f32)>>(
    mlp: &Mlp<H1, H2>,
    inputs: I,
) -> Activations<H1, H2> {
    let (upper, lower) = mlp.weights.split_at(Mlp::<H1, H2>::UPPER);
    let (upper, lower) = (upper.as_chunks::<H2>().0, lower.as_chunks::<H1>().0);
    let mut first = [0.0; H1];
    inputs.for_each(|(index, value)| add_scaled(&mut first, &lower[index], value));
    let first = where_positive(first, &first);
    let mut second = upper[H1];
    for (row, value) in upper.iter().zip(first) {
        add_scaled(&mut second, row, value);
    }
    let second = where_positive(second, &second);
    let output = second.iter().zip(&upper[H1 + 1]).map(|(value, weight)| value * weight).sum();
    Activations { first, second, output }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn backward<const H1: usize, const H2: usize, I: Iterator<Item = (usize, f32)>>(
    mlp: &mut Mlp<H1, H2>,
    inputs: I,
    activations: &Activations<H1, H2>,
    d_loss: f32,
) {
    let (upper, lower) = mlp.gradient.split_at_mut(Mlp::<H1, H2>::UPPER);
    let (upper, lower) = (upper.as_chunks_mut::<H2>().0, lower.as_chunks_mut::<H1>().0);
    add_scaled(&mut upper[H1 + 1], &activations.second, d_loss);
    let mut d_second = [0.0; H2];
    add_scaled(&mut d_second, &mlp.weights.as_chunks().0[H1 + 1], d_loss);
    let d_second = where_positive(d_second, &activations.second);
    add_scaled(&mut upper[H1], &d_second, 1.0);
    for (row, value) in upper.iter_mut().zip(activations.first) {
        add_scaled(row, &d_second, value);
    }
    let mut d_first = [0.0; H1];
    for (row, value) in mlp.transposed.iter().zip(d_second) {
        add_scaled(&mut d_first, row, value);
    }
    let d_first = where_positive(d_first, &activations.first);
    inputs.for_each(|(index, value)| add_scaled(&mut lower[index], &d_first, value));
}

fn transpose<const H1: usize, const H2: usize>(weights: &[f32]) -> [[f32; H1]; H2] {
    std::array::from_fn(|second| std::array::from_fn(|first| weights[first * H2 + second]))
}

/// `values`, with zero wherever `mask` is not positive.
#[inline(always)]
fn where_positive<const N: usize>(mut values: [f32; N], mask: &[f32; N]) -> [f32; N] {
    for (value, &mask) in values.iter_mut().zip(mask) {
        *value = if mask > 0.0 { *value } else { 0.0 };
    }
    values
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], scale: f32) {
    for (sum, weight) in sums.iter_mut().zip(row) {
        *sum += weight * scale;
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn it_learns_exclusive_or() {
        let mut mlp = Mlp::<16, 8>::new(3, &mut Random::seed_from_u64(0));
        let cases = [(0.0, 0.0, 0.0), (0.0, 1.0, 1.0), (1.0, 0.0, 1.0), (1.0, 1.0, 0.0)];
        let inputs = |a, b| [1.0, a, b].into_iter().enumerate();
        for _ in 0..500 {
            for (a, b, target) in cases {
                let activations = mlp.forward(inputs(a, b));
                mlp.backward(inputs(a, b), &activations, activations.output - target);
            }
            mlp.step(0.01);
        }
        for (a, b, target) in cases {
            assert!((mlp.forward(inputs(a, b)).output - target).abs() < 0.05, "{a} xor {b}");
        }
    }
}
