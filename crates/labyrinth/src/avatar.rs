//! A player's piece, which is all that the other players may know about that player.

use std::str::FromStr;

use derive_more::Display;
use serde::Serialize;

use crate::geometry::Coordinate;
use crate::unknown_word::UnknownWord;

/// A player's piece on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Avatar {
    /// Where it stands.
    pub current: Coordinate,
    /// The tile that it must return to at the end.
    pub home: Coordinate,
    /// Its colour, which another avatar may share.
    pub color: Color,
}

/// One of nine colour names, or six hex digits kept as they were spelt.
#[derive(Clone, Copy, derive_more::Debug, Display, PartialEq, Eq, Hash)]
#[debug("{self}")]
#[display("{}", self.as_str())]
pub struct Color(
    /// ASCII, padded with spaces.
    [u8; 6],
);

const NAMED: [Color; 9] = [
    Color(*b"red   "),
    Color(*b"blue  "),
    Color(*b"green "),
    Color(*b"yellow"),
    Color(*b"purple"),
    Color(*b"orange"),
    Color(*b"pink  "),
    Color(*b"white "),
    Color(*b"black "),
];

impl Color {
    /// The colour that a deal gives `seat`; no two seats share one.
    #[inline]
    pub fn of_seat(seat: usize) -> Self {
        NAMED.get(seat).copied().unwrap_or_else(|| {
            // An odd multiplier permutes the 24-bit colours, and scatters neighbouring seats.
            let rgb = seat.wrapping_mul(0x9E_3779);
            Self(std::array::from_fn(|digit| b"0123456789ABCDEF"[rgb >> (20 - 4 * digit) & 15]))
        })
    }

    /// The spelling in JSON.
    pub fn as_str(&self) -> &str {
        str::from_utf8(self.0.trim_ascii_end()).expect("a colour is ASCII")
    }
}

impl FromStr for Color {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        const CHOICES: &str =
            "six hex digits, or purple, orange, pink, red, blue, green, yellow, white or black";
        match <[u8; 6]>::try_from(word.as_bytes()) {
            Ok(digits) if digits.iter().all(u8::is_ascii_hexdigit) => Ok(Self(digits)),
            _ => (NAMED.into_iter().find(|color| color.as_str().eq_ignore_ascii_case(word)))
                .ok_or_else(|| UnknownWord::new("colour", word, CHOICES)),
        }
    }
}
