//! The JSON of the wire protocol, the harnesses and saved states.
//!
//! The game's types implement `Serialize` and `Deserialize`, and check themselves as they are
//! read. [`read`] takes several from one text, and says where a bad one is. Names are read in any
//! letter case, except in a [`Turn`](crate::Turn), which is a reply on the wire.

mod board;
mod spec;
mod state;
mod strict;
mod values;
mod words;

pub use values::{Error, Values, read};
pub use words::Index;
