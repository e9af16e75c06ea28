//! What `run`, `match` and `report` share: options, progress and tables.

pub(crate) mod match_text;
mod options;
pub(crate) mod run_text;
mod session;
mod text;

pub(crate) use options::BatchOptions;
pub(crate) use session::Session;
pub(crate) use text::{print_summary, printable};
