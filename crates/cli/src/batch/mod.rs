//! What `run`, `match` and `report` share: playing with a progress bar, and tables.

mod match_text;
mod play;
mod run_text;
mod text;

pub(crate) use play::BatchArgs;
pub(crate) use text::{Show, printable};
