//! The strategy itself: its memory of one game, and one search for each turn.

use std::sync::Arc;

use super::belief::Belief;
use super::effort::Effort;
use super::evaluator::{Costs, Evaluator};
use super::evidence::Evidence;
use super::guess::likeliest;
use super::network::Network;
use super::position::{Position, seated};
use super::rivals::Rivals;
use super::root::RootSearch;
use super::search::Search;
use crate::geometry::Coordinate;
use crate::state::State;
use crate::strategy::interface::Strategy;
use crate::turn::{Move, Turn};

/// Evaluates `$body` with the constant `$words` set to the words in a plane of `$state`'s board.
macro_rules! with_words {
    ($state:expr, |$words:ident| $body:expr) => {
        with_words!($state, |$words| $body, UpTo8 1, UpTo16 4, UpTo32 16, UpTo64 64)
    };
    ($state:expr, |$words:ident| $body:expr, $($grid:ident $count:literal),+) => {
        match $state.board().grid() {
            $($crate::engine::AnyGrid::$grid(_) => {
                const $words: usize = $count;
                $body
            })+
        }
    };
}
pub(super) use with_words;

/// No search goes further than this many turns past my move.
const MAX_TURNS: usize = 16;

/// The search depth for comparing turns. It is fixed, since the chance of winning is trained on it.
const COMPARED_TURNS: usize = 1;

/// The turn taken and the best turn, each with the costs to go that it leads to.
pub(super) struct Comparison {
    pub(super) taken: (Turn, Costs),
    pub(super) best: (Turn, Costs),
    /// What was learnt from the rivals' last moves.
    pub(super) evidence: Vec<Evidence>,
}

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
    network: Arc<Network>,
    belief: Option<Belief>,
    /// The moves made since the current goal was given.
    recent_moves: Vec<Move>,
}

impl Lookahead {
    /// A player who has seen nothing yet.
    pub fn new(effort: Effort) -> Self {
        Self::with_network(effort, Network::shipped())
    }

    /// As [`Lookahead::new`], with other weights than the shipped ones.
    pub fn with_network(effort: Effort, network: Arc<Network>) -> Self {
        Self { effort, network, belief: None, recent_moves: Vec::new() }
    }

    /// Compares the legal `turn`, or the best if none is given, with the best turn. It does not
    /// `exploit` a predictable rival, since the result should hold against any player.
    pub(super) fn compare(
        &mut self,
        state: &State,
        goal: Coordinate,
        turn: Option<Turn>,
    ) -> Comparison {
        let comparison =
            with_words!(state, |W| self.search::<W, _>(state, goal, false, |root, evidence| {
                let found = root.best(COMPARED_TURNS);
                let mut with_costs = |turn| (turn, root.costs(turn, COMPARED_TURNS));
                let best = with_costs(found);
                let taken = turn.filter(|&turn| turn != found).map_or(best, with_costs);
                let is_as_good = root.search.objective(&taken.1) <= root.search.objective(&best.1);
                Comparison { taken, best: if is_as_good { taken } else { best }, evidence }
            }));
        self.remember(state, comparison.taken.0);
        comparison
    }

    /// Learns from `state` and the `turn` that was taken in it, as a search would.
    pub(super) fn follow(&mut self, state: &State, goal: Coordinate, turn: Turn) {
        with_words!(state, |W| self.search::<W, _>(state, goal, false, |_, _| ()));
        self.remember(state, turn);
    }

    /// Updates the belief from `state`, builds the root search, and passes it to `decide`.
    fn search<const W: usize, R>(
        &mut self,
        state: &State,
        goal: Coordinate,
        exploit: bool,
        decide: impl FnOnce(&mut RootSearch<'_, W>, Vec<Evidence>) -> R,
    ) -> R {
        self.belief.take_if(|belief| !belief.fits(state));
        let belief = self.belief.get_or_insert_with(|| Belief::new(state));
        let mut evaluator =
            Evaluator::<W>::new(&self.network, state.board().size(), seated(state).count());
        let evidence = belief.observe(&mut evaluator, state);
        evaluator.generator.work = 0;

        let euclid_goals = belief.euclid_goals().filter(|_| exploit);
        let predictable = euclid_goals.is_some();
        let goals: Vec<_> =
            euclid_goals.unwrap_or(&belief.goals).iter().map(|all| likeliest(all)).collect();
        let fresh: Vec<_> = belief.fresh_goals().iter().map(|all| likeliest(all)).collect();
        let budget = self.effort.positions().into();
        let position = Position::new(state, &goals);
        let mut root = RootSearch {
            rivals: Rivals::new(&mut evaluator, &position),
            search: Search { evaluator, budget, predictable, fresh: &fresh },
            position,
            goal,
            recent_moves: &self.recent_moves,
            patient: predictable && state.active().is_some_and(|me| me.home != goal),
        };
        decide(&mut root, evidence)
    }

    fn remember(&mut self, state: &State, turn: Turn) {
        self.belief.iter_mut().for_each(|belief| belief.on_turn(state, turn));
        if let Turn::Move(action) = turn {
            self.recent_moves.push(action);
        }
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
        let best = with_words!(state, |W| self
            .search::<W, _>(state, goal, true, |root, _| root.best(MAX_TURNS)));
        self.remember(state, best);
        best
    }
}
