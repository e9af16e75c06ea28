//! The JSON of test players.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::strict;
use crate::fault::Method;
use crate::spec::{Misbehavior, PlayerSpec, ReferenceStrategy};
use crate::unknown_word::UnknownWord;

impl<'de> Deserialize<'de> for ReferenceStrategy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        strict::word(deserializer, r#""Riemann" or "Euclid""#)
    }
}

/// A method as a spec spells it, or as the wire does.
struct SpecMethod(Method);

impl FromStr for SpecMethod {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        match &*word.to_ascii_lowercase() {
            "setup" => Ok(Self(Method::Setup)),
            "taketurn" | "take-turn" => Ok(Self(Method::TakeTurn)),
            "win" => Ok(Self(Method::Win)),
            _ => Err(UnknownWord::new("method", word, "setUp, takeTurn or win")),
        }
    }
}

impl<'de> Deserialize<'de> for SpecMethod {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        strict::word(deserializer, r#""setUp", "takeTurn" or "win""#)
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

impl<'de> Deserialize<'de> for PlayerSpec {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(SpecVisitor)
    }
}

struct SpecVisitor;

impl<'de> Visitor<'de> for SpecVisitor {
    type Value = PlayerSpec;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("[name, strategy], optionally with a method and a count")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<PlayerSpec, A::Error> {
        let name = strict::element(&mut array, 0, &self)?;
        let strategy = strict::element(&mut array, 1, &self)?;
        let misbehavior = match array.next_element()? {
            None => None,
            Some(SpecMethod(method)) => Some(match array.next_element()? {
                None => Misbehavior::Panics(method),
                Some(Count(count)) => Misbehavior::Hangs(method, count),
            }),
        };
        strict::end(array, &self)?;
        Ok(PlayerSpec { name, strategy, misbehavior })
    }
}
