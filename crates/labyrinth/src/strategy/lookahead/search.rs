//! The value of a position: the best of my moves, and the average of my rivals'.

use super::evaluator::{Evaluator, Range};
use super::forecast::{Forecast, OpponentModel};
use super::guess::Guess;
use super::position::{ME, Position};
use crate::engine::{Insertion, MoveGenerator, Preference};
use crate::geometry::Coordinate;
use crate::turn::Move;

/// What the future is worth after each of my moves: a treasure now beats one that is forecast.
const DISCOUNT: f32 = 0.92;

/// How many of my moves besides the best are followed in a line that is certain. A less likely
/// line gets fewer.
const MY_BREADTH: f32 = 3.0;

/// The same for a rival's moves.
const RIVAL_BREADTH: f32 = 16.0;

/// How much further a line is followed.
#[derive(Clone, Copy)]
pub(super) struct Horizon {
    turns: usize,
    /// The chance that the line comes about, if I play for it.
    chance: f32,
}

impl Horizon {
    pub(super) fn new(turns: usize) -> Self {
        Self { turns, chance: 1.0 }
    }

    /// The horizon after a turn that has `chance`.
    fn nearer(self, chance: f32) -> Self {
        Self { turns: self.turns - 1, chance: self.chance * chance }
    }

    /// How many moves to follow: one, and the line's share of `breadth`.
    fn share(self, breadth: f32) -> usize {
        1 + (self.chance * breadth) as usize
    }
}

/// An insertion of mine, with the parts of its value that hold whatever my goal is.
struct Opening<const W: usize> {
    insertion: Insertion<W>,
    /// The prospects that it leaves my rivals.
    rivals: f32,
    /// My prospects with a new goal, once they are needed.
    afresh: Option<f32>,
}

/// One decision's search. Its values are none once it has spent its budget.
pub(super) struct Search<'a, const W: usize> {
    pub(super) generator: MoveGenerator<W>,
    pub(super) budget: u64,
    pub(super) evaluator: Evaluator,
    pub(super) opponents: OpponentModel,
    /// The goals that each seat may be handed next.
    pub(super) fresh: &'a [Vec<Guess>],
}

impl<const W: usize> Search<'_, W> {
    /// The value of making `action` in `position`, when my goal is `goal`.
    pub(super) fn my_move(
        &mut self,
        position: &Position<'_, W>,
        action: Move,
        goal: Coordinate,
        horizon: Horizon,
    ) -> Option<f32> {
        let (arrives, same) = (action.to == goal, [Guess::certain(goal)]);
        let goals = if arrives { &self.fresh[ME] } else { &same[..] };
        let future = self.value(&position.moved(action).with_goals(ME, goals), horizon)?;
        Some(self.my_gain(goal, arrives, future))
    }

    /// The value of a move of mine that leads to a position worth `future`.
    fn my_gain(&self, goal: Coordinate, arrives: bool, future: f32) -> f32 {
        if !arrives {
            return DISCOUNT * future;
        }
        self.evaluator.prize(ME, goal) + (1.0 - self.evaluator.ending(ME, goal)) * DISCOUNT * future
    }

    fn value(&mut self, position: &Position<'_, W>, horizon: Horizon) -> Option<f32> {
        match (horizon.turns, position.mover) {
            _ if self.generator.work() > self.budget => None,
            (0, _) => self.prospects(position, ME),
            (_, ME) => self.my_turn(position, horizon),
            _ => self.rival_turn(position, horizon),
        }
    }

    /// What the prospects of `first` and the later seats are worth to me.
    fn prospects(&mut self, position: &Position<'_, W>, first: usize) -> Option<f32> {
        let mut total = 0.0;
        for seat in first..position.players {
            let (layout, from) = (&position.layout, position.places[seat]);
            let range = if seat == position.mover {
                Range::Reach(self.generator.reach(layout, from))
            } else {
                Range::Region(layout.region(from))
            };
            total += self.evaluator.prospects(seat, position.goals[seat], range);
        }
        (self.generator.work() <= self.budget).then_some(total)
    }

    /// By now I know my goal, so the best move is found for each that it may be.
    fn my_turn(&mut self, position: &Position<'_, W>, horizon: Horizon) -> Option<f32> {
        let mut openings = self.openings(position)?;
        if openings.is_empty() {
            return self.value(&position.passed(), horizon.nearer(1.0));
        }
        let mut total = 0.0;
        let mut ranked = Vec::with_capacity(openings.len());
        for &Guess { goal, chance } in position.goals[ME] {
            ranked.clear();
            ranked.extend(openings.iter_mut().map(|each| self.static_value(each, goal)).zip(0..));
            let horizon = horizon.nearer(chance);
            if horizon.turns > 0 {
                ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
                ranked.truncate(horizon.share(MY_BREADTH));
                for (value, index) in &mut ranked {
                    let Opening { insertion, .. } = &openings[*index];
                    let to = Preference::NearGoal.best(insertion.destinations, goal)?;
                    *value = self.my_move(position, insertion.walking_to(to), goal, horizon)?;
                }
            }
            total += chance * ranked.iter().map(|&(value, _)| value).fold(f32::MIN, f32::max);
        }
        Some(total)
    }

    fn openings(&mut self, position: &Position<'_, W>) -> Option<Vec<Opening<W>>> {
        let insertions = self.generator.insertions(&position.layout, position.places[ME]);
        let mut openings = Vec::with_capacity(insertions.len());
        for insertion in insertions {
            let next = position.inserted(insertion.slide, insertion.rotation);
            let rivals = self.prospects(&next, ME + 1)?;
            openings.push(Opening { insertion, rivals, afresh: None });
        }
        Some(openings)
    }

    /// The value of `opening` when my goal is `goal`, without looking further.
    fn static_value(&self, opening: &mut Opening<W>, goal: Coordinate) -> f32 {
        let tiles = opening.insertion.destinations;
        let prospects = |goals| self.evaluator.prospects(ME, goals, Range::Region(tiles));
        let (arrives, same) = (tiles.contains(goal), [Guess::certain(goal)]);
        let mine = if arrives {
            *opening.afresh.get_or_insert_with(|| prospects(&self.fresh[ME]))
        } else {
            prospects(&same)
        };
        self.my_gain(goal, arrives, mine + opening.rivals)
    }

    /// Every arrival is counted, but only the likelier replies are followed further.
    fn rival_turn(&mut self, position: &Position<'_, W>, horizon: Horizon) -> Option<f32> {
        let seat = position.mover;
        let forecast = Forecast::new(&mut self.generator, position, self.opponents);
        if forecast.replies.is_empty() {
            return self.value(&position.passed(), horizon.nearer(1.0));
        }
        let (mut prizes, mut going_on) = (0.0, 0.0);
        let (mut future, mut followed) = (0.0, 0.0);
        for (rank, reply) in forecast.replies.iter().enumerate() {
            let mut chance = reply.chance;
            if reply.arrives {
                prizes += chance * self.evaluator.prize(seat, reply.action.to);
                chance *= 1.0 - self.evaluator.ending(seat, reply.action.to);
            }
            going_on += chance;
            if rank < horizon.share(RIVAL_BREADTH) && chance > 0.0 {
                let next = forecast.after(position, reply, &self.fresh[seat]);
                future += chance * self.value(&next, horizon.nearer(chance))?;
                followed += chance;
            }
        }
        Some(if followed > 0.0 { prizes + future * going_on / followed } else { prizes })
    }
}
