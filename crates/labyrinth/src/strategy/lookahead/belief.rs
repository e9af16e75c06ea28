//! Infers the other players' goals from their moves. "I" is the player who searches.

use super::evaluator::Evaluator;
use super::evidence::{Evidence, evidence};
use super::forecast::Forecast;
use super::guess::{Guess, next_goal, normalised, weighted, without_negligible};
use super::position::{ME, Position, seated};
use super::search::searches_alone;
use super::target::is_near;
use crate::engine::MoveGenerator;
use crate::geometry::{Coordinate, Size};
use crate::state::State;
use crate::turn::Turn;

/// The chance that a game has no extra goals, so that the second goal is the trip home.
const NO_EXTRA_GOALS: f32 = 0.5;

/// The chance that the extra goals have run out, given that my latest goal was an extra one and not
/// the trip home.
const GOALS_RUN_OUT: f32 = 0.06;

/// The limit on positions tried in retracing one round.
const RETRACING_WORK: u64 = 100_000;

/// The chance that a rival has a new goal without my having seen it reach the last.
const UNSEEN_ARRIVAL: f32 = 0.01;

/// A goal is forgotten once it is this many times less likely than the likeliest.
const NEGLIGIBLE: f32 = 200.0;

/// What I have inferred in one game. Goals are listed by seat, and my own entry is unused.
#[derive(Clone, Debug)]
pub(super) struct Belief {
    /// The state that I last saw, and my turn in it; none at the start of the game.
    seen: (State, Option<Turn>),
    /// The goals that the rivals may have, with no assumption about their strategy.
    pub(super) goals: Vec<Vec<Guess>>,
    /// The rivals' goals if they all play as Euclid does. `None` once a move contradicts that.
    euclid_goals: Option<Vec<Vec<Guess>>>,
    /// Whether I have seen any rival play.
    has_watched: bool,
    /// The chance that the next goal handed out is the trip home.
    exhausted: f32,
}

impl Belief {
    /// The belief of the active player, who has seen nothing before `state`.
    pub(super) fn new(state: &State) -> Self {
        let size = state.board().size();
        let goals: Vec<_> = homes(state).map(|home| next_goal(size, home, 0.0)).collect();
        Self {
            seen: (state.clone(), None),
            euclid_goals: (!searches_alone(size)).then(|| goals.clone()),
            goals,
            has_watched: false,
            exhausted: NO_EXTRA_GOALS,
        }
    }

    /// Whether `state` has the board size and the players that this belief is about.
    pub(super) fn fits(&self, state: &State) -> bool {
        self.size() == state.board().size() && homes(&self.seen.0).eq(homes(state))
    }

    /// Takes note that I have reached a goal, and that `goal` is the next.
    pub(super) fn on_goal(&mut self, goal: Coordinate) {
        let homeward = homes(&self.seen.0).next() == Some(goal);
        let by_chance = (1.0 - self.exhausted) / self.size().fixed_tiles() as f32;
        self.exhausted =
            if homeward { self.exhausted / (self.exhausted + by_chance) } else { GOALS_RUN_OUT };
    }

    /// Takes note that I take `turn` in `state`.
    pub(super) fn on_turn(&mut self, state: &State, turn: Turn) {
        self.seen = (state.clone(), Some(turn));
    }

    /// The rivals' goals, if I have seen them play and they have played as Euclid does.
    pub(super) fn euclid_goals(&self) -> Option<&Vec<Vec<Guess>>> {
        self.euclid_goals.as_ref().filter(|_| self.has_watched)
    }

    /// The goals that each seat may be handed next.
    pub(super) fn fresh_goals(&self) -> Vec<Vec<Guess>> {
        homes(&self.seen.0).map(|home| next_goal(self.size(), home, self.exhausted)).collect()
    }

    /// Learns from the moves that have led to `state`, and returns the evidence.
    pub(super) fn observe<const W: usize>(
        &mut self,
        evaluator: &mut Evaluator<'_, W>,
        state: &State,
    ) -> Vec<Evidence> {
        let (now, fresh) = (Position::new(state, &[]), self.fresh_goals());
        let before = Position::new(&self.seen.0, &[]).after(self.seen.1.unwrap_or(Turn::Pass));
        if now.players == 1 || self.seen.1.is_none() && before.same_public_state(&now) {
            return Vec::new();
        }
        self.has_watched = true;
        self.euclid_goals = self.euclid_goals.take().and_then(|goals| {
            let generator = &mut evaluator.generator;
            let mut found = vec![Vec::new(); now.players];
            let start =
                (0..now.players).fold(before, |start, seat| start.with_goals(seat, &goals[seat]));
            // Any rival may have opened the game.
            for mover in 1..if self.seen.1.is_some() { 2 } else { now.players } {
                retrace(generator, [&Position { mover, ..start }, &now], 1.0, &fresh, &mut found);
            }
            (!found[1].is_empty()).then(|| found.into_iter().map(normalised).collect())
        });

        let mut all = Vec::new();
        for rival in (1..now.players).filter(|&seat| before.places[seat] != now.places[seat]) {
            let (goals, fresh) = (&mut self.goals[rival], &fresh[rival]);
            // A large board has too many goals to weigh them all again after every move.
            let (size, place) = (now.layout.size, now.places[rival]);
            *goals = without_negligible(goals, NEGLIGIBLE);
            goals.extend(
                weighted(fresh, UNSEEN_ARRIVAL).filter(|new| is_near(size, place, new.goal)),
            );
            let found =
                evidence(evaluator, [&before, &now], rival, &normalised(goals.split_off(0)));
            for each in &found {
                let (goal, chance) = (each.goal, each.posterior(evaluator.network));
                if goal == place {
                    goals.extend(weighted(fresh, chance));
                } else {
                    goals.push(Guess { goal, chance });
                }
            }
            *goals = normalised(goals.split_off(0));
            all.extend(found);
        }
        all
    }

    fn size(&self) -> Size {
        self.seen.0.board().size()
    }
}

/// The home of each seat.
fn homes(state: &State) -> impl Iterator<Item = Coordinate> {
    seated(state).map(|avatar| avatar.home)
}

/// Plays out the round from `position`, which has probability `chance`, as Euclid would for each
/// goal. Adds to `found` the goals of each line that ends in `now`, as the real round did.
fn retrace<const W: usize>(
    generator: &mut MoveGenerator<W>,
    [position, now]: [&Position<'_, W>; 2],
    chance: f32,
    fresh: &[Vec<Guess>],
    found: &mut [Vec<Guess>],
) {
    if position.mover == ME {
        if position.same_public_state(now) {
            let seats = found.iter_mut().zip(position.goals);
            seats.for_each(|(found, goals)| found.extend(weighted(goals, chance)));
        }
    } else if generator.work < RETRACING_WORK {
        let forecast = Forecast::euclid(generator, position);
        if forecast.replies.is_empty() {
            retrace(generator, [&position.passed(), now], chance, fresh, found);
        }
        for reply in &forecast.replies {
            let next = forecast.after(position, reply, &fresh[position.mover]);
            retrace(generator, [&next, now], chance * reply.chance, fresh, found);
        }
    }
}
