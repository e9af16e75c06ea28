//! The hidden maze.

mod bot;
mod env;
mod mazes;
mod observation;
mod pool;

pub(crate) use bot::{PyView, explore};
pub(crate) use env::MazeEnvs;
pub(crate) use mazes::Mazes;
