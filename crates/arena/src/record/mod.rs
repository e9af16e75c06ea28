//! Record files: a header, then one self-contained line of JSON for each game or run.
//!
//! A [`Writer`] only ever adds whole lines to a file that it has locked, so the worst that a crash
//! can leave is a torn last line. A [`Reader`] streams a file of any length.

mod error;
mod header;
mod reader;
mod rewrite;
#[cfg(test)]
mod tests;
mod writer;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::bot::clip;

pub use error::{Error, Problem};
pub use header::{GameKind, Header, Part, Shard};
pub use reader::{LineStart, Reader};
pub use writer::Writer;
pub(crate) use writer::encode;

/// A line of a record file: one game or one run.
pub trait Entry: Serialize + DeserializeOwned + Send {
    /// The game whose files hold such lines.
    const GAME: GameKind;
}

/// Checks one recorded fact against its replay.
pub(crate) fn agree<T: PartialEq + Serialize>(
    what: &str,
    recorded: T,
    due: T,
) -> Result<(), String> {
    if recorded == due {
        return Ok(());
    }
    let [recorded, due] = [recorded, due].map(|value| clip(json!(value).to_string().as_bytes()));
    Err(format!("\"{what}\" is recorded as {recorded} but should be {due}"))
}
