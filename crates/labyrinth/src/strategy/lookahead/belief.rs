//! What the moves of the other players give away about their goals.

use super::forecast::{Forecast, OpponentModel};
use super::guess::{Guess, add, next_goal, normalised};
use super::position::{ME, Position, seated};
use crate::engine::{MoveGenerator, Preference};
use crate::geometry::{Coordinate, Size};
use crate::state::State;
use crate::turn::Turn;

/// The chance that a game has no extra goals, so that the second goal is the trip home.
const NO_EXTRA_GOALS: f32 = 0.5;

/// The chance that the extra goals have run out, when the last one that I was handed shows
/// that there were some.
const GOALS_RUN_OUT: f32 = 0.06;

/// The positions that may be tried in retracing one round.
const RETRACING_WORK: u64 = 100_000;

/// The chance that a free rival has a new goal without my having seen it reach the last.
const DOUBT: f32 = 0.02;

/// How likely a free rival is to pick one particular tile when its goal is out of reach.
const STOPS_SHORT: f32 = 0.3;

/// The same when its goal is within reach.
const PASSES_GOAL_BY: f32 = 0.02;

/// How fast both fall with the squared distance to its goal that the rival could have saved.
const DETOUR: f32 = 0.3;

/// All that I have worked out in one game.
#[derive(Clone, Debug)]
pub(super) struct Belief {
    /// The state that I last saw, and my turn in it; none at the start of the game.
    seen: (State, Option<Turn>),
    /// The goals that each seat may have. Mine are never read.
    pub(super) goals: Vec<Vec<Guess>>,
    /// [`OpponentModel::Predictable`] for as long as that explains every move.
    pub(super) opponents: OpponentModel,
    rounds_watched: u32,
    /// The chance that the next goal handed out is the trip home.
    exhausted: f32,
}

impl Belief {
    /// The belief of the active player, who has seen nothing before `state`.
    pub(super) fn new(state: &State) -> Self {
        let size = state.board().size();
        let goals = homes(state).map(|home| next_goal(size, home, 0.0)).collect();
        let seen = (state.clone(), None);
        Self {
            seen,
            goals,
            opponents: OpponentModel::Predictable,
            rounds_watched: 0,
            exhausted: NO_EXTRA_GOALS,
        }
    }

    /// Whether `state` has the board size and the players that this belief is about.
    pub(super) fn fits(&self, state: &State) -> bool {
        self.size() == state.board().size() && homes(&self.seen.0).eq(homes(state))
    }

    /// Hears that I have reached a goal, and that `goal` is the next.
    pub(super) fn on_goal(&mut self, goal: Coordinate) {
        let homeward = homes(&self.seen.0).next() == Some(goal);
        self.exhausted = if homeward { self.finishing() } else { GOALS_RUN_OUT };
    }

    /// Hears that I take `turn` in `state`.
    pub(super) fn note_turn(&mut self, state: &State, turn: Turn) {
        self.seen = (state.clone(), Some(turn));
    }

    /// The chance that a player whose goal is its home ends the game by getting there.
    pub(super) fn finishing(&self) -> f32 {
        let fixed_tiles = f32::from(self.size().rows() / 2) * f32::from(self.size().columns() / 2);
        self.exhausted / (self.exhausted + (1.0 - self.exhausted) / fixed_tiles)
    }

    /// Whether I have seen the rivals play, and been able to tell how.
    pub(super) fn rivals_are_predictable(&self) -> bool {
        self.opponents == OpponentModel::Predictable && self.rounds_watched > 0
    }

    /// The goals that each seat may be handed next.
    pub(super) fn fresh_goals(&self) -> Vec<Vec<Guess>> {
        homes(&self.seen.0).map(|home| next_goal(self.size(), home, self.exhausted)).collect()
    }

    /// Learns from the moves that have led to `state`.
    pub(super) fn observe<const W: usize>(&mut self, state: &State) {
        let now = Position::<W>::new(state, &self.goals);
        let seen = Position::new(&self.seen.0, &self.goals);
        let (before, last_to_start) = match self.seen.1 {
            Some(Turn::Move(mine)) => (seen.moved(mine), 1),
            Some(Turn::Pass) => (seen.passed(), 1),
            // Any rival may have opened the game.
            None => (seen.passed(), seen.players - 1),
        };
        if seen.players == 1 || self.seen.1.is_none() && before.same_public_state(&now) {
            return;
        }
        let mut inference = Inference {
            generator: MoveGenerator::new(self.size()),
            now: &now,
            fresh: &self.fresh_goals(),
            found: vec![Vec::new(); seen.players],
        };
        if self.opponents == OpponentModel::Predictable {
            for mover in 1..=last_to_start {
                inference.retrace(&Position { mover, ..before }, 1.0);
            }
        }
        if inference.found.iter().all(Vec::is_empty) {
            self.opponents = OpponentModel::Free;
            for (seat, avatar) in seated(state).enumerate().skip(1) {
                inference.estimate(&before, seat, avatar.current);
            }
        }
        self.goals = inference.found.into_iter().map(normalised).collect();
        self.rounds_watched += 1;
    }

    fn size(&self) -> Size {
        self.seen.0.board().size()
    }
}

/// The home of each seat.
pub(super) fn homes(state: &State) -> impl Iterator<Item = Coordinate> {
    seated(state).map(|avatar| avatar.home)
}

/// The search for the goals that would have led the rivals to the position `now`.
struct Inference<'a, const W: usize> {
    generator: MoveGenerator<W>,
    now: &'a Position<'a, W>,
    fresh: &'a [Vec<Guess>],
    /// By seat, with chances that are yet to be normalised.
    found: Vec<Vec<Guess>>,
}

impl<const W: usize> Inference<'_, W> {
    /// Plays out the round with predictable rivals, and keeps the goals of each line that ends
    /// as the real round did. `position` comes about with `chance`.
    fn retrace(&mut self, position: &Position<'_, W>, chance: f32) {
        if position.mover == ME {
            if position.same_public_state(self.now) {
                let seats = self.found.iter_mut().zip(position.goals);
                seats.for_each(|(found, goals)| add(found, goals, chance));
            }
        } else if self.generator.work() < RETRACING_WORK {
            let forecast = Forecast::new(&mut self.generator, position, OpponentModel::Predictable);
            if forecast.replies.is_empty() {
                self.retrace(&position.passed(), chance);
            }
            for reply in &forecast.replies {
                let next = forecast.after(position, reply, &self.fresh[position.mover]);
                self.retrace(&next, chance * reply.chance);
            }
        }
    }

    /// Weighs each goal of a free rival by how much nearer to it the rival could have got than
    /// `place`, where it now stands.
    fn estimate(&mut self, before: &Position<'_, W>, seat: usize, place: Coordinate) {
        let (found, fresh) = (&mut self.found[seat], &self.fresh[seat]);
        let mut goals = before.goals[seat].to_vec();
        if before.places[seat] == place {
            *found = goals;
            return;
        }
        add(&mut goals, fresh, DOUBT);
        let reach = self.generator.reach(&before.layout, before.places[seat]);
        for guess in goals {
            if guess.goal == place {
                add(found, fresh, guess.chance);
                continue;
            }
            let best = Preference::NearGoal.best(reach, guess.goal).unwrap_or(place);
            let [got, could] = [place, best].map(|tile| tile.distance_squared(guess.goal));
            let picks = if could == 0 { PASSES_GOAL_BY } else { STOPS_SHORT };
            add(found, &[guess], picks / (1.0 + DETOUR * got.saturating_sub(could) as f32));
        }
    }
}
