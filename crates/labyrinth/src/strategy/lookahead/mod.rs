//! The strongest house strategy. It works out its rivals' goals, and searches for the move that
//! gains most on them, with an evaluation learned by self-play.
//!
//! The code uses only float operations that IEEE 754 defines exactly, and `libm`'s `expf`, which is
//! built from them. Every sort is stable. A game therefore repeats exactly on any processor.

mod belief;
mod chance;
mod effort;
mod evaluator;
mod evidence;
mod forecast;
mod guess;
mod hindsight;
mod network;
mod player;
mod position;
mod review;
mod rivals;
mod root;
mod search;
mod target;

pub use effort::Effort;
pub use hindsight::chances;
pub use player::Lookahead;

/// What the trainer of [`Lookahead`]'s weights needs. It may change in any release.
pub mod training {
    pub use super::chance::Chance;
    pub use super::evidence::Evidence;
    pub use super::network::{Features, Network};
    pub use super::review::{Review, Reviewer, cost_features};
}
