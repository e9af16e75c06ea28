//! The files that the page can show.

mod document;
mod figures;
pub(crate) mod games;
pub(crate) mod listing;
mod losses;
pub(crate) mod runs;

pub(crate) use document::{Content, MAX_COPY_BYTES};
pub use document::{Document, OpenError};
pub(crate) use figures::{GameFigures, RunFigures};
pub(crate) use listing::Paging;
pub(crate) use losses::RecordLosses;
