//! Labyrinth.

mod bot;
mod encoding;
mod state;
mod table;

pub(crate) use bot::Guest;
pub(crate) use state::PyState;
pub(crate) use table::Table;
