//! Seeded mazes that can be solved from every start.
//!
//! What a seed gives should not change: people compare figures on it. A better generator is a new
//! style.

mod blocks;
mod contest;
mod walls;

use std::fmt;
use std::str::FromStr;

use derive_more::Display;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{Rng, SeedableRng};

use crate::map::Kind;
use crate::maze::Maze;
use crate::unknown_name::{self, UnknownName};

/// A family of generated mazes.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
#[display("{}", self.name())]
pub enum Style {
    /// Blocks strewn at random.
    Scattered,
    /// Blocks: long passages one square wide, with dead ends.
    Corridors,
    /// Blocks: passages with no dead ends, and many ways round.
    Loops,
    /// Blocks: open rooms joined by doors.
    Rooms,
    /// Blocks: ragged, branching tunnels.
    Caves,
    /// Walls: exactly one way to the goal.
    Perfect,
    /// Walls: hardly any dead ends, and many ways round.
    Braided,
    /// Walls: straights, staircases and several routes, as in a micromouse contest.
    Contest,
}

impl Style {
    /// Every style, those of blocks first.
    pub const ALL: [Self; 8] = [
        Self::Scattered,
        Self::Corridors,
        Self::Loops,
        Self::Rooms,
        Self::Caves,
        Self::Perfect,
        Self::Braided,
        Self::Contest,
    ];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        ["scattered", "corridors", "loops", "rooms", "caves", "perfect", "braided", "contest"]
            [self as usize]
    }

    /// What its mazes are like, in a line.
    pub fn description(self) -> &'static str {
        match self {
            Self::Scattered => "blocks, strewn at random",
            Self::Corridors => "blocks, in long passages with dead ends",
            Self::Loops => "blocks, in passages with many ways round",
            Self::Rooms => "blocks, around open rooms with doors",
            Self::Caves => "blocks, in ragged tunnels",
            Self::Perfect => "walls, with one way to the goal",
            Self::Braided => "walls, with hardly any dead ends",
            Self::Contest => "walls, as in a micromouse contest",
        }
    }

    /// Blocks or walls.
    pub fn kind(self) -> Kind {
        match self {
            Self::Perfect | Self::Braided | Self::Contest => Kind::Walls,
            _ => Kind::Blocks,
        }
    }

    /// The styles on which bots are judged, in a standard suite or a league.
    pub fn standard(kind: Kind) -> &'static [Self] {
        match kind {
            Kind::Blocks => &Self::ALL[..5],
            Kind::Walls => &[Self::Contest],
        }
    }

    /// The usual side length, in cells, of mazes in this style.
    pub fn usual_side(self) -> u8 {
        match self.kind() {
            Kind::Blocks => Maze::MAX_BLOCK_SIDE,
            Kind::Walls => 16,
        }
    }

    /// Maze number `index` of `seed`, with `side` cells on a side. It depends on nothing else.
    pub fn generate(self, side: u8, seed: u64, index: u64) -> Result<Maze, SizeError> {
        if side < self.smallest_side() || !Maze::allows_side(self.kind(), side.into()) {
            return Err(SizeError(self));
        }
        let stream = Random::seed_from_u64(seed).next_u64();
        let random = &mut Random::seed_from_u64(stream.wrapping_add(index));
        Ok(match self {
            Self::Scattered => blocks::scattered(side, random),
            Self::Corridors => blocks::corridors(side, random),
            Self::Loops => blocks::loops(side, random),
            Self::Rooms => blocks::rooms(side, random),
            Self::Caves => blocks::caves(side, random),
            Self::Perfect => walls::perfect(side, random),
            Self::Braided => walls::braided(side, random),
            Self::Contest => contest::contest(side, random),
        })
    }

    fn smallest_side(self) -> u8 {
        // A contest's centre needs a ring of cells around it that the border does not touch.
        if self == Self::Contest { 5 } else { 2 }
    }
}

impl FromStr for Style {
    type Err = UnknownName;

    /// Reads a name in any letter case.
    fn from_str(name: &str) -> Result<Self, UnknownName> {
        unknown_name::find(&Self::ALL, "kind of maze", name)
    }
}

/// The error for a side length that a style does not support.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub struct SizeError(Style);

impl fmt::Display for SizeError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (sort, most) = match self.0.kind() {
            Kind::Blocks => ("an even", Maze::MAX_BLOCK_SIDE),
            Kind::Walls => ("a", Maze::MAX_WALL_SIDE),
        };
        write!(f, "for {}, choose {sort} size from {} to {most}", self.0, self.0.smallest_side())
    }
}

/// The standard mazes of one kind, with their names: 40 block mazes of 22 by 22, which have 640
/// starts, or 120 wall mazes of 16 by 16. They are the first mazes of seed 0 in each of
/// [`Style::standard`].
pub fn standard_suite(kind: Kind) -> Vec<(String, Maze)> {
    let each = if kind == Kind::Blocks { 8 } else { 120 };
    let named = |style: Style, index| {
        let maze = style.generate(style.usual_side(), 0, index).expect("the usual side is allowed");
        (format!("{style}-{index:03}"), maze)
    };
    Style::standard(kind)
        .iter()
        .flat_map(|&style| (0..each).map(move |index| named(style, index)))
        .collect()
}
