//! Taking a bot through each call and the awkward positions, to tell its author what to fix.

mod alone;
mod bot_under_test;
mod kept;
mod positions;
mod trials;

pub use alone::leave_alone;
pub use bot_under_test::Finding;
pub use positions::Position;
pub use trials::{BASIC_TRIALS, TRIALS, Trial};
