//! What a player may know, and the rules of one turn.

use getset::{CopyGetters, Getters};
use smallvec::SmallVec;

use crate::avatar::Avatar;
use crate::board::Board;
use crate::engine::{Mover, with_grid, write_mask};
use crate::gems::Treasure;
use crate::geometry::{Coordinate, OffBoard};
use crate::tile::{Rotation, Tile};
use crate::turn::{IllegalTurn, Move, Slide, Turn};

/// A value for each player. Up to six are stored inline: they are written every turn, and on the
/// heap could share a cache line with another thread's game.
pub(crate) type BySeat<T> = SmallVec<[T; 6]>;

/// The public part of a game: all that a player is ever shown. It holds no goal and no seed.
///
/// ```
/// use maze_labyrinth::{Deal, IllegalTurn, Move, Size, Turn};
///
/// let mut state = Deal::new(Size::STANDARD, 2, 0)?.game(1).state().clone();
/// let first = state.moves().next().unwrap();
/// state.play(Turn::Move(first))?;
///
/// let undo = Move { slide: first.slide.reversed(), ..first };
/// assert_eq!(state.check(Turn::Move(undo)), Err(IllegalTurn::Undo(undo.slide)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Eq, CopyGetters, Getters)]
pub struct State {
    /// The tiles in play.
    #[getset(get = "pub")]
    board: Board,
    /// The tile to insert next.
    #[getset(get_copy = "pub")]
    spare: Tile,
    /// The last slide, which the next may not undo.
    #[getset(get_copy = "pub")]
    last: Option<Slide>,
    /// The avatars by seat. Play goes round them in a circle, from `active`.
    avatars: BySeat<Avatar>,
    active: usize,
}

/// Why the given parts do not make a valid game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    /// A coordinate is beyond the board.
    #[error("{field}: {cause}")]
    OffBoard {
        /// The coordinate's path in the JSON of the state.
        field: String,
        /// The coordinate and the board's size.
        cause: OffBoard,
    },
    /// There are more than [`State::MAX_PLAYERS`].
    #[error("plmt: a game has at most {max} players, not {0}", max = State::MAX_PLAYERS)]
    TooManyPlayers(usize),
    /// The round is not one that a game can reach.
    #[error("round: rounds count from 1 to {last}, so there is no round {number}")]
    NoSuchRound {
        /// The round that was given.
        number: u32,
        /// The game's last round.
        last: u32,
    },
    /// The limit on rounds is out of range.
    #[error("last_round: it must be from 1 to 1000, not {0}")]
    NoSuchLastRound(u32),
}

impl SetupError {
    /// Checks that `place` is on `board`. `field` gives its JSON path for the error.
    #[inline]
    pub(crate) fn check(
        board: &Board,
        place: Coordinate,
        field: impl FnOnce() -> String,
    ) -> Result<Coordinate, Self> {
        board.size().check(place).map_err(|cause| Self::OffBoard { field: field(), cause })
    }
}

impl State {
    /// The most players in a game: the number of fixed tiles on the largest board.
    pub const MAX_PLAYERS: usize = 1024;

    /// The state in which the first of `avatars` is to move.
    #[inline]
    pub fn new(
        board: Board,
        spare: Tile,
        avatars: impl IntoIterator<Item = Avatar>,
        last: Option<Slide>,
    ) -> Result<Self, SetupError> {
        let avatars = BySeat::from_iter(avatars);
        if avatars.len() > Self::MAX_PLAYERS {
            return Err(SetupError::TooManyPlayers(avatars.len()));
        }
        for (index, avatar) in avatars.iter().enumerate() {
            SetupError::check(&board, avatar.current, || format!("plmt[{index}].current"))?;
            SetupError::check(&board, avatar.home, || format!("plmt[{index}].home"))?;
        }
        Ok(Self { board, spare, last, avatars, active: 0 })
    }

    /// This state with the gems that every dealt game starts with.
    pub(crate) fn with_standard_gems(self) -> Self {
        let treasure = Treasure::standard(self.board.size().area());
        let spare = Tile { treasure, ..self.spare };
        Self { board: self.board.with_standard_treasures(), spare, ..self }
    }

    /// The avatar of the player who is shown this state, or is to move in it.
    #[inline]
    pub fn active(&self) -> Option<&Avatar> {
        self.avatars.get(self.active)
    }

    /// The [active](State::active) avatar, then the rest in the order of play.
    pub fn avatars(&self) -> impl Iterator<Item = &Avatar> + Clone {
        let (behind, ahead) = self.avatars.split_at(self.active);
        ahead.iter().chain(behind)
    }

    /// The slides that are legal now, in the order of [`Slide::all`].
    pub fn slides(&self) -> impl Iterator<Item = Slide> + use<> {
        let forbidden = self.last.map(Slide::reversed);
        Slide::all(self.board.size()).filter(move |&slide| Some(slide) != forbidden)
    }

