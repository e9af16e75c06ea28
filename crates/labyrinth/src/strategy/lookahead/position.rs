//! A game as the search imagines it.

use std::array;

use super::guess::Guess;
use crate::avatar::Avatar;
use crate::engine::Layout;
use crate::geometry::Coordinate;
use crate::state::State;
use crate::tile::Rotation;
use crate::turn::{Move, Slide};

/// The most players that a position holds, which is all that a server seats. In a larger game
/// the rest are taken to pass.
const SEATS: usize = 6;

/// On a board with a longer side than this, rivals are left out: they are seldom in the way,
/// and the effort is better spent on my own route.
const CROWDED_SIDE: u8 = 16;

/// The seat of the player who searches. Its rivals follow, in the order of play.
pub(super) const ME: usize = 0;

/// The avatars of `state` that a position holds, by seat.
pub(super) fn seated(state: &State) -> impl Iterator<Item = &Avatar> {
    let size = state.board().size();
    let crowded = size.rows().max(size.columns()) <= CROWDED_SIDE;
    state.avatars().take(if crowded { SEATS } else { 1 })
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
            players: goals.len(),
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
            *place = slide.carry(*place, self.layout.size());
        }
        next
    }

    /// The position after the mover makes a legal move.
    pub(super) fn moved(&self, Move { slide, rotation, to }: Move) -> Self {
        let mut next = self.inserted(slide, rotation);
        next.places[self.mover] = to;
        next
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
