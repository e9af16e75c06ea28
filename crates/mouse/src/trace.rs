//! What is kept of a run, so that it can be checked and watched again.

use std::fmt::Write;

use derive_more::{Display, From, Into};
use serde::{Deserialize, Serialize};

use crate::contest::Scoresheet;
use crate::geometry::Pose;
use crate::misread::Misread;
use crate::run::{Ending, Motion, Rules};

/// The result of a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// Why it ended.
    pub ending: Ending,
    /// The moves up to the first arrival at a goal; `None` if the maze was not solved.
    pub moves: Option<f64>,
    /// The moves of the whole run.
    pub total_moves: f64,
    /// The actions of the whole run, bumps included.
    pub actions: u32,
    /// The motions that were blocked or cut short.
    #[serde(default)]
    pub bumps: u32,
    /// The mms score, on a wall maze.
    pub score: Option<f64>,
    /// The runs and the score of a contest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contest: Option<Box<Scoresheet>>,
}

impl Outcome {
    /// Whether the mouse arrived or, in a contest, finished a run that counts.
    pub fn is_solved(&self) -> bool {
        self.contest.as_ref().map_or(self.moves, |sheet| sheet.score).is_some()
    }
}

/// All that a [replay](Trace::replay) needs besides the maze.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    /// Where the mouse began.
    pub start: Pose,
    /// The settings of the run.
    pub rules: Rules,
    /// What the mouse did, bumps included.
    pub motions: Motions,
    /// The wrong readings that it was given, in order, up to [`Trace::MAX_MISREADS`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub misreads: Vec<Misread>,
    /// What an mms bot drew, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub drawings: Vec<Drawing>,
    /// If the bot drew too much to keep: the number of motions after which drawings were dropped.
    /// The last drawing is always kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub drawings_cut: Option<u32>,
}

impl Trace {
    /// The most wrong readings that are kept, so that a run fits a line of a record.
    pub const MAX_MISREADS: usize = 100_000;
}

/// The cells whose drawing a bot changed between two of its motions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drawing {
    /// How many motions came before it.
    pub after: u32,
    /// The changed cells. Each mark replaces everything that its cell showed.
    pub marks: Vec<Mark>,
}

/// All that is drawn on one cell, in the maze's own coordinates. Stored as an array of its fields.
#[derive(Clone, Debug, PartialEq, Eq, From, Into, Serialize, Deserialize)]
#[serde(from = "MarkFields", into = "MarkFields")]
pub struct Mark {
    /// The cell's column.
    pub x: u8,
    /// The cell's row, from the south.
    pub y: u8,
    /// The walls drawn around it: north 1, east 2, south 4, west 8.
    pub walls: u8,
    /// An mms colour letter.
    pub color: Option<char>,
    /// Up to ten printable ASCII characters.
    pub text: String,
}

type MarkFields = (u8, u8, u8, Option<char>, String);

/// A list of motions, kept and stored as letters: `F` a step, `L` and `R` quarter turns, `l` and
/// `r` eighth turns, `H5` an advance by five half-steps, and `Z` a reset.
#[derive(Clone, Debug, Default, Display, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Motions(String);

const LETTERS: [(char, Motion); 6] = [
    ('F', Motion::Advance(2)),
    ('L', Motion::Left),
    ('R', Motion::Right),
    ('l', Motion::HalfLeft),
    ('r', Motion::HalfRight),
    ('Z', Motion::Reset),
];

impl Motions {
    #[inline]
    pub(crate) fn push(&mut self, motion: Motion) {
        if let Some(&(letter, _)) = LETTERS.iter().find(|(_, known)| *known == motion) {
            self.0.push(letter);
        } else if let Motion::Advance(half_steps) = motion {
            write!(self.0, "H{half_steps}").expect("a string takes any text");
        }
    }

    /// Whether any motion is an odd number of half-steps or an eighth turn.
    pub fn has_half_steps(&self) -> bool {
        let is_half = |motion| match motion {
            Motion::Advance(half_steps) => half_steps % 2 == 1,
            _ => matches!(motion, Motion::HalfLeft | Motion::HalfRight),
        };
        // Most lists hold only `F`, `L` and `R`, which a quick scan shows without parsing.
        self.0.bytes().fold(false, |found, letter| found | !b"FLR".contains(&letter))
            && self.iter().any(is_half)
    }

    /// The motions, first to last.
    pub fn iter(&self) -> impl Iterator<Item = Motion> {
        let mut rest = self.0.as_str();
        std::iter::from_fn(move || take_motion(&mut rest))
    }
}

fn take_motion(text: &mut &str) -> Option<Motion> {
    let (motion, rest) = if let Some(number) = text.strip_prefix('H') {
        let (digits, rest) = number.split_at(number.bytes().take_while(u8::is_ascii_digit).count());
        (Motion::Advance(digits.parse().ok()?), rest)
    } else {
        LETTERS.iter().find_map(|&(letter, motion)| Some((motion, text.strip_prefix(letter)?)))?
    };
    *text = rest;
    Some(motion)
}

impl TryFrom<String> for Motions {
    type Error = String;

    fn try_from(letters: String) -> Result<Self, String> {
        let mut rest = letters.as_str();
        while take_motion(&mut rest).is_some() {}
        if !rest.is_empty() {
            let number = letters.len() - rest.len() + 1;
            return Err(format!("character {number} of the motions is not a motion"));
        }
        Ok(Self(letters))
    }
}
