//! The JSON of calls and replies.

use maze_labyrinth::Call;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::bot::clip;

/// A call as the referee sends it.
pub(super) struct Outgoing<'a>(pub(super) Call<'a>);

impl Serialize for Outgoing<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let method = self.0.method();
        match self.0 {
            Call::Setup { state: None, goal } => (method, (false, goal)).serialize(serializer),
            Call::Setup { state, goal } => (method, (state, goal)).serialize(serializer),
            Call::TakeTurn(state) => (method, [state]).serialize(serializer),
            Call::Win(won) => (method, [won]).serialize(serializer),
        }
    }
}

/// The reply to `setup` and to `win`.
pub(super) struct Void;

impl Serialize for Void {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str("void")
    }
}

impl<'de> Deserialize<'de> for Void {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match String::deserialize(deserializer).as_deref() {
            Ok("void") => Ok(Self),
            _ => Err(D::Error::custom(r#"the reply must be "void", quotes included"#)),
        }
    }
}

/// Reads one framed value, or says in a line what is wrong with it.
pub(super) fn parse<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, String> {
    let text = str::from_utf8(bytes).map_err(|_| "that is not UTF-8")?;
    serde_json::from_str(text).map_err(|error| {
        if serde_json::from_str::<serde::de::IgnoredAny>(text).is_err() {
            return "that is not JSON".to_owned();
        }
        // The value is shown beside this, and is most often one short line.
        let place = format!(" at line {} column {}", error.line(), error.column());
        clip(error.to_string().trim_end_matches(&place).as_bytes())
    })
}
