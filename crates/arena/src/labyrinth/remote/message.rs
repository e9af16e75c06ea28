//! The JSON of names, calls and replies.

use std::fmt;
use std::str::FromStr;

use derive_more::Display;
use maze_labyrinth::{Call, Coordinate, Method, State};
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Error as _, Expected, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::bot::clip;

const DEBUG_ADVICE: &str = "; debug text belongs on standard error";

/// What a client may call itself: 1 to 20 of `a-z`, `A-Z` and `0-9`.
#[derive(Clone, Debug, Display, PartialEq, Eq)]
pub struct Name(String);

impl FromStr for Name {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if (1..=20).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            Ok(Self(text.to_owned()))
        } else {
            Err("a name is 1 to 20 of a-z, A-Z and 0-9")
        }
    }
}

/// A call as the referee sends it, which is one line of JSON.
pub struct Outgoing<'a>(pub Call<'a>);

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

/// A call as a player receives it.
pub(super) enum Incoming {
    Setup(Option<State>, Coordinate),
    TakeTurn(State),
    Win(bool),
}

impl Incoming {
    pub(super) fn as_call(&self) -> Call<'_> {
        match self {
            Self::Setup(state, goal) => Call::Setup { state: state.as_ref(), goal: *goal },
            Self::TakeTurn(state) => Call::TakeTurn(state),
            Self::Win(won) => Call::Win(*won),
        }
    }
}

impl<'de> Deserialize<'de> for Incoming {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(CallVisitor)
    }
}

/// Reads the arguments as their method requires, in one pass over the state.
struct CallVisitor;

impl<'de> Visitor<'de> for CallVisitor {
    type Value = Incoming;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a call, which is [method, [argument, ..]]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Incoming, A::Error> {
        let call = match array.next_element()? {
            Some(Method::Setup) => array
                .next_element()?
                .map(|(StateOrFalse(state), goal)| Incoming::Setup(state, goal)),
            Some(Method::TakeTurn) => {
                array.next_element()?.map(|(state,)| Incoming::TakeTurn(state))
            }
            Some(Method::Win) => array.next_element()?.map(|(won,)| Incoming::Win(won)),
            None => None,
        };
        call.ok_or_else(|| A::Error::custom(format_args!("expected {}", &self as &dyn Expected)))
    }
}

/// The first argument of `setup`.
struct StateOrFalse(Option<State>);

impl<'de> Deserialize<'de> for StateOrFalse {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(None))
    }
}

impl<'de> Visitor<'de> for StateOrFalse {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a state or false")
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Self, E> {
        if value { Err(E::invalid_value(Unexpected::Bool(value), &self)) } else { Ok(Self(None)) }
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self, A::Error> {
        State::deserialize(MapAccessDeserializer::new(map)).map(|state| Self(Some(state)))
    }
}

/// The reply to `setup` and to `win`.
pub(super) struct Void;

impl<'de> Deserialize<'de> for Void {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match String::deserialize(deserializer).as_deref() {
            Ok("void") => Ok(Self),
            _ => Err(D::Error::custom(r#"the reply must be "void", quotes included"#)),
        }
    }
}

/// The reply to `win`, with which a command may ask to be kept for another game.
#[derive(PartialEq)]
pub(super) enum WinReply {
    Void,
    Again,
}

impl<'de> Deserialize<'de> for WinReply {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match String::deserialize(deserializer).as_deref() {
            Ok("void") => Ok(Self::Void),
            Ok("again") => Ok(Self::Again),
            _ => Err(D::Error::custom(r#"the reply must be "void" or "again", quotes included"#)),
        }
    }
}

/// Says that receiving `bytes` broke `rule`.
pub(super) fn violation(bytes: &[u8], rule: impl fmt::Display) -> String {
    match bytes {
        [] => format!("received nothing: {rule}"),
        _ => format!("received `{}`: {rule}", clip(bytes)),
    }
}

/// Reads one framed value, or says in a line what is wrong with it.
pub(super) fn parse<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, String> {
    let text = str::from_utf8(bytes).map_err(|_| "that is not UTF-8")?;
    serde_json::from_str(text).map_err(|error| {
        if serde_json::from_str::<de::IgnoredAny>(text).is_err() {
            return format!("that is not JSON{DEBUG_ADVICE}");
        }
        // The position is dropped, since the value is quoted too and is usually one short line.
        let position = format!(" at line {} column {}", error.line(), error.column());
        let cause = clip(error.to_string().trim_end_matches(&position).as_bytes());
        // Every message has a string and none is an object, so other values are likely debug text.
        if text.contains('"') && !text.starts_with('{') { cause } else { cause + DEBUG_ADVICE }
    })
}
