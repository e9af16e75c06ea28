//! Hidden mazes, played, edited or watched, and what the page is shown of them.

mod contest;
mod drafts;
mod frames;
mod live;
mod map_view;
mod play;
mod replay;
mod snapshot;
mod workbench;

pub(crate) use drafts::{Draft, Drafts};
pub(crate) use live::BotRun;
pub(crate) use play::{HumanRun, Key, PlayerView};
pub(crate) use replay::RunReplay;
pub(crate) use snapshot::Snapshot;
pub(crate) use workbench::{Edit, Workbench, WorkbenchView};
