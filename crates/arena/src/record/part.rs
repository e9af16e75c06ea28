//! The part of a batch that is played, and that a record holds.

use std::str::FromStr;

use derive_more::Display;
use serde::{Deserialize, Serialize};

/// Which of a batch's games or runs to play.
#[derive(
    Clone, Copy, Debug, Default, Display, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(try_from = "String", into = "String")]
pub enum Part {
    /// All of them.
    #[default]
    #[display("whole")]
    Whole,
    /// One slice.
    #[display("shard {_0}")]
    Shard(Shard),
    /// The one with this index, counted from 0.
    #[display("only {_0}")]
    Only(u64),
}

/// One of several equal slices of a batch, written `2/5`.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
#[display("{number}/{of}")]
pub struct Shard {
    number: u32,
    of: u32,
}

impl Shard {
    /// Slice `number` of `of`, counted from 1; `None` if there is no such slice.
    pub fn new(number: u32, of: u32) -> Option<Self> {
        (1..=of).contains(&number).then_some(Self { number, of })
    }

    /// Which slice this is, from 1.
    pub fn number(self) -> u32 {
        self.number
    }

    /// How many slices there are.
    pub fn of(self) -> u32 {
        self.of
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parsed = text
            .split_once('/')
            .and_then(|(number, of)| Self::new(number.parse().ok()?, of.parse().ok()?));
        parsed.ok_or_else(|| "write a shard as I/N with I from 1 to N, such as 2/5".to_owned())
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Part> for String {
    fn from(part: Part) -> Self {
        part.to_string()
    }
}

impl TryFrom<String> for Part {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let part = match text.split_once(' ') {
            Some(("shard", shard)) => shard.parse().ok().map(Self::Shard),
            Some(("only", index)) => index.parse().ok().map(Self::Only),
            _ => (text == "whole").then_some(Self::Whole),
        };
        part.ok_or_else(|| format!("the part {text:?} is not whole, shard I/N or only I"))
    }
}
