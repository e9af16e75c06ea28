//! Labyrinth.

mod bot;
mod encoding;
mod env;
mod state;

pub(crate) use bot::PyPlayer;
pub(crate) use env::LabyrinthGame;
pub(crate) use state::PyState;
