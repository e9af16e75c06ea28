//! Many runs of the same bots.
//!
//! ```
//! use maze_arena::batch::{self, Options, Tally};
//! use maze_arena::mouse::batch::{Config, Mazes, Runs};
//! use maze_mouse::Kind;
//!
//! let (bots, options) = (vec!["flood-fill".parse()?], Options::default());
//! let runs = Runs::new(bots, Mazes::standard(Kind::Blocks), Config::default(), &options)?;
//! let summary = batch::run(&runs, &options, |_, _| (), |_| ())?.tally.summary();
//! assert_eq!((summary.bots[0].runs, summary.bots[0].solved), (640, 640));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod comparison;
mod driver;
mod mazes;
mod plan;
mod play;
mod record;
mod summary;
mod tally;
mod warnings;

pub use super::config::Config;
pub(crate) use driver::Driver;
pub(crate) use mazes::checksum;
pub use mazes::{Mazes, Skipped};
pub use plan::RunPlan;
pub use play::{RunSlice, Runs};
pub use record::{Measure, RunRecord, RunRow, shortest};
pub use summary::{BotSummary, ContestSummary, Difference, NotableRun, Summary, Verdict};
pub use tally::Scoreboard;
