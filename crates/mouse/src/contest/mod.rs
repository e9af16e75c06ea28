//! Micromouse contests on wall mazes, timed as a robot would drive them.
//!
//! The clock is simulated. It depends only on the cells that the mouse passed through and on which
//! of them it had visited, never on how a bot phrased its commands or how long it thought.
//!
//! ```
//! use maze_mouse::contest::{Contest, Robot, Route};
//! use maze_mouse::{House, Rules, Style};
//!
//! let maze = Style::Contest.generate(16, 1, 0)?;
//! let fastest = Route::fastest(&maze, &Robot::CLASSIC).expect("the maze can be solved");
//!
//! let rules = Rules { contest: Some(Contest::APEC), ..Rules::default() };
//! let (outcome, _) = House::FloodFill.explore(&maze, maze.starts()[0], rules, 0);
//! let scoresheet = outcome.contest.expect("it was a contest");
//! assert_eq!(scoresheet.runs.len(), 2);
//! assert!(scoresheet.score > Some(fastest.seconds));
//! # Ok::<(), maze_mouse::SizeError>(())
//! ```
//!
//! A contest is one [`Run`](crate::Run) whose [`Rules`](crate::Rules) name a [`Contest`]. Each of
//! its attempts from the start to a goal is a [`TimedRun`].

mod clock;
mod load;
mod piece;
mod planner;
mod plausibility;
mod referee;
mod robot;
mod route;
mod rules;
mod scoresheet;
mod settings;
mod track;

pub use piece::{Piece, Side, Turn};
pub(crate) use planner::Planner;
pub use referee::Progress;
pub(crate) use referee::Referee;
pub use robot::Robot;
pub use route::Route;
pub(crate) use rules::MMS_UNSOLVED;
pub use rules::{Contest, Scoring};
pub use scoresheet::{ScoreParts, Scoresheet, TimedRun};
pub use settings::SettingError;
pub(crate) use track::Track;
pub use track::TrackPoint;
