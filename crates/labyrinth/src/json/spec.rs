//! The JSON of test players.

use std::num::NonZeroU32;

use serde::de::SeqAccess;
use serde::{Deserialize, Deserializer};
use serde_untagged::UntaggedEnumVisitor;
use serde_untagged::de::{Error, Seq};

use super::strict;
use crate::fault::Method;
use crate::spec::{Misbehavior, PlayerSpec, ReferenceStrategy};
use crate::unknown_word::UnknownWord;

impl<'de> Deserialize<'de> for ReferenceStrategy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        strict::word(deserializer, r#""Riemann" or "Euclid""#)
    }
}

/// A method name, spelt either as in a player spec or as on the wire.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct SpecMethod(Method);

impl TryFrom<String> for SpecMethod {
    type Error = UnknownWord;

    fn try_from(word: String) -> Result<Self, UnknownWord> {
        match &*word.to_ascii_lowercase() {
            "setup" => Ok(Self(Method::Setup)),
            "taketurn" | "take-turn" => Ok(Self(Method::TakeTurn)),
            "win" => Ok(Self(Method::Win)),
            _ => Err(UnknownWord::new("method", &word, "setUp, takeTurn or win")),
        }
    }
}

struct Count(NonZeroU32);

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        strict::number(deserializer, "a count of calls, from 1", |count| {
            NonZeroU32::new(count.try_into().ok()?).map(Self)
        })
    }
}

const SPEC: &str = "[name, strategy], optionally with a method and a count";

impl<'de> Deserialize<'de> for PlayerSpec {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        UntaggedEnumVisitor::new().expecting(SPEC).seq(read_spec).deserialize(deserializer)
    }
}

fn read_spec(mut array: Seq<'_, '_>) -> Result<PlayerSpec, Error> {
    let name = strict::element(&mut array, 0, SPEC)?;
    let strategy = strict::element(&mut array, 1, SPEC)?;
    let mut misbehavior = None;
    if let Some(SpecMethod(method)) = array.next_element()? {
        let hangs_at = array.next_element()?.map(|Count(count)| count);
        misbehavior = Some(Misbehavior { method, hangs_at });
    }
    strict::end(array, SPEC)?;
    Ok(PlayerSpec { name, strategy, misbehavior })
}
