//! Many games or runs on many threads, and the same figures again from their records.
//!
//! A batch is a numbered list of items, each a function of its [`Plan`] and its index alone. Its
//! [`Tally`] always meets them in order, whether they come from [`run`] or from a [`Loader`]. That
//! is why a batch, its resumed file and its shards all agree.

mod copies;
mod error;
mod load;
mod options;
mod plan;
mod recorder;
mod records;
mod repeat;
mod roster;
mod run;
mod settings;
mod standings;
mod threads;

pub(crate) use copies::Copies;
pub use error::Error;
pub use load::{Gap, Loader};
pub use options::{Options, draw_seed};
pub use plan::{Batch, MAX_BOTS, Plan, Played, Tally};
pub(crate) use plan::{MAX_ITEMS, item_seed};
pub use records::Records;
pub use repeat::command_line;
pub(crate) use repeat::{flag, path_argument, repeat_command};
pub use roster::labels;
pub(crate) use roster::{Roster, name_some};
pub use run::{Finished, Progress, run};
pub(crate) use settings::check_range;
pub use settings::{InvalidSetting, Seconds};
pub use standings::{SeatResult, Standing, sort_by_rank};
pub(crate) use threads::Threads;
