//! The files that the page can show.

mod document;
mod games;
mod listing;
mod runs;

pub(crate) use document::{Content, MAX_COPY_BYTES};
pub use document::{Document, OpenError};
pub(crate) use listing::{Paging, Rows};
pub(crate) use runs::Series;
