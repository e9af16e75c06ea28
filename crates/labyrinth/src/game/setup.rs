//! The unchecked parts of a game, new or saved.

use serde::{Deserialize, Serialize};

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
    /// The players in the order of play, starting with the one to move.
    pub players: Vec<(Avatar, Progress)>,
    /// The extra goals, the next to be handed out first.
    pub goals: Vec<Coordinate>,
    /// How far play has got.
    pub round: Round,
}

impl Setup {
    /// Checks the parts that a public state does not hold, such as the goals.
    #[inline]
    pub(super) fn check(&self) -> Result<(), SetupError> {
        for (index, (_, progress)) in self.players.iter().enumerate() {
            SetupError::check(&self.board, progress.goal, || format!("plmt[{index}].goto"))?;
        }
        for (index, &goal) in self.goals.iter().enumerate() {
            SetupError::check(&self.board, goal, || format!("goals[{index}]"))?;
        }
        let Round { number, last, .. } = self.round;
        if !(1..=Round::LAST).contains(&last) {
            return Err(SetupError::NoSuchLastRound(last));
        }
        if (1..=last).contains(&number) {
            Ok(())
        } else {
            Err(SetupError::NoSuchRound { number, last })
        }
    }
}

/// What the referee knows of a player and the others do not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The tile on which the player must next end a move.
    pub goal: Coordinate,
    /// How many goals it has reached; getting home does not count. See [`Progress::treasures`].
    pub collected: u32,
    /// Whether its goal is the trip home.
    pub homeward: bool,
    /// Whether it has made the trip home, which ends the game.
    pub finished: bool,
    /// Whether it has had its turn in this round.
    pub played: bool,
    /// Whether that turn was a pass.
    pub passed: bool,
    /// Whether it is among the winners, once the game has an [ending](Round::ending).
    pub won: bool,
}

impl Progress {
    /// The progress of a player at the start of a game, with its first `goal`.
    pub fn towards(goal: Coordinate) -> Self {
        Self { goal, ..Self::default() }
    }

    /// The number of treasures that the player is ranked by. A player on its way home has at least
    /// one, even if a saved state does not give the count.
    #[inline]
    pub fn treasures(&self) -> u32 {
        self.collected.max((self.homeward || self.finished).into())
    }
}

/// How far play has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Round {
    /// From 1 to `last`.
    pub number: u32,
    /// Play stops after the round with this number, which is at most [`Round::LAST`].
    pub last: u32,
    /// Whether any player has made a move in this round.
    pub anyone_moved: bool,
    /// Why play stopped in this round, if it did. The winners are then fixed.
    pub ending: Option<Ending>,
}

impl Round {
    /// The start of a game.
    pub const FIRST: Self = Self { number: 1, last: Self::LAST, anyone_moved: false, ending: None };

    /// The last round under the standard rules.
    pub const LAST: u32 = 1000;
}

/// Why play stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    /// A homeward player got home.
    Finished,
    /// Every player that survived a round passed in it.
    NobodyMoved,
    /// Every player was ejected.
    NobodyLeft,
    /// The last round was played.
    RoundLimit,
}
