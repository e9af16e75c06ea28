//! Goals that a player may have, and their chances.

use crate::geometry::{Coordinate, Size};

/// The most goals that a search tries for one player: all the fixed tiles of the standard board.
const MAX_GOALS: usize = 9;

/// A search ignores a goal that is this many times less likely than the likeliest.
const NEGLIGIBLE: f32 = 25.0;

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
    let odd = |end| (1..end).step_by(2);
    let fixed = odd(size.rows())
        .flat_map(|row| odd(size.columns()).map(move |column| Coordinate { row, column }));
    let chance = (1.0 - exhausted) / size.fixed_tiles() as f32;
    let guesses = fixed.map(|goal| Guess { goal, chance });
    normalised(guesses.chain([Guess { goal: home, chance: exhausted }]).collect())
}

/// `guesses`, with their chances times `weight`.
pub(super) fn weighted(guesses: &[Guess], weight: f32) -> impl Iterator<Item = Guess> {
    guesses.iter().map(move |&guess| Guess { chance: guess.chance * weight, ..guess })
}

/// One guess for each goal that is still possible, with the chances scaled to add up to 1.
pub(super) fn normalised(mut guesses: Vec<Guess>) -> Vec<Guess> {
    let sum = |guesses: &[Guess]| guesses.iter().map(|guess| guess.chance).sum::<f32>();
    guesses.retain(|guess| guess.chance > 0.0);
    guesses.sort_by_key(|guess| guess.goal);
    let total = sum(&guesses);
    let by_goal = guesses.chunk_by(|a, b| a.goal == b.goal);
    by_goal.map(|same| Guess { chance: sum(same) / total, ..same[0] }).collect()
}

/// The guesses that are no more than `ratio` times less likely than the likeliest.
pub(super) fn without_negligible(guesses: &[Guess], ratio: f32) -> Vec<Guess> {
    let best = guesses.iter().map(|guess| guess.chance).fold(0.0, f32::max);
    normalised(guesses.iter().filter(|guess| guess.chance * ratio >= best).copied().collect())
}

/// At most [`MAX_GOALS`] guesses that represent `guesses` in a search. A longer list is sampled at
/// even steps of cumulative probability.
pub(super) fn likeliest(guesses: &[Guess]) -> Vec<Guess> {
    let mut likely = without_negligible(guesses, NEGLIGIBLE);
    if likely.len() > MAX_GOALS {
        let mut quota = 0.5;
        for guess in &mut likely {
            quota += guess.chance * MAX_GOALS as f32;
            guess.chance = quota.floor();
            quota -= guess.chance;
        }
    }
    normalised(likely)
}
