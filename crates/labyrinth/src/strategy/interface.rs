//! What every strategy implements.

use crate::geometry::Coordinate;
use crate::state::State;
use crate::turn::Turn;

/// A way to choose turns. [`StrategyPlayer`](crate::StrategyPlayer) makes a player of one.
///
/// ```
/// use maze_labyrinth::{Coordinate, Deal, Size, State, Strategy, Turn};
///
/// /// Ends as near to the goal as it can.
/// struct Greedy;
///
/// impl Strategy for Greedy {
///     fn choose(&mut self, state: &State, goal: Coordinate) -> Turn {
///         let nearest = state.moves().min_by_key(|option| option.to.distance_squared(goal));
///         nearest.map_or(Turn::Pass, Turn::Move)
///     }
/// }
///
/// let game = Deal::new(Size::STANDARD, 2, 0)?.game(7);
/// let turn = Greedy.choose(game.state(), Coordinate::new(3, 3));
/// assert_eq!(game.state().check(turn), Ok(()));
/// # Ok::<(), maze_labyrinth::DealError>(())
/// ```
pub trait Strategy {
    /// Called with each new goal. `state` is given only at the start of a game. Only a strategy
    /// that keeps its own memory needs to implement this.
    fn on_goal(&mut self, _state: Option<&State>, _goal: Coordinate) {}

    /// The turn of the [active](State::active) player, who is heading for `goal`.
    fn choose(&mut self, state: &State, goal: Coordinate) -> Turn;
}
