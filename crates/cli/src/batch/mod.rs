//! What `run`, `match` and `report` share: playing with a progress bar, and showing the results.

mod match_text;
mod play;
mod run_text;
mod show;

pub(crate) use play::{BatchArgs, new_bar};
pub(crate) use show::Show;
