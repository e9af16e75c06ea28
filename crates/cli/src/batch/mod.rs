//! What `run`, `match` and `report` share: playing with a progress bar, and tables.

mod match_text;
mod play;
mod run_text;
mod text;

pub(crate) use play::{BatchArgs, INTERRUPTED, new_bar};
pub(crate) use text::{Show, Table, counted, grouped, printable, span, write_indented};
