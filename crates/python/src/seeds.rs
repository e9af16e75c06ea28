//! The seeds of one environment's episodes.

/// NumPy's default generator, PCG64. A single environment draws each episode's seed from its
/// `np_random`, and this lets a vector environment draw the same ones without calling Python.
#[derive(Clone, Copy, Default, pyo3::FromPyObject, pyo3::IntoPyObject)]
pub(crate) struct Seeds(
    /// The state.
    u128,
    /// The increment.
    u128,
);

impl Seeds {
    const MULTIPLIER: u128 = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;

    pub(crate) fn draw(&mut self) -> u64 {
        self.0 = self.0.wrapping_mul(Self::MULTIPLIER).wrapping_add(self.1);
        ((self.0 >> 64) as u64 ^ self.0 as u64).rotate_right((self.0 >> 122) as u32)
    }
}
