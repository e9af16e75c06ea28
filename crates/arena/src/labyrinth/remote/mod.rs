//! Players in other processes: the wire protocol, from both ends.

mod connection;
mod frame;
mod message;
mod player;

pub use player::{RemotePlayer, start_player};
