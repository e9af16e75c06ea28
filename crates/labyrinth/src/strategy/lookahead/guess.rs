//! Goals that a player may have, and their chances.

use crate::geometry::{Coordinate, Size};

/// The most goals that a search tries for one player: all the fixed tiles of the standard board.
const MAX_GOALS: usize = 9;

/// A search ignores a goal that is this many times less likely than the likeliest.
const NEGLIGIBLE: f32 = 20.0;

/// A goal that a player may have. The chances of one player's guesses add up to 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guess {
    pub(super) goal: Coordinate,
    pub(super) chance: f32,
}

impl Guess {
    pub(super) fn certain(goal: Coordinate) -> Self {
        Self { goal, chance: 1.0 }
    }
}

/// What the referee may hand out next: a fixed tile or, with chance `exhausted`, the trip home.
pub(super) fn next_goal(size: Size, home: Coordinate, exhausted: f32) -> Vec<Guess> {
    let fixed = size.coordinates().filter(|tile| tile.row % 2 == 1 && tile.column % 2 == 1);
    let mut guesses = normalised(fixed.map(Guess::certain).collect());
    guesses.iter_mut().for_each(|guess| guess.chance *= 1.0 - exhausted);
    add(&mut guesses, &[Guess::certain(home)], exhausted);
    guesses
}

/// Adds the chances of `more`, times `weight`, to `guesses`.
pub(super) fn add(guesses: &mut Vec<Guess>, more: &[Guess], weight: f32) {
    for &Guess { goal, chance } in more {
        match guesses.iter_mut().find(|guess| guess.goal == goal) {
            Some(guess) => guess.chance += chance * weight,
            None => guesses.push(Guess { goal, chance: chance * weight }),
        }
    }
}

/// The guesses that are still possible, with their chances scaled to add up to 1.
pub(super) fn normalised(mut guesses: Vec<Guess>) -> Vec<Guess> {
    guesses.retain(|guess| guess.chance > 0.0);
    let total: f32 = guesses.iter().map(|guess| guess.chance).sum();
    guesses.iter_mut().for_each(|guess| guess.chance /= total);
    guesses
}

/// The few of `guesses` that stand for them all in a search.
pub(super) fn likeliest(guesses: &[Guess]) -> Vec<Guess> {
    let best = guesses.iter().map(|guess| guess.chance).fold(0.0, f32::max);
    let mut likely = guesses.to_vec();
    likely.retain(|guess| guess.chance * NEGLIGIBLE >= best);
    likely.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    let stride = likely.len().div_ceil(MAX_GOALS).max(1);
    normalised(likely.into_iter().step_by(stride).collect())
}
