//! The choice among my moves: ever fewer of them are searched ever deeper.

use std::collections::HashMap;

use super::position::{ME, Position};
use super::search::{Horizon, Search};
use crate::geometry::Coordinate;
use crate::state::State;
use crate::turn::{Move, Slide};

/// How many of the tiles nearest to my goal are tried after each insertion.
const DESTINATIONS: usize = 4;

/// No search goes deeper than this many rounds.
const ROUNDS: usize = 6;

/// The share of what is left of the budget that each depth may spend.
const BUDGET_SHARE: f32 = 0.45;

/// How many moves each depth tries even if they cost more than its share.
const MIN_CANDIDATES: usize = 3;

/// The weight of a move's value at the depth before, which evens out the luck of a horizon.
const PREVIOUS_DEPTH_WEIGHT: f32 = 0.25;

/// The penalty of a move for each better one with the same insertion, so that the search
/// does not spend itself on near copies.
const SAME_INSERTION_PENALTY: f32 = 0.04;

/// The penalty of a move for each time since my last goal that I have used its insertion, or
/// stood on its tile. It ends a stand-off, and gets me out of a dead end near my goal.
const REPETITION_PENALTY: f32 = 0.01;

/// One decision.
pub(super) struct RootSearch<'a> {
    pub(super) state: &'a State,
    pub(super) goal: Coordinate,
    /// My moves since my last goal.
    pub(super) recent_moves: &'a [Move],
    /// Whether a goal within reach may wait for the sake of blocking.
    pub(super) patient: bool,
}

struct Candidate {
    action: Move,
    value: f32,
}

impl RootSearch<'_> {
    /// My best move in `position`, which stands for the state; none if I have to pass.
    pub(super) fn best_move<const W: usize>(
        &self,
        search: &mut Search<'_, W>,
        position: &Position<'_, W>,
    ) -> Option<Move> {
        let insertions = search.generator.insertions(&position.layout, position.places[ME]);
        let mut candidates = self.candidates(insertions.iter().map(|each| each.slide).collect());
        for turns in depths(position.players) {
            if candidates.len() < 2 {
                break;
            }
            let spent = search.generator.work();
            let allowance =
                spent + (search.budget.saturating_sub(spent) as f32 * BUDGET_SHARE) as u64;
            let mut tried = Vec::new();
            for candidate in &candidates {
                if tried.len() >= MIN_CANDIDATES && search.generator.work() > allowance {
                    break;
                }
                let horizon = Horizon::new(turns);
                match search.my_move(position, candidate.action, self.goal, horizon) {
                    Some(value) => tried.push(self.revalued(candidate, value)),
                    None => break,
                }
            }
            if tried.is_empty() {
                break;
            }
            candidates = ranked(tried);
        }
        candidates.first().map(|best| best.action)
    }

    /// The moves of `slides` that are worth a look, those that end nearest to my goal first.
    /// They come from the rules themselves, so whichever wins is legal.
    fn candidates(&self, mut slides: Vec<Slide>) -> Vec<Candidate> {
        let Self { state, goal, .. } = *self;
        slides.dedup();
        let mut moves = Vec::new();
        for slide in slides {
            for &rotation in state.spare().connector.rotations() {
                let mut tiles = state.destinations(slide, rotation);
                if tiles.contains(&goal) {
                    tiles = vec![goal];
                }
                tiles.sort_by_key(|tile| tile.distance_squared(goal));
                let nearest = tiles.into_iter().take(DESTINATIONS);
                moves.extend(nearest.map(|to| Move { slide, rotation, to }));
            }
        }
        let homeward = state.active().is_some_and(|me| me.home == goal);
        if (homeward || !self.patient) && moves.iter().any(|action| action.to == goal) {
            moves.retain(|action| action.to == goal);
        }
        moves.sort_by_cached_key(|&action| action.to.distance_squared(goal) + self.repeats(action));
        ranked(moves.into_iter().map(|action| Candidate { action, value: 0.0 }).collect())
    }

    fn revalued(&self, candidate: &Candidate, value: f32) -> Candidate {
        let action = candidate.action;
        let penalty = REPETITION_PENALTY * self.repeats(action) as f32;
        Candidate { action, value: value + PREVIOUS_DEPTH_WEIGHT * candidate.value - penalty }
    }

    /// How often the recent_moves has the tile of `action`, and how often its insertion.
    fn repeats(&self, action: Move) -> u32 {
        let likeness = |old: &Move| {
            let same_insertion = (old.slide, old.rotation) == (action.slide, action.rotation);
            u32::from(old.to == action.to) + u32::from(same_insertion)
        };
        self.recent_moves.iter().map(likeness).sum()
    }
}

/// How many turns to look past my move. A line ends just after a move of mine, or just before.
fn depths(players: usize) -> impl Iterator<Item = usize> {
    (0..ROUNDS * players).filter(move |turns| [0, players - 1].contains(&(turns % players)))
}

/// The most promising first; equals keep their order.
fn ranked(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    candidates.sort_by(|a, b| b.value.total_cmp(&a.value));
    let mut penalties = HashMap::new();
    let mut standings = Vec::with_capacity(candidates.len());
    for candidate in candidates {
        let Move { slide, rotation, .. } = candidate.action;
        let penalty = penalties.entry((slide, rotation)).or_insert(0.0);
        standings.push((candidate.value - *penalty, candidate));
        *penalty += SAME_INSERTION_PENALTY;
    }
    standings.sort_by(|a, b| b.0.total_cmp(&a.0));
    standings.into_iter().map(|(_, candidate)| candidate).collect()
}
