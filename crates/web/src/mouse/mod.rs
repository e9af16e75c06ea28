//! Hidden mazes, played or watched, and what the page is shown of them.

mod map_view;
mod play;
mod replay;

pub(crate) use play::{HumanRun, Key, PlayerView};
pub(crate) use replay::{FinishedRun, RunReplay};
