//! Taking a bot through each call and the awkward positions, to tell its author what to fix.

mod examinee;
mod positions;
mod trials;

pub use examinee::Finding;
pub use positions::Position;
pub use trials::{TRIALS, Trial};
