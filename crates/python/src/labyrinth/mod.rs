//! Labyrinth.

mod actions;
mod bot;
mod env;
mod episode;
mod game;
mod observation;
mod opponent;
mod redraw;
mod state;
mod values;

pub(crate) use bot::PyPlayer;
pub(crate) use env::LabyrinthEnvs;
pub(crate) use game::PyGame;
pub(crate) use state::PyState;
