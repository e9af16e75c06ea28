//! The unchecked parts of a game, new or saved.

use std::cmp::Reverse;

use crate::avatar::Avatar;
use crate::board::Board;
use crate::geometry::Coordinate;
use crate::state::SetupError;
use crate::tile::Tile;
use crate::turn::Slide;

/// The parts of a game, not yet checked against each other: see [`Game::new`](crate::Game::new).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The tiles in play.
    pub board: Board,
    /// The tile to insert next.
    pub spare: Tile,
    /// The last slide, which the first player may not undo.
    pub last: Option<Slide>,
    /// In the order of play, starting with the one to move.
    pub players: Vec<(Avatar, Progress)>,
    /// The extra goals, the next to be handed out first.
    pub goals: Vec<Coordinate>,
    /// How far play has got.
    pub round: Round,
}

impl Setup {
    /// Checks what a public state does not hold.
    #[inline]
    pub(super) fn check(&self) -> Result<(), SetupError> {
        for (index, (_, progress)) in self.players.iter().enumerate() {
            SetupError::check(&self.board, progress.goal, || format!("plmt[{index}].goto"))?;
        }
        for (index, &goal) in self.goals.iter().enumerate() {
            SetupError::check(&self.board, goal, || format!("goals[{index}]"))?;
        }
        match self.round.number {
            1..=Round::LAST => Ok(()),
            number => Err(SetupError::NoSuchRound(number)),
        }
    }
}

/// What the referee knows of a player and the others do not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// Where it must end a move next.
    pub goal: Coordinate,
    /// How many goals it has reached; getting home does not count.
    pub collected: u32,
    /// Whether its goal is the trip home.
    pub homeward: bool,
    /// Whether it has made the trip home, which ends the game.
    pub finished: bool,
    /// Whether it has had its turn in this round.
    pub played: bool,
}

impl Progress {
    /// A player at the start of a game.
    pub fn towards(goal: Coordinate) -> Self {
        Self { goal, ..Self::default() }
    }

    /// The players whose rank is greatest win.
    #[inline]
    pub(super) fn rank(&self, avatar: &Avatar) -> (u32, bool, Reverse<u32>) {
        (self.collected, self.finished, Reverse(avatar.current.distance_squared(self.goal)))
    }
}

/// A round in progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Round {
    /// From 1 to [`Round::LAST`].
    pub number: u32,
    /// Whether anyone has made a move in it.
    pub anyone_moved: bool,
}

impl Round {
    /// The start of a game.
    pub const FIRST: Self = Self { number: 1, anyone_moved: false };

    /// Play stops after the round with this number.
    pub const LAST: u32 = 1000;
}
