//! Naming, starting, talking to and stopping a bot.
//!
//! ```
//! use std::time::Duration;
//! use maze_arena::bot::{BotCommand, Stop};
//!
//! let mut bot = BotCommand::new("parrot", "cat")?.start(&Stop::new())?;
//! bot.start_timer(Duration::from_secs(60));
//! bot.send(b"hello\n")?;
//! assert_eq!(bot.read_line()?, b"hello");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod channel;
mod clock;
mod fingerprint;
mod input;
mod kept;
mod pool;
mod port;
mod spec;
mod stderr;
mod stop;
mod text;
mod timer;

pub use crate::os::{Cap, Limits, Sandbox, SandboxError};
pub(crate) use channel::MESSAGE_LIMIT;
pub use channel::{Channel, ChannelError, Exit};
pub use clock::{Clock, Limit, TimeControl};
pub use fingerprint::Fingerprint;
pub(crate) use kept::{KeptPlay, compare_with_fresh};
pub use pool::Pool;
pub(crate) use pool::{EXIT_GRACE, WeakPool};
pub use port::PortName;
pub use spec::{Bot, BotCommand, HouseBot, SpecError, StartError};
pub use stderr::LogEntry;
pub use stop::Stop;
pub use text::{clip, escape};
