//! Logarithms and powers that give the same bits on every machine, which `f32::ln` does not.
//!
//! The bits of a float, read as a fixed-point number, are its logarithm: exactly at the powers of
//! two, and along a straight line between them. The networks are trained with that error in place.

const BITS_OF_ONE: i32 = 1.0_f32.to_bits() as i32;
const BITS_PER_DOUBLING: f32 = (1 << (f32::MANTISSA_DIGITS - 1)) as f32;

/// The logarithm to base two of a positive number, to within 0.09.
pub fn log2(number: f32) -> f32 {
    (number.to_bits() as i32 - BITS_OF_ONE) as f32 / BITS_PER_DOUBLING
}

/// The inverse of [`log2`], for powers from -126 to 127.
pub fn exp2(power: f32) -> f32 {
    f32::from_bits(((power * BITS_PER_DOUBLING) as i32 + BITS_OF_ONE) as u32)
}
