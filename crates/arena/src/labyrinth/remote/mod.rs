//! Players in other processes: the wire protocol, from both ends.
//!
//! To the referee, a command or a TCP client is a [`RemotePlayer`]. Clients sign up in a
//! [`Lobby`], and a [`Host`] seats them at one [`Table`] after another. At the other end, a
//! [`Client`] answers a referee's calls for any player.
//!
//! ```
//! use std::thread;
//! use std::time::{Duration, Instant};
//!
//! use maze_arena::bot::Stop;
//! use maze_arena::labyrinth::remote::{Client, Lobby, Table, dial};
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
//! let table = Table::new(Deal::new(Size::STANDARD, 2, 0)?.game(42), lobby.seat(2));
//! let played = table.play(|_game, _answer| ());
//! assert_eq!(played.names, ["bob", "ada"]);
//! assert_eq!(played.verdict().winners.len(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod check;
mod client;
mod connection;
mod frame;
mod host;
mod lobby;
mod message;
mod player;
mod table;

pub use client::{Client, Nonsense, Parting, dial, has_hung_up};
pub use host::{Event, Host, HostError};
pub use lobby::{Arrival, Lobby};
pub use message::Name;
pub use player::{RemotePlayer, start_player};
pub use table::{Played, Table};
