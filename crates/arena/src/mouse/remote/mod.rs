//! An mms bot in a child process, or on a board.
//!
//! ```
//! use maze_arena::bot::{BotCommand, Stop};
//! use maze_arena::mouse::{batch::Config, remote::Runner};
//! use maze_mouse::{Ending, Style};
//!
//! let maze = Style::Rooms.generate(22, 1, 0)?;
//! let bot = BotCommand::new("peeker", "echo wallLeft")?;
//! let report = Runner::new(&bot, &Config::default(), &Stop::new()).run(&maze, maze.starts()[0])?;
//! assert_eq!(report.outcome.ending, Ending::Forbidden);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod diagnosis;
mod ending;
mod exchange;
mod port_lock;
mod replies;
mod runner;

pub use replies::Replies;
pub use runner::{Report, RunError, Runner, environment};
