//! Players in other processes: the wire protocol, from both ends.
//!
//! To the referee, a command or a TCP client is a [`RemotePlayer`]. Clients sign up in a
//! [`Lobby`], and a [`Host`] puts them in one [`SeatedGame`] after another. At the other end, a
//! [`Client`] answers a referee's calls for any player.
//!
//! ```
//! use std::thread;
//! use std::time::{Duration, Instant};
//!
//! use maze_arena::bot::Stop;
//! use maze_arena::labyrinth::remote::{Client, Lobby, SeatedGame, dial};
//! use maze_labyrinth::{Deal, Euclid, StrategyPlayer, Size};
//!
//! let (stop, minute) = (Stop::new(), Duration::from_secs(60));
//! let mut lobby = Lobby::open(("127.0.0.1", 0), 10, minute, &stop)?;
//! for name in ["ada", "bob"] {
//!     let client = Client::sign_up(dial(&[lobby.address()], None)?, name)?;
//!     thread::spawn(move || client.play(&mut StrategyPlayer::new(name, Euclid), drop));
//! }
//! lobby.wait_for(2, Instant::now() + minute, drop);
//!
//! let game = SeatedGame::new(Deal::new(Size::STANDARD, 2, 0)?.game(42), lobby.seat(2));
//! let played = game.play(&stop, |_game, _answer| ()).expect("nothing stops it");
//! assert_eq!(played.names, ["bob", "ada"]);
//! assert_eq!(played.verdict().winners.len(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arrangements;
mod bot_player;
pub mod check;
mod client;
mod connection;
mod frame;
mod game;
mod history;
mod host;
mod identity;
mod lobby;
mod message;
mod player;

pub use bot_player::BotPlayer;
pub use client::{Client, ProtocolError, SessionEnd, dial};
pub use game::{FinishedGame, SeatedGame};
pub use history::{History, Hosted};
pub use host::{Event, Host};
pub use identity::PlayerId;
pub use lobby::{Arrival, Lobby};
pub use message::{Name, Outgoing};
pub use player::RemotePlayer;
