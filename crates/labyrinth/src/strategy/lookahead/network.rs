//! The neural network behind every estimate.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use multiversion::multiversion;

/// The number of inputs for each kind of estimate.
const INPUTS: usize = 256;

/// The most inputs that are not zero at once.
const MAX_ACTIVE: usize = 24;

static SHIPPED: LazyLock<Arc<Network>> =
    LazyLock::new(|| Arc::new(Network::from_bytes(include_bytes!("weights.bin"))));

/// What is estimated. Each has inputs of its own, so no weight is shared.
#[derive(Clone, Copy)]
pub(super) enum Estimate {
    /// The cost to go of the player to move.
    Moving,
    /// The cost to go of any other player.
    Waiting,
    /// The logarithm of how likely a rival's move is, given a goal.
    Likelihood,
    /// The log-odds of winning.
    Winning,
}

/// One hidden layer of ReLU units. The output adds half of them and subtracts the rest, so the
/// only weights are those from the inputs.
#[derive(Clone, Debug)]
pub struct Network {
    /// For each input, its weights to the hidden units.
    pub weights: Vec<[f32; Self::HIDDEN]>,
}

impl Network {
    /// The number of inputs.
    pub const INPUTS: usize = 4 * INPUTS;

    /// The range of inputs used to estimate the chance of winning.
    pub const WINNING: Range<usize> = Estimate::Winning as usize * INPUTS..Self::INPUTS;

    /// The number of hidden units.
    pub const HIDDEN: usize = 32;

    /// Weights are stored as integer multiples of this unit.
    pub const UNIT: f32 = 1.0 / 4096.0;

    /// The weights that ship.
    pub fn shipped() -> Arc<Self> {
        Arc::clone(&SHIPPED)
    }

    /// Reads the weights, each a little-endian `i16` in units of [`Network::UNIT`].
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let weight = |&pair: &[u8; 2]| f32::from(i16::from_le_bytes(pair)) * Self::UNIT;
        let weights: Vec<f32> = bytes.as_chunks().0.iter().map(weight).collect();
        Self { weights: weights.as_chunks().0.to_vec() }
    }

    /// The estimate for `features`.
    pub fn output(&self, features: &Features) -> f32 {
        output(self, features)
    }

    /// Adds `scale` times the gradient of the output to `gradient`, which is shaped like `self`.
    pub fn add_gradient(&self, features: &Features, scale: f32, gradient: &mut Self) {
        let mut slopes = self.hidden(features);
        for (unit, slope) in slopes.iter_mut().enumerate() {
            let signed = if unit < Self::HIDDEN / 2 { scale } else { -scale };
            *slope = if *slope > 0.0 { signed } else { 0.0 };
        }
        for &(input, value) in features.active() {
            add_scaled(&mut gradient.weights[usize::from(input)], &slopes, value);
        }
    }

    #[inline(always)]
    fn hidden(&self, features: &Features) -> [f32; Self::HIDDEN] {
        let mut sums = [0.0; Self::HIDDEN];
        for &(input, value) in features.active() {
            add_scaled(&mut sums, &self.weights[usize::from(input)], value);
        }
        sums
    }
}

/// Every sum has a fixed order, so the width of the vectors cannot change the result.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn output(network: &Network, features: &Features) -> f32 {
    let hidden = network.hidden(features);
    let relu = |unit: usize| if hidden[unit] > 0.0 { hidden[unit] } else { 0.0 };
    let sums: [f32; 16] = std::array::from_fn(|unit| relu(unit) - relu(unit + 16));
    let sums: [f32; 8] = std::array::from_fn(|unit| sums[unit] + sums[unit + 8]);
    let sums: [f32; 4] = std::array::from_fn(|unit| sums[unit] + sums[unit + 4]);
    features.baseline + ((sums[0] + sums[2]) + (sums[1] + sums[3]))
}

#[inline(always)]
fn add_scaled(sums: &mut [f32; Network::HIDDEN], row: &[f32; Network::HIDDEN], scale: f32) {
    for (sum, weight) in sums.iter_mut().zip(row) {
        *sum += weight * scale;
    }
}

/// The inputs of one estimate. Each feature takes the inputs that follow those of the last.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    /// The inputs that are not zero, with their values.
    active: [(u16, f32); MAX_ACTIVE],
    len: usize,
    /// The first input that no feature has taken.
    next: usize,
    /// A constant that is added to the network's output.
    baseline: f32,
}

impl Features {
    #[inline(always)]
    pub(super) fn new(estimate: Estimate, baseline: f32) -> Self {
        Self { active: [(0, 0.0); MAX_ACTIVE], len: 0, next: estimate as usize * INPUTS, baseline }
    }

    /// Whether there are no features, which means that the answer is known without the network.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Adds a one-hot feature with `count` values. A greater `value` counts as the last.
    #[inline(always)]
    pub(super) fn one_hot(&mut self, value: usize, count: usize) {
        self.push(value.min(count - 1), 1.0, count);
    }

    /// Adds a one-hot feature for a size, in steps that widen as it grows.
    #[inline(always)]
    pub(super) fn size(&mut self, size: usize) {
        const STEPS: &[u8] = b"0123445556666777777888888888";
        self.one_hot(STEPS.get(size).map_or(9, |step| usize::from(step - b'0')), 10);
    }

    #[inline(always)]
    pub(super) fn number(&mut self, value: f32) {
        self.push(0, value, 1);
    }

    #[inline(always)]
    fn push(&mut self, index: usize, value: f32, count: usize) {
        debug_assert!(self.next % INPUTS + count < INPUTS, "an estimate has too many inputs");
        self.active[self.len] = ((self.next + index) as u16, value);
        self.len += 1;
        self.next += count;
    }

    #[inline(always)]
    fn active(&self) -> &[(u16, f32)] {
        &self.active[..self.len]
    }
}