    /// Each legal slide with each rotation of the spare.
    pub fn insertions(&self) -> impl Iterator<Item = (Slide, Rotation)> + use<> {
        self.slides().flat_map(|slide| Rotation::ALL.map(|rotation| (slide, rotation)))
    }

    /// Where the active avatar may walk after this slide, by row and then column. Nowhere, if
    /// the slide is illegal.
    pub fn destinations(&self, slide: Slide, rotation: Rotation) -> Vec<Coordinate> {
        let Ok(from) = self.check_slide(slide) else { return Vec::new() };
        let spare = self.spare.connector.turned(rotation);
        with_grid!(self.board.grid(), |grid| grid.walks(from, slide, spare).iter().collect())
    }

    /// Every legal move: by slide, then rotation, then destination.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.insertions().flat_map(|(slide, rotation)| {
            let destinations = self.destinations(slide, rotation).into_iter();
            destinations.map(move |to| Move { slide, rotation, to })
        })
    }

    /// Writes whether each possible move is legal, ordered by [slide](Slide::all), then rotation,
    /// then the destination's row and column.
    ///
    /// # Panics
    /// If `mask` is too short.
    pub fn write_move_mask(&self, mask: &mut [bool]) {
        match self.mover() {
            Some(mover) => write_mask(self.board.grid(), mover, mask),
            None => mask.fill(false),
        }
    }

    /// What the engine needs to know of the active player, if there is one.
    #[inline]
    pub(crate) fn mover(&self) -> Option<Mover> {
        let (size, forbidden) = (self.board.size(), self.last.map(Slide::reversed));
        Some(Mover { size, spare: self.spare.connector, forbidden, from: self.active()?.current })
    }

    /// Says which rule `turn` would break, if any.
    pub fn check(&self, turn: Turn) -> Result<(), IllegalTurn> {
        let Turn::Move(Move { slide, rotation, to }) = turn else { return Ok(()) };
        let size = self.board.size();
        let current = self.check_slide(slide)?;
        size.check(to).map_err(IllegalTurn::OffBoard)?;
        let spare = self.spare.connector.turned(rotation);
        if with_grid!(self.board.grid(), |grid| grid.walks(current, slide, spare).contains(to)) {
            return Ok(());
        }
        match slide.carry(current, size) {
            from if from == to => Err(IllegalTurn::StandsStill(to)),
            from => Err(IllegalTurn::Unreachable { from, to }),
        }
    }

    /// Where the active avatar stands, if it may make `slide`.
    #[inline]
    fn check_slide(&self, slide: Slide) -> Result<Coordinate, IllegalTurn> {
        slide.check(self.board.size())?;
        if self.last == Some(slide.reversed()) {
            return Err(IllegalTurn::Undo(slide));
        }
        self.active().map(|avatar| avatar.current).ok_or(IllegalTurn::NoPlayer)
    }

    /// Plays the active player's turn and makes the next player active. An illegal turn changes
    /// nothing.
    #[inline]
    pub fn play(&mut self, turn: Turn) -> Result<(), IllegalTurn> {
        self.check(turn)?;
        if let Turn::Move(legal) = turn {
            self.slide_unchecked(legal.slide, legal.rotation);
            self.avatars[self.active].current = legal.to;
        }
        self.activate(self.active + 1);
        Ok(())
    }

    /// Previews the state after a slide, before any walk. The slide may undo the last one.
    pub fn after_slide(&self, slide: Slide, rotation: Rotation) -> Result<Self, IllegalTurn> {
        slide.check(self.board.size())?;
        let mut after = self.clone();
        after.slide_unchecked(slide, rotation);
        Ok(after)
    }

    #[inline]
    fn slide_unchecked(&mut self, slide: Slide, rotation: Rotation) {
        let inserted = Tile { connector: self.spare.connector.turned(rotation), ..self.spare };
        self.spare = self.board.slide(slide, inserted);
        for avatar in &mut self.avatars {
            avatar.current = slide.carry(avatar.current, self.board.size());
        }
        self.last = Some(slide);
    }

    /// The avatars by seat, whoever is active.
    #[inline]
    pub(crate) fn seated(&self) -> &[Avatar] {
        &self.avatars
    }

    /// Makes the `index`-th of [`State::seated`] active; one past the last is the first.
    #[inline]
    pub(crate) fn activate(&mut self, index: usize) {
        self.active = if index < self.avatars.len() { index } else { 0 };
    }

    /// Takes the `index`-th of [`State::seated`] off the board, and makes the next one active.
    pub(crate) fn remove(&mut self, index: usize) {
        self.avatars.remove(index);
        self.activate(index);
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        (&self.board, self.spare, self.last) == (&other.board, other.spare, other.last)
            && self.avatars().eq(other.avatars())
    }
}
