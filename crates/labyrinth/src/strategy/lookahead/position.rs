//! A game as the search sees it.

use std::array;

use super::guess::Guess;
use crate::avatar::Avatar;
use crate::engine::Layout;
use crate::geometry::Coordinate;
use crate::state::State;
use crate::tile::Rotation;
use crate::turn::{Move, Slide, Turn};

/// The most players that a position holds, which is also the most that a server seats. In a larger
/// game the rest are assumed to pass.
pub(super) const SEATS: usize = 6;

/// The seat of the player who searches. Its rivals follow, in the order of play.
pub(super) const ME: usize = 0;

/// The avatars of `state` that a position holds, by seat.
pub(super) fn seated(state: &State) -> impl Iterator<Item = &Avatar> {
    state.avatars().take(SEATS)
}

/// The tiles, the avatars, and what is known of their goals.
#[derive(Clone, Copy)]
pub(super) struct Position<'a, const W: usize> {
    pub(super) layout: Layout<W>,
    pub(super) places: [Coordinate; SEATS],
    pub(super) goals: [&'a [Guess]; SEATS],
    pub(super) players: usize,
    pub(super) mover: usize,
}

impl<'a, const W: usize> Position<'a, W> {
    /// `state` as its active player sees it, with `goals` by seat.
    pub(super) fn new(state: &State, goals: &'a [Vec<Guess>]) -> Self {
        let board = state.board();
        let connector = |place| board.tile(place).connector;
        let mut places = seated(state).map(|avatar| avatar.current);
        Self {
            layout: Layout::new(board.size(), connector, state.spare().connector, state.last()),
            places: array::from_fn(|_| places.next().unwrap_or_default()),
            goals: array::from_fn(|seat| goals.get(seat).map_or(&[][..], Vec::as_slice)),
            players: seated(state).count(),
            mover: ME,
        }
    }

    /// The position after the mover passes.
    pub(super) fn passed(&self) -> Self {
        Self { mover: if self.mover + 1 < self.players { self.mover + 1 } else { ME }, ..*self }
    }

    /// The position after the mover inserts the spare, wherever it then walks.
    pub(super) fn inserted(&self, slide: Slide, rotation: Rotation) -> Self {
        let mut next = self.passed();
        next.layout.insert(slide, rotation);
        for place in &mut next.places[..self.players] {
            *place = slide.carry(*place, self.layout.size);
        }
        next
    }

    /// The position after the mover makes a legal move.
    pub(super) fn moved(&self, Move { slide, rotation, to }: Move) -> Self {
        let mut next = self.inserted(slide, rotation);
        next.places[self.mover] = to;
        next
    }

    /// The position after the mover takes a legal turn.
    pub(super) fn after(&self, turn: Turn) -> Self {
        match turn {
            Turn::Pass => self.passed(),
            Turn::Move(action) => self.moved(action),
        }
    }

    /// This position without my rivals.
    pub(super) fn alone(&self) -> Self {
        Self { players: 1, mover: ME, ..*self }
    }

    /// This position with other `goals` for `seat`.
    pub(super) fn with_goals(mut self, seat: usize, goals: &'a [Guess]) -> Self {
        self.goals[seat] = goals;
        self
    }

    /// Whether the players would see no difference between this position and `other`.
    pub(super) fn same_public_state(&self, other: &Position<'_, W>) -> bool {
        self.layout == other.layout && self.places == other.places
    }
}
