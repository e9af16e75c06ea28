//! A perceptron with two hidden layers and one output.
//!
//! It only adds and multiplies, in a fixed order, so every machine gets the same result.

/// Units in the first hidden layer.
pub(crate) const H1: usize = 32;
/// Units in the second.
pub(crate) const H2: usize = 16;
/// The weights after the first layer: a row for each first-layer unit, the biases, and the output's.
pub(crate) const UPPER_WEIGHTS: usize = (H1 + 2) * H2;

/// A range of a network's inputs: some numbers, and then some flags that are 0 or 1.
#[derive(Clone, Debug)]
pub(crate) struct Inputs<const N: usize> {
    /// The index of the first among all the inputs.
    pub(crate) first: usize,
    pub(crate) numbers: [f32; N],
    pub(crate) flags: u128,
}

impl<const N: usize> Inputs<N> {
    /// The numbers of `parts` in a row, with no flags.
    #[inline]
    pub(crate) fn new(first: usize, parts: &[&[f32]]) -> Self {
        let (mut numbers, mut filled) = ([0.0; N], 0);
        for part in parts {
            numbers[filled..][..part.len()].copy_from_slice(part);
            filled += part.len();
        }
        debug_assert_eq!(filled, N);
        Self { first, numbers, flags: 0 }
    }

    /// Calls `visit` with the index and the value of each number, and of each flag that is set.
    #[inline]
    pub(crate) fn for_each(&self, mut visit: impl FnMut(usize, f32)) {
        (self.first..).zip(self.numbers).for_each(|(index, number)| visit(index, number));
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
pub(crate) struct Network(pub Vec<f32>);

impl Network {
    /// The number of weights for that many inputs.
    pub(crate) const fn size(inputs: usize) -> usize {
        UPPER_WEIGHTS + inputs * H1
    }

    /// Adds `inputs` to the first layer's `sums`. Inputs that many cases share are added once.
    #[inline]
    pub(crate) fn accumulate<const N: usize>(
        &self,
        mut sums: [f32; H1],
        inputs: &Inputs<N>,
    ) -> [f32; H1] {
        let (rows, _) = self.0[UPPER_WEIGHTS..].as_chunks::<H1>();
        inputs.for_each(|index, value| add_scaled(&mut sums, &rows[index], value));
        sums
    }

    /// The second layer's activations, given the first layer's sums.
    #[inline]
    pub(crate) fn second_layer(&self, sums: &[f32; H1]) -> [f32; H2] {
        let (rows, _) = self.0[..UPPER_WEIGHTS].as_chunks::<H2>();
        let mut second = rows[H1];
        for (row, activation) in rows.iter().zip(sums.map(relu)) {
            add_scaled(&mut second, row, activation);
        }
        second.map(relu)
    }

    /// The output, given the first layer's sums.
    #[inline]
    pub(crate) fn output(&self, sums: &[f32; H1]) -> f32 {
        let weights = &self.0[UPPER_WEIGHTS - H2..UPPER_WEIGHTS];
        self.second_layer(sums).iter().zip(weights).map(|(unit, weight)| unit * weight).sum()
    }
}

#[inline]
fn relu(sum: f32) -> f32 {
    if sum > 0.0 { sum } else { 0.0 }
}

#[inline]
pub(crate) fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], scale: f32) {
    for (sum, weight) in sums.iter_mut().zip(row) {
        *sum += weight * scale;
    }
}
