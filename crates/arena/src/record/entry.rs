//! The lines of a record file.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::header::GameKind;
use crate::bot::clip;

/// A line of a record file: one game or one run.
pub trait Entry: Serialize + DeserializeOwned + Send {
    /// The game whose files hold such lines.
    const GAME: GameKind;

    /// Upgrades a line just read from a file whose header release 0.1.0 wrote.
    fn migrate(&mut self) {}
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

/// `value` as a line of a record file.
pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    let mut line = Vec::with_capacity(1000);
    serde_json::to_writer(&mut line, value).expect("headers and entries are plain data");
    line.push(b'\n');
    line
}
