//! Many runs of the same bots.
//!
//! ```
//! use maze_arena::batch::{self, Options};
//! use maze_arena::bot::Bot;
//! use maze_arena::mouse::batch::{Mazes, Runs, Settings};
//! use maze_mouse::{House, Kind};
//!
//! let bots = vec![Bot::House(House::FloodFill).into()];
//! let runs = Runs::new(bots, Mazes::standard(Kind::Blocks), Settings::default())?;
//! let summary = batch::run(&runs, &Options::default(), |_, _| (), |_| ())?.tally.summary();
//! assert_eq!((summary.bots[0].runs, summary.bots[0].solved), (640, 640));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod mazes;
mod play;
mod programme;
mod record;
mod summary;
mod tally;

pub use mazes::{Mazes, Skipped};
pub use play::{Contender, Runs};
pub use programme::{Programme, Settings, SettingsError};
pub use record::{RunRecord, RunRow};
pub use summary::{BotSummary, Difference, NotableRun, Summary};
pub use tally::Scoreboard;
