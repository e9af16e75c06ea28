//! Record files: a header, then one self-contained line of JSON for each game or run.
//!
//! A [`Writer`] only ever adds whole lines to a file that it has locked, so the worst that a crash
//! can leave is a torn last line. A [`Reader`] streams a file of any length.

mod entry;
mod error;
mod header;
mod part;
mod reader;
mod rewrite;
#[cfg(test)]
mod tests;
mod writer;

pub use entry::Entry;
pub(crate) use entry::{agree, encode};
pub use error::{Error, Problem};
pub use header::{GameKind, Header};
pub use part::{Part, Shard};
pub use reader::{LineStart, Reader};
pub use writer::Writer;
