//! Dealing a new game from a seed.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::avatar::{Avatar, Color};
use crate::board::Board;
use crate::game::{Game, Progress, Round, Setup};
use crate::gems::Treasure;
use crate::geometry::{Coordinate, Size};
use crate::tile::{Connector, Tile};

/// The settings for dealing games. The same seed gives the same game on any machine.
///
/// Connectors are drawn evenly from the eleven. Homes are distinct fixed tiles, where the avatars
/// start. Goals are drawn evenly from the fixed tiles, except that a first goal is never its
/// player's home. Gems decide nothing, so every deal has the same ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deal {
    size: Size,
    players: usize,
    extra_goals: usize,
}

/// A game that cannot be dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DealError {
    /// There are not enough fixed tiles for every player to have a home, and a goal elsewhere.
    #[error(
        "a {size} board has {fixed} fixed tile(s), and a game of {players} needs {needed}: \
         use a larger board", fixed = size.fixed_tiles(), needed = players.max(&2)
    )]
    TooSmall {
        /// The board's size.
        size: Size,
        /// The number of players.
        players: usize,
    },
    /// There are more than [`Deal::MAX_EXTRA_GOALS`].
    #[error("a game has at most {max} extra goals, not {0}", max = Deal::MAX_EXTRA_GOALS)]
    TooManyGoals(usize),
}

impl Deal {
    /// The limit on extra goals. Six players could not reach this many before the last round.
    pub const MAX_EXTRA_GOALS: usize = 10_000;

    /// Games for `players` on a board of `size`, with `extra_goals` beyond everyone's first.
    pub fn new(size: Size, players: usize, extra_goals: usize) -> Result<Self, DealError> {
        if size.fixed_tiles() < players.max(2) {
            return Err(DealError::TooSmall { size, players });
        }
        if extra_goals > Self::MAX_EXTRA_GOALS {
            return Err(DealError::TooManyGoals(extra_goals));
        }
        Ok(Self { size, players, extra_goals })
    }

    /// The game of `seed`.
    pub fn game(&self, seed: u64) -> Game {
        self.game_without_gems(seed).with_standard_gems()
    }

    /// The game of `seed` with blank tiles: quicker, for players who never look at the gems.
    pub fn game_without_gems(&self, seed: u64) -> Game {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let board = Board::random(self.size, rng);
        let connector = Connector::ALL[rng.random_range(0..11_u32) as usize];
        let mut players: Vec<(Avatar, Progress)> = Vec::with_capacity(self.players);
        for seat in 0..self.players {
            let home = self.fixed_tile(rng, |tile| players.iter().all(|(a, _)| a.home != tile));
            let goal = self.fixed_tile(rng, |tile| tile != home);
            let avatar = Avatar { current: home, home, color: Color::of_seat(seat) };
            players.push((avatar, Progress::towards(goal)));
        }
        let setup = Setup {
            board,
            spare: Tile { connector, treasure: Treasure::default() },
            last: None,
            players,
            goals: (0..self.extra_goals).map(|_| self.fixed_tile(rng, |_| true)).collect(),
            round: Round::FIRST,
        };
        Game::new(setup).expect("a deal keeps to the board")
    }

    /// Draws uniformly from the fixed tiles that are `allowed`.
    #[inline]
    fn fixed_tile(
        &self,
        rng: &mut Xoshiro256PlusPlus,
        allowed: impl Fn(Coordinate) -> bool,
    ) -> Coordinate {
        let mut odd_below = |end: u8| 2 * rng.random_range(0..end / 2) + 1;
        loop {
            let tile = Coordinate::new(odd_below(self.size.rows()), odd_below(self.size.columns()));
            if allowed(tile) {
                return tile;
            }
        }
    }
}
