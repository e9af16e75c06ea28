//! Expectimax over costs to go: the best of my moves, and the average of my rivals'.

use super::evaluator::{Costs, Evaluator};
use super::forecast::Forecast;
use super::guess::Guess;
use super::position::{ME, Position};
use super::target::{Target, turns_per_goal};
use crate::engine::{Insertion, Plane};
use crate::geometry::{Coordinate, Size};
use crate::turn::{Move, Turn};

/// How many of my own turns it is worth to delay every rival by one turn.
const STAKE: f32 = 0.8;

/// [`STAKE`] in a duel with a predictable rival, who can be held up for many turns.
const PREDICTABLE_STAKE: f32 = 2.0;

/// [`STAKE`] as a rival sees it. It is low, since a rival can only guess the others' goals.
const RIVAL_STAKE: f32 = 0.3;

/// The softmax temperature for a rival's moves: one this many turns worse is `e` times less likely.
const TEMPERATURE: f32 = 0.15;

/// How many of my moves besides the best are followed in a line that is certain. A less likely
/// line gets fewer.
const MY_BREADTH: f32 = 3.0;

/// [`MY_BREADTH`] for a rival's moves.
const RIVAL_BREADTH: f32 = 16.0;

/// Whether the search follows my own moves alone, and weighs the rivals only after the first.
/// On a large board their replies seldom touch my route, and planning it gains more.
pub(super) fn searches_alone(size: Size) -> bool {
    size.rows().max(size.columns()) > 16
}

/// How much further a line is followed.
#[derive(Clone, Copy)]
pub(super) struct Horizon {
    turns: usize,
    /// The probability of reaching this line, given that I play towards it.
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

/// One of the mover's insertions, with the results that do not depend on the mover's goal.
struct Branch<'a, const W: usize> {
    insertion: Insertion<W>,
    next: Position<'a, W>,
    /// The costs of the other players.
    others: Costs,
}

/// The search for one decision. Its methods return `None` once the budget is spent.
///
/// The cost of a line includes the turns in it. A player who reaches its goal in it is charged
/// for the next one, less what a goal takes on average.
pub(super) struct Search<'a, const W: usize> {
    pub(super) evaluator: Evaluator<'a, W>,
    pub(super) budget: u64,
    /// Whether the rivals play as Euclid does.
    pub(super) predictable: bool,
    /// The goals that each seat may be handed next.
    pub(super) fresh: &'a [Vec<Guess>],
}

