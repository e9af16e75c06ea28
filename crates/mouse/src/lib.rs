//! The hidden maze: a mouse must reach the goal of a maze that it sees only a square at a time.
//!
//! ```
//! use maze_mouse::{Action, Ending, House, Maze, Routes, Rules, Run};
//!
//! let maze = Maze::parse("______\n|    |\n|X  X|\n|   X|\n|  X |\n======")?;
//! let start = maze.start("sw:e".parse()?)?;
//! assert_eq!(Routes::new(&maze).shortest(start), Some(3));
//!
//! // By hand:
//! let mut run = Run::new(&maze, start, Rules::default());
//! for action in [Action::Forward, Action::Left, Action::Forward] {
//!     run.perform(action);
//! }
//! assert_eq!((run.ending(), run.moves()), (Some(Ending::Goal), 3.0));
//!
//! // By an explorer, which is not told where it starts:
//! let (outcome, trace) = House::FloodFill.explore(&maze, start, Rules::default(), 0);
//! assert_eq!(outcome.moves, Some(5.0));
//! trace.verify(&maze, &outcome)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! - A [`Maze`] comes from a file or from a [`Style`] of generator. Its [`Map`] serves for block
//!   mazes and wall mazes alike, and also holds what a mouse has seen.
//! - A [`Run`] applies the rules, and does no I/O. A [`TracedRun`] also keeps the score and a
//!   [`Trace`], and a [`MappingRun`] also what the mouse has sensed.
//! - [`SensorErrors`] make some of a mouse's [`Reading`]s wrong.
//! - An [`Explorer`] chooses actions from a [`View`] that holds nothing hidden.
//! - An [`Episode`] is the fast path for a learning agent, whose observations are its [`Memory`].
//! - A [`contest`] times a run as a robot would drive it, and a [`Timeline`] shows it again.
//! - An [`mms::Session`] answers a bot that speaks the protocol of the mms simulator.

pub mod contest;
mod episode;
mod explorer;
mod file;
mod generate;
mod geometry;
mod half_steps;
mod legality;
mod map;
mod mapping_run;
mod maze;
mod memory;
mod misread;
pub mod mms;
mod replay;
mod routes;
mod run;
mod score;
mod seen;
mod start;
mod timeline;
mod trace;
mod traced_run;
mod unknown_name;

pub use episode::{Episode, PreparedMaze};
// Exported for the trainer only. Nothing in this module is stable.
#[doc(hidden)]
pub use explorer::scout;
pub use explorer::{Explorer, House, OutsideView, View, explore};
pub use file::{BinaryFile, Format, FormatError, LoadError, ParseError};
pub use generate::{SizeError, Style, standard_suite};
pub use geometry::{Action, Cell, Heading, Pose, Position};
pub use half_steps::shortest_by_half_steps;
pub use map::{Kind, Map, Square};
pub use mapping_run::MappingRun;
pub use maze::{InvalidMaze, Maze};
pub use memory::Memory;
pub use misread::{Misread, Reading, ReadingError, SensorErrors};
pub use replay::ReplayError;
pub use routes::Routes;
pub use run::{Effect, Ending, Motion, Rules, Run, Senses, Until};
pub use start::{Start, StartAt, StartError};
pub use timeline::{Timeline, Touch};
pub use trace::{Drawing, Mark, Motions, Outcome, Trace};
pub use traced_run::TracedRun;
pub use unknown_name::UnknownName;
