//! The local server behind `maze web`, and its page: play both games, and watch records and live
//! games, in a browser.
//!
//! ```
//! use maze_labyrinth::{Answer, Deal, Size};
//! use maze_web::{Options, Server};
//!
//! let server = Server::start(Options::default())?;
//! assert!(server.url().starts_with("http://127.0.0.1:"));
//!
//! // Show a game that is refereed elsewhere, by passing on each answer.
//! let game = Deal::new(Size::STANDARD, 2, 0)?.game(42);
//! let broadcast = server.broadcast(vec!["ada".into(), "bob".into()], &game);
//! broadcast.send(&Answer::Done);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The page, in `page/`, is plain ES modules and SVG. It holds no rules: it draws the states,
//! legal turns and previews that it is sent, and is never sent what its user may not know.

mod api;
mod app;
mod connections;
mod error;
mod files;
mod guard;
mod labyrinth;
mod league;
mod mouse;
mod output;
mod page;
mod registry;
mod server;
#[cfg(test)]
mod types;

pub use app::Options;
pub use files::{Document, OpenError};
pub use labyrinth::{Broadcast, Recorder};
pub use league::serve_league;
pub use server::{Server, ServerError};
