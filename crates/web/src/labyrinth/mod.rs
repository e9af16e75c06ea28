//! Labyrinth games, played or watched, and what the page is shown of them.

mod feed;
mod history;
mod log;
mod scene;
mod table;
mod walks;

pub use feed::Broadcast;
pub(crate) use feed::Feed;
pub(crate) use history::History;
pub(crate) use log::Log;
pub(crate) use scene::{Choice, Frame, Preview};
pub use table::Recorder;
pub(crate) use table::{Seating, Table};
