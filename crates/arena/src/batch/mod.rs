//! Many games or runs on many threads, and the same figures again from their records.
//!
//! A batch is a numbered list of items, each a function of the settings and its index alone. Its
//! [`Tally`] always meets them in order, whether they come from [`run`], from a resumed file or
//! from the shards of a [`Report`]. That is why all of those agree.

mod entrant;
mod identity;
mod plan;
mod report;
mod run;
mod threads;

pub use entrant::Contender;
pub(crate) use entrant::{Entrant, MAX_BOTS, Roster, repeat_command};
pub(crate) use identity::identity;
pub use plan::{Batch, Error, InvalidTimeout, MAX_SECONDS, Plan, Tally};
pub(crate) use plan::{MAX_ITEMS, Played, item_seed, timeout};
pub use report::{Gap, Report};
pub use run::{Finished, Options, Progress, recorded_seed, run};
