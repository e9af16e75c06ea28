//! What the trainers of the house bots share: an optimiser, and the format of weights.
//!
//! The arithmetic is the four operations and square roots on 32-bit floats, in a fixed order, so a
//! seed gives the same weights on every machine. The usual libraries do not promise that: their
//! matrix products use fused or reordered operations, depending on the processor.

mod adam;

pub use adam::Adam;

/// The random number generator used throughout training.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// Encodes each weight as a little-endian `i16` multiple of `unit`.
pub fn quantise(weights: impl IntoIterator<Item = f32>, unit: f32) -> Vec<u8> {
    weights.into_iter().flat_map(|weight| ((weight / unit).round() as i16).to_le_bytes()).collect()
}
