//! Many games among the same bots.
//!
//! ```
//! use maze_arena::batch::{self, Options};
//! use maze_arena::bot::Bot;
//! use maze_arena::labyrinth::matches::{Match, Settings};
//! use maze_labyrinth::House;
//!
//! let bots = vec![Bot::House(House::Euclid).into(), Bot::House(House::Random).into()];
//! let games = Match::new(bots, Settings { games: 100, seed: 7, ..Settings::default() })?;
//! let summary = batch::run(&games, &Options::default(), |_, _| (), |_| ())?.tally.summary();
//! assert_eq!(summary.games, 100);
//! assert!(summary.bots[0].score > Some(0.9));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod notation;
mod play;
mod record;
mod result;
mod schedule;
mod summary;
mod tally;

pub use play::{Contender, Match, usual_games};
pub use record::{CallTimes, EjectionRecord, GameRecord};
pub use result::GameResult;
pub use schedule::{Schedule, Settings, SettingsError};
pub use summary::{BotSummary, CallSummary, EjectionExample, GameRow, Summary};
pub use tally::Standings;
