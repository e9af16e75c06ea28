//! Labyrinth games, played or watched, and what the page is shown of them.

mod analysis;
mod board_view;
mod feed;
mod history;
mod local;
mod log;
mod paths;
mod scene;

pub(crate) use analysis::{StepAnalysis, alternative, analyse, hint};
pub use feed::Broadcast;
pub(crate) use feed::Feed;
pub(crate) use history::History;
pub use local::Recorder;
pub(crate) use local::{GameSettings, HUMAN, LocalGame};
pub(crate) use log::Log;
pub(crate) use scene::{Choice, Decision, Frame, Preview};
