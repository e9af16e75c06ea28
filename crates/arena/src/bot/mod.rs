//! Naming, starting, talking to and stopping a bot.
//!
//! ```
//! use std::time::{Duration, Instant};
//! use maze_arena::bot::{BotCommand, Stop};
//!
//! let mut bot = BotCommand::new("parrot", "cat")?.start(&Stop::new())?;
//! let deadline = Instant::now() + Duration::from_secs(60);
//! bot.send(b"hello\n", deadline)?;
//! assert_eq!(bot.read_line(deadline)?, b"hello");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod channel;
mod process;
mod reaper;
mod spec;
mod stderr;
mod stop;
mod text;

pub(crate) use channel::wait_for_any;
pub use channel::{Channel, ChannelError, Exit, MESSAGE_LIMIT};
pub use spec::{Bot, BotCommand, HouseBot, SpecError, StartError};
pub use stop::Stop;
pub use text::{clip, escape};
