//! Searching for the mazes that break a bot, or that cost it the most moves or time.
//!
//! ```
//! use maze_arena::mouse::batch::Config;
//! use maze_arena::mouse::hunt::{Hunt, HuntOptions};
//! use maze_mouse::{Ending, Kind};
//!
//! let options = HuntOptions::default();
//! let mut hunt = Hunt::new("left-wall".parse()?, Kind::Walls, Config::default(), &options)?;
//! let failure = hunt.next_failure(|_| ())?.expect("a wall follower never leaves the border");
//! assert_eq!(failure.ending, Ending::Exit);
//! assert!(failure.maze.map().width() < 16 && failure.maze.illegal().is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A hunt is a series of small batches, each chosen from the results of the last.

mod findings;
mod flood;
mod layout;
mod options;
mod run;
mod search;
mod shrink;
mod tester;
mod triage;

pub use findings::{Failure, Progress, Worst};
pub use options::HuntOptions;
pub use run::Hunt;
