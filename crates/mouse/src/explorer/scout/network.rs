//! A perceptron with two hidden layers and one output.
//!
//! It only adds and multiplies, in a fixed order, so every machine gets the same result.

use multiversion::multiversion;

/// Units in the first hidden layer.
pub const H1: usize = 32;
/// Units in the second hidden layer.
pub const H2: usize = 16;
/// The weights after the first layer: a row for each first-layer unit, the biases, and the output's.
pub const UPPER_WEIGHTS: usize = (H1 + 2) * H2;

/// A range of a network's inputs: some numbers, and then some flags that are 0 or 1.
#[derive(Clone, Debug)]
pub struct Inputs<const N: usize> {
    /// The index of this range's first input among all of the network's inputs.
    pub first: usize,
    pub numbers: [f32; N],
    pub flags: u128,
}

impl<const N: usize> Inputs<N> {
    /// Concatenates `parts` as the numbers, with no flags set.
    #[inline]
    pub fn new(first: usize, parts: &[&[f32]]) -> Self {
        let (mut numbers, mut filled) = ([0.0; N], 0);
        for part in parts {
            numbers[filled..][..part.len()].copy_from_slice(part);
            filled += part.len();
        }
        debug_assert_eq!(filled, N);
        Self { first, numbers, flags: 0 }
    }

    /// Calls `visit` with the index and the value of each number, and of each flag that is set.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize, f32)) {
        for (index, &number) in self.numbers.iter().enumerate() {
            visit(self.first + index, number);
        }
        for (half, mut flags) in [(0, self.flags as u64), (64, (self.flags >> 64) as u64)] {
            while flags != 0 {
                visit(self.first + N + half + flags.trailing_zeros() as usize, 1.0);
                flags &= flags - 1;
            }
        }
    }
}

/// The weights: [`UPPER_WEIGHTS`], and then a row of [`H1`] for each input.
#[derive(Clone, Debug)]
pub struct Network(pub Vec<f32>);

impl Network {
    /// The number of weights for that many inputs.
    pub const fn size(inputs: usize) -> usize {
        UPPER_WEIGHTS + inputs * H1
    }

    /// Adds `inputs` to the first layer's `sums`. Inputs that many cases share are added once.
    #[inline(always)]
    pub fn accumulate<const N: usize>(&self, mut sums: [f32; H1], inputs: &Inputs<N>) -> [f32; H1] {
        let (rows, _) = self.0[UPPER_WEIGHTS..].as_chunks::<H1>();
        inputs.for_each(|index, value| add_scaled(&mut sums, &rows[index], value));
        sums
    }

    /// The forward pass from the first layer's `sums` on.
    #[inline(always)]
    pub fn activate(&self, sums: [f32; H1]) -> Activations {
        let (rows, _) = self.0[..UPPER_WEIGHTS].as_chunks::<H2>();
        let (first, mut second) = (where_positive(sums, &sums), rows[H1]);
        for (row, &activation) in rows.iter().zip(&first) {
            add_scaled(&mut second, row, activation);
        }
        let second = where_positive(second, &second);
        let output = second.iter().zip(&rows[H1 + 1]).map(|(unit, weight)| unit * weight).sum();
        Activations { first, second, output }
    }
}

/// The value of each unit.
pub struct Activations {
    pub first: [f32; H1],
    pub second: [f32; H2],
    pub output: f32,
}

/// The output of `network`, given the `sums` of some of its inputs, and the `rest`.
#[multiversion(targets("x86_64+avx512f+bmi1", "x86_64+avx2+bmi1"))]
pub fn evaluate<const N: usize>(network: &Network, sums: &[f32; H1], rest: &Inputs<N>) -> f32 {
    network.activate(network.accumulate(*sums, rest)).output
}

/// `values`, with zero wherever `mask` is not positive.
#[inline(always)]
pub fn where_positive<const N: usize>(mut values: [f32; N], mask: &[f32; N]) -> [f32; N] {
    for (value, &mask) in values.iter_mut().zip(mask) {
        *value = if mask > 0.0 { *value } else { 0.0 };
    }
    values
}

#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], scale: f32) {
    for (sum, weight) in sums.iter_mut().zip(row) {
        *sum += weight * scale;
    }
}
