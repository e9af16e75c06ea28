//! The hidden maze.

mod bot;
mod content;
mod contest;
mod env;
mod mazes;
mod observation;
mod outside;
mod pool;

pub(crate) use bot::{PyView, explore};
pub(crate) use contest::load_contest;
pub(crate) use env::MazeEnvs;
pub(crate) use mazes::Mazes;
pub(crate) use outside::PyOutsideView;
pub(crate) use pool::ACTIONS_PER_CELL;