impl<const W: usize> Search<'_, W> {
    pub(super) fn work(&self) -> u64 {
        self.evaluator.generator.work
    }

    /// The value that I minimise: my cost, less a stake in my rivals' costs.
    pub(super) fn objective(&self, costs: &Costs) -> f32 {
        let rivals = self.evaluator.rivals.max(1);
        let stake = if self.predictable && rivals == 1 { PREDICTABLE_STAKE } else { STAKE };
        costs.objective(ME, stake / rivals as f32)
    }

    /// The costs if I take `turn` in `position`, when my goal is `goal`.
    pub(super) fn my_choice(
        &mut self,
        position: &Position<'_, W>,
        turn: Turn,
        goal: Coordinate,
        horizon: Horizon,
    ) -> Option<Costs> {
        let (arrives, same) = (turn.ends_on(goal), [Guess::certain(goal)]);
        let goals = if arrives { &self.fresh[ME] } else { &same[..] };
        let costs = self.costs(&position.after(turn).with_goals(ME, goals), horizon)?;
        Some(costs.with_turns(ME, turn_cost(position, arrives)))
    }

    fn costs(&mut self, position: &Position<'_, W>, horizon: Horizon) -> Option<Costs> {
        match (horizon.turns, position.mover) {
            _ if self.work() > self.budget => None,
            (0, _) => Some(self.evaluator.costs(position, None)),
            (_, ME) => self.my_turn(position, horizon),
            _ if self.predictable => {
                let forecast = Forecast::euclid(&mut self.evaluator.generator, position);
                self.replies(position, &forecast, horizon)
            }
            _ => self.rival_turn(position, horizon),
        }
    }

    fn pass(&mut self, position: &Position<'_, W>, horizon: Horizon) -> Option<Costs> {
        Some(self.costs(&position.passed(), horizon.nearer(1.0))?.with_turns(position.mover, 1.0))
    }

    /// My turn within a line. I will know my goal by then, so each goal gets its own best move.
    fn my_turn(&mut self, position: &Position<'_, W>, horizon: Horizon) -> Option<Costs> {
        let branches = self.branches(position)?;
        if branches.is_empty() {
            return self.pass(position, horizon);
        }
        let mut total = Costs::default();
        for &Guess { goal, chance } in position.goals[ME] {
            let mut moves = self.moves(&branches, ME, goal, !self.predictable)?;
            let horizon = horizon.nearer(chance);
            let order = |search: &Self, a: &Costs, b: &Costs| {
                search.objective(a).total_cmp(&search.objective(b))
            };
            if horizon.turns > 0 {
                moves.sort_by(|a, b| order(self, &a.1, &b.1));
                moves.truncate(horizon.share(MY_BREADTH));
                for (action, costs) in &mut moves {
                    *costs = self.my_choice(position, Turn::Move(*action), goal, horizon)?;
                }
            }
            let best = moves.iter().map(|(_, costs)| costs).min_by(|a, b| order(self, a, b))?;
            total = total.plus(*best, chance);
        }
        Some(total)
    }

    /// A rival takes its goal when it can. It is likelier to make a move the lower its own cost
    /// is, and the higher the others' are.
    fn rival_turn(&mut self, position: &Position<'_, W>, horizon: Horizon) -> Option<Costs> {
        let (branches, seat) = (self.branches(position)?, position.mover);
        if branches.is_empty() {
            return self.pass(position, horizon);
        }
        let stake = RIVAL_STAKE / self.evaluator.rivals as f32;
        let (mut total, mut pairs) = (Costs::default(), Vec::new());
        for &Guess { goal, chance } in position.goals[seat] {
            let moves = self.moves(&branches, seat, goal, true)?;
            let objectives = moves.iter().map(|(_, costs)| costs.objective(seat, stake));
            let best = objectives.clone().fold(f32::MAX, f32::min);
            let weights: Vec<_> = objectives
                .map(|each| libm::expf(((best - each) / TEMPERATURE).max(-20.0)))
                .collect();
            let scale = chance / weights.iter().sum::<f32>();
            for (&(action, costs), weight) in moves.iter().zip(weights) {
                total = total.plus(costs, weight * scale);
                pairs.push((action, Guess { goal, chance: weight * scale }));
            }
        }
        if horizon.turns == 1 {
            return Some(total);
        }
        // Only the likeliest replies are searched deeply, as a correction to the average of all.
        let forecast = Forecast::new(pairs);
        let deep = self.replies(position, &forecast, horizon)?;
        let shallow = self.replies(position, &forecast, Horizon { turns: 1, ..horizon })?;
        Some(total.plus(deep, 1.0).plus(shallow, -1.0))
    }

    /// The average over the likeliest replies of `forecast`.
    fn replies(
        &mut self,
        position: &Position<'_, W>,
        forecast: &Forecast,
        horizon: Horizon,
    ) -> Option<Costs> {
        if forecast.replies.is_empty() {
            return self.pass(position, horizon);
        }
        let seat = position.mover;
        let followed =
            &forecast.replies[..forecast.replies.len().min(horizon.share(RIVAL_BREADTH))];
        let scale = 1.0 / followed.iter().map(|reply| reply.chance).sum::<f32>();
        let mut total = Costs::default();
        for reply in followed {
            let next = forecast.after(position, reply, &self.fresh[seat]);
            let costs = self.costs(&next, horizon.nearer(reply.chance))?;
            let costs = costs.with_turns(seat, turn_cost(position, reply.arrives));
            total = total.plus(costs, reply.chance * scale);
        }
        Some(total)
    }

    fn branches<'a>(&mut self, position: &Position<'a, W>) -> Option<Vec<Branch<'a, W>>> {
        let (mover, layout) = (position.mover, &position.layout);
        let insertions =
            self.evaluator.generator.insertions(layout, position.places[mover], Plane::EMPTY);
        let mut branches = Vec::with_capacity(insertions.len());
        for insertion in insertions {
            let next = position.inserted(insertion.slide, insertion.rotation);
            let others = self.evaluator.costs(&next, Some(mover));
            branches.push(Branch { insertion, next, others });
            if self.work() > self.budget {
                return None;
            }
        }
        Some(branches)
    }

    /// The best move of each branch for `seat`, with its costs. If `eager` is set and some moves
    /// reach `goal`, returns only those.
    fn moves(
        &mut self,
        branches: &[Branch<'_, W>],
        seat: usize,
        goal: Coordinate,
        eager: bool,
    ) -> Option<Vec<(Move, Costs)>> {
        let arrives = |branch: &Branch<'_, W>| branch.insertion.destinations.contains(goal);
        let must_arrive = eager && branches.iter().any(arrives);
        let mut moves = Vec::with_capacity(branches.len());
        for branch @ Branch { insertion, next, others } in branches {
            if arrives(branch) {
                moves.push((insertion.walking_to(goal), others.with_turns(seat, 1.0)));
            } else if !must_arrive {
                let (evaluator, tiles) = (&mut self.evaluator, insertion.destinations);
                let target = Target::new(&mut evaluator.generator, &next.layout, goal, tiles);
                let to = target.best_tile(tiles)?;
                let cost =
                    evaluator.estimate(&target.waiting(to, tiles.len() + 1, evaluator.rivals));
                moves.push((insertion.walking_to(to), others.with_turns(seat, 1.0 + cost)));
            }
        }
        (self.work() <= self.budget).then_some(moves)
    }
}

/// What a turn adds to its player's cost.
pub(super) fn turn_cost<const W: usize>(position: &Position<'_, W>, arrives: bool) -> f32 {
    if arrives { 1.0 - turns_per_goal(position.layout.size) } else { 1.0 }
}
