//! A league for strangers' bots: entrants, their versions, the database, and who plays next.
//!
//! ```
//! use maze_arena::bot::Stop;
//! use maze_league::{League, Length, Rules, Runner, Source};
//!
//! let folder = tempfile::tempdir()?;
//! let league = League::create(folder.path(), &Rules::Labyrinth { config: Default::default() })?;
//! league.add("ada", Source::House("random"))?;
//! league.add("bob", Source::House("euclid"))?;
//!
//! let runner = Runner::new(League::open(folder.path())?)?;
//! runner.play(Length::Games(100), 1, &Stop::new(), &|_| (), |_| ())?;
//! assert_eq!(league.leaderboard()?.bots[0].name, "bob");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every build and every command runs in a [`Sandbox`](maze_arena::bot::Sandbox). A round and the
//! final are ordinary [batches](maze_arena::batch).

mod deadline;
mod entrants;
mod error;
mod finals;
mod games;
mod leaderboard;
mod league;
mod matchmaking;
mod people;
mod play;
mod privacy;
mod public_names;
mod ratings;
mod roster;
mod round;
mod rules;
mod submission;
mod upload_log;
mod versions;

pub use deadline::{Admission, parse_time, show_time};
pub use entrants::{Entrant, Reinstated};
pub use error::Error;
pub use finals::{Final, MOUSE_RANKS};
pub use games::{Game, Output, Rival, Seat, Selection};
pub use leaderboard::{
    Figures, HeadToHead, Leaderboard, PastVersion, Profile, RatingHistory, Standing,
};
pub use league::League;
pub use people::{Enrolment, Member};
pub use play::{Length, Runner};
pub use roster::{Person, Roster, read_roster};
pub use rules::{Rules, Tournament};
// For the fuzz target only.
#[doc(hidden)]
pub use submission::Files;
pub use submission::{Commands, Entered, MAX_UPLOAD_BYTES, Source, languages, shareable};
pub use upload_log::{Arrival, LoggedUpload};
