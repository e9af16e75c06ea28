//! The strongest house strategy: it works out its rivals' goals, and searches for the move that
//! gains most on them.
//!
//! The only arithmetic on floats here is `+ - * /` and `sqrt`, which IEEE 754 defines to the
//! bit, and every sort is stable. A game therefore repeats exactly on any processor.

mod belief;
mod effort;
mod evaluator;
mod forecast;
mod guess;
mod position;
mod root;
mod search;

use belief::{Belief, homes};
pub use effort::Effort;
use evaluator::Evaluator;
use guess::likeliest;
use position::Position;
use root::RootSearch;
use search::Search;

use super::interface::Strategy;
use crate::engine::{AnyGrid, MoveGenerator};
use crate::geometry::Coordinate;
use crate::state::State;
use crate::turn::{Move, Turn};

/// Searches some turns ahead, guesses the others' goals from their moves, and blocks them.
///
/// It plays best when it is asked for every turn of one seat, but a single state will do:
///
/// ```
/// use maze_labyrinth::{Coordinate, Deal, Effort, Lookahead, Size, Strategy};
///
/// let game = Deal::new(Size::STANDARD, 2, 0)?.game(7);
/// let hint = Lookahead::new(Effort::DEFAULT).choose(game.state(), Coordinate::new(3, 3));
/// assert_eq!(game.state().check(hint), Ok(()));
/// # Ok::<(), maze_labyrinth::DealError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Lookahead {
    effort: Effort,
    belief: Option<Belief>,
    /// Its moves since it was told its goal.
    recent_moves: Vec<Move>,
}

impl Lookahead {
    /// A player who has seen nothing yet.
    pub fn new(effort: Effort) -> Self {
        Self { effort, belief: None, recent_moves: Vec::new() }
    }

    fn decide<const W: usize>(&mut self, state: &State, goal: Coordinate) -> Turn {
        self.belief.take_if(|belief| !belief.fits(state));
        let belief = self.belief.get_or_insert_with(|| Belief::new(state));
        belief.observe::<W>(state);

        let size = state.board().size();
        let goals: Vec<_> = belief.goals.iter().map(|all| likeliest(all)).collect();
        let fresh: Vec<_> = belief.fresh_goals().iter().map(|all| likeliest(all)).collect();
        let mut search = Search::<W> {
            generator: MoveGenerator::new(size),
            budget: self.effort.positions().into(),
            evaluator: Evaluator::new(
                size,
                homes(state).collect(),
                belief.finishing(),
                belief.opponents,
            ),
            opponents: belief.opponents,
            fresh: &fresh,
        };
        let root = RootSearch {
            state,
            goal,
            recent_moves: &self.recent_moves,
            patient: belief.rivals_are_predictable(),
        };
        let best = root.best_move(&mut search, &Position::new(state, &goals));

        self.recent_moves.extend(best.filter(|action| action.to != goal));
        let turn = best.map_or(Turn::Pass, Turn::Move);
        belief.note_turn(state, turn);
        turn
    }
}

impl Strategy for Lookahead {
    fn on_goal(&mut self, state: Option<&State>, goal: Coordinate) {
        self.recent_moves.clear();
        match (state, &mut self.belief) {
            (Some(state), belief) => *belief = Some(Belief::new(state)),
            (None, Some(belief)) => belief.on_goal(goal),
            (None, None) => {}
        }
    }

    fn choose(&mut self, state: &State, goal: Coordinate) -> Turn {
        if state.active().is_none() || state.board().size().check(goal).is_err() {
            return Turn::Pass;
        }
        match state.board().grid() {
            AnyGrid::UpTo8(_) => self.decide::<1>(state, goal),
            AnyGrid::UpTo16(_) => self.decide::<4>(state, goal),
            AnyGrid::UpTo32(_) => self.decide::<16>(state, goal),
            AnyGrid::UpTo64(_) => self.decide::<64>(state, goal),
        }
    }
}
