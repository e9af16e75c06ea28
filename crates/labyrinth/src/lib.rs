//! Labyrinth, the sliding-tile board game: its rules, house strategies, and a referee that
//! survives its players' failures.
//!
//! Referee a game between two house players:
//!
//! ```
//! use maze_labyrinth::{Euclid, Referee, Riemann, StrategyPlayer};
//!
//! let (ada, bob) = (StrategyPlayer::new("ada", Euclid), StrategyPlayer::new("bob", Riemann));
//! let verdict = Referee::default().deal_and_run(vec![Box::new(ada), Box::new(bob)], 42)?;
//! assert!(!verdict.winners.is_empty());
//! assert!(verdict.ejected.is_empty());
//! # Ok::<(), maze_labyrinth::RefereeError>(())
//! ```
//!
//! Or drive the rules yourself. A [`Game`] does no I/O: it says which call is due to whom, and
//! takes the answer.
//!
//! ```
//! use maze_labyrinth::{Answer, Call, Deal, Ending, Size, Turn};
//!
//! let mut game = Deal::new(Size::STANDARD, 2, 0)?.game(42);
//! while let Some((_seat, call)) = game.due() {
//!     let answer = match call {
//!         Call::TakeTurn(_) => Answer::Turn(Turn::Pass),
//!         Call::Setup { .. } | Call::Win(_) => Answer::Done,
//!     };
//!     game.answer(&answer);
//! }
//! assert_eq!(game.ending(), Some(Ending::NobodyMoved));
//! # Ok::<(), maze_labyrinth::DealError>(())
//! ```
//!
//! To write a player of your own, implement [`Strategy`].

mod analysis;
mod avatar;
mod board;
mod deal;
mod engine;
mod fault;
mod game;
mod gems;
mod geometry;
mod guard;
pub mod json;
mod observer;
mod player;
pub mod referee;
mod spec;
mod state;
mod strategy;
mod tile;
mod transcript;
mod turn;
mod unknown_word;

pub use analysis::{AnalysedTurn, Analyser, Grade};
pub use avatar::{Avatar, Color};
pub use board::Board;
pub use deal::{Deal, DealError};
pub use fault::{Ejection, Fault, FaultKind, Method};
pub use game::{Answer, Call, Ending, Game, Progress, Round, Setup};
pub use gems::{Gem, Treasure};
pub use geometry::{Coordinate, Direction, OffBoard, Size, SizeError};
pub use observer::Observer;
pub use player::{Player, StrategyPlayer};
pub use referee::{Referee, RefereeError, Verdict};
pub use spec::{PlayerSpec, ReferenceStrategy};
pub use state::{SetupError, State};
#[doc(hidden)]
pub use strategy::training;
pub use strategy::{
    Effort, Euclid, House, HouseStrategy, Lookahead, Random, Riemann, Strategy, chances,
};
pub use tile::{Connector, Rotation, Tile};
pub use transcript::{Replay, ReplayError, Transcript};
pub use turn::{IllegalTurn, Move, Slide, Turn};
pub use unknown_word::UnknownWord;
