//! Matches: many games among the same bots.
//!
//! ```
//! use maze_arena::batch::{self, Options, Tally};
//! use maze_arena::labyrinth::batch::{Config, Match};
//!
//! let (bots, options) = (vec!["euclid".parse()?, "random".parse()?], Options::default());
//! let games = Match::new(bots, Config { games: Some(100), ..Config::default() }, &options)?;
//! let summary = batch::run(&games, &options, |_, _| (), |_| ())?.tally.summary();
//! assert_eq!(summary.games, 100);
//! assert!(summary.bots[0].score > Some(0.8));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod call_times;
mod comparison;
mod groups;
mod notation;
mod plan;
mod play;
mod record;
mod result;
mod schedule;
mod summary;
mod tally;
mod verdict;

pub use super::config::{Config, DealConfig};
pub use analysis::{BotAnalysis, CostlyTurn, GameAnalysis, RecordAnalysis, SeatScore, TurnRow};
pub use call_times::CallTimes;
pub use plan::MatchPlan;
pub use play::Match;
pub use record::{EjectionRecord, GameRecord};
pub use result::GameResult;
pub use summary::{BotSummary, CallSummary, EjectionExample, GameRow, Summary};
pub use tally::Standings;
