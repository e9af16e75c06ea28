//! Chooses my move by iterative deepening, keeping fewer candidates at each depth.

use rustc_hash::FxHashMap;

use super::evaluator::Costs;
use super::position::{ME, Position};
use super::rivals::Rivals;
use super::search::{Horizon, Search, searches_alone, turn_cost};
use super::target::{Target, turns_per_goal};
use crate::engine::{Insertion, Plane};
use crate::geometry::Coordinate;
use crate::turn::{Move, Turn};

/// How many of the best tiles are candidates after each insertion.
const DESTINATIONS: usize = 4;

/// The fewest moves searched at each depth, even if that exceeds the depth's share of the budget.
const MIN_CANDIDATES: usize = 3;

/// The share of what is left of the budget that each depth but the last may spend.
const BUDGET_SHARE: f32 = 0.45;

/// The weight of a move's score at the previous depth, which smooths out horizon effects.
const PREVIOUS_DEPTH_WEIGHT: f32 = 0.25;

/// The penalty, in turns, for each better move with the same slide. It stops the search from
/// spending its budget on near duplicates.
const SAME_SLIDE_PENALTY: f32 = 0.04;

/// The penalty, as a share of a goal's turns, for each use of a move's insertion or destination
/// since my last goal. It breaks stand-offs and gets me out of dead ends.
const REPETITION_PENALTY: f32 = 0.02;

/// The search for one decision.
pub(super) struct RootSearch<'a, const W: usize> {
    pub(super) search: Search<'a, W>,
    pub(super) position: Position<'a, W>,
    pub(super) rivals: Rivals<W>,
    pub(super) goal: Coordinate,
    /// My moves since my last goal.
    pub(super) recent_moves: &'a [Move],
    /// Whether I may pass up a goal within reach in order to block.
    pub(super) patient: bool,
}

#[derive(Clone, Copy)]
struct Candidate {
    action: Move,
    costs: Costs,
    /// The candidate's score. Lower is better.
    score: f32,
}

impl<const W: usize> RootSearch<'_, W> {
    /// My best turn, from a search of at most `max_turns` past it.
    pub(super) fn best(&mut self, max_turns: usize) -> Turn {
        let mut candidates = self.candidates();
        if self.is_alone() {
            // Charge at most a third of the budget for the rivals, to leave some for my route.
            self.search.evaluator.generator.work = self.search.work().min(self.search.budget / 3);
        }
        for turns in usize::from(!self.is_alone())..=max_turns {
            let (spent, share) =
                (self.search.work(), if turns < max_turns { BUDGET_SHARE } else { 1.0 });
            let allowance =
                spent + (self.search.budget.saturating_sub(spent) as f32 * share) as u64;
            let mut tried = Vec::new();
            for &Candidate { action, costs, score } in &candidates {
                if tried.len() >= MIN_CANDIDATES && self.search.work() > allowance {
                    break;
                }
                let Some(costs) = self.deepen(Turn::Move(action), costs, turns) else { break };
                tried.push(self.candidate(action, costs, PREVIOUS_DEPTH_WEIGHT * score));
            }
            if tried.len() < 2 {
                break;
            }
            candidates = ranked(tried);
        }
        candidates.first().map_or(Turn::Pass, |best| Turn::Move(best.action))
    }

    /// The costs of any legal `turn`, searched for `turns` more, whatever work that takes.
    pub(super) fn costs(&mut self, turn: Turn, turns: usize) -> Costs {
        self.search.budget = u64::MAX;
        let rivals = self.search.evaluator.costs(&self.position.after(turn), Some(ME));
        self.deepen(turn, rivals, turns).expect("the budget has no limit")
    }

    fn is_alone(&self) -> bool {
        self.position.players == 1 || searches_alone(self.position.layout.size)
    }

    /// The costs of `turn` after a search of `turns` more. A solo search keeps the rivals' `costs`.
    fn deepen(&mut self, turn: Turn, mut costs: Costs, turns: usize) -> Option<Costs> {
        let horizon = Horizon::new(turns);
        if !self.is_alone() {
            return self.search.my_choice(&self.position, turn, self.goal, horizon);
        }
        costs.0[ME] =
            self.search.my_choice(&self.position.alone(), turn, self.goal, horizon)?.0[ME];
        Some(costs)
    }

    /// The best few moves of each insertion that affects anyone, the most promising first.
    fn candidates(&mut self) -> Vec<Candidate> {
        let Self { position, goal, .. } = *self;
        let also = self.rivals.surroundings();
        let generator = &mut self.search.evaluator.generator;
        let mut insertions = generator.insertions(&position.layout, position.places[ME], also);
        if !self.patient && Insertion::reach(&insertions).contains(goal) {
            insertions.retain(|insertion| insertion.destinations.contains(goal));
        }
        let mut candidates = Vec::new();
        for insertion @ Insertion { slide, rotation, destinations } in insertions {
            let next = position.inserted(slide, rotation);
            let others = self.rivals.costs(&mut self.search.evaluator, &next, slide);
            let tiles = if destinations.contains(goal) { Plane::tile(goal) } else { destinations };
            let first = candidates.len();
            for (to, cost) in self.my_costs(&next, tiles) {
                let costs = others.with_turns(ME, cost);
                candidates.push(self.candidate(insertion.walking_to(to), costs, 0.0));
            }
            candidates[first..].sort_by(|a, b| a.score.total_cmp(&b.score));
            candidates.truncate(first + DESTINATIONS);
        }
        ranked(candidates)
    }

    /// My cost, this turn included, if I end it on each of `tiles` in `next`.
    fn my_costs(&mut self, next: &Position<'_, W>, tiles: Plane<W>) -> Vec<(Coordinate, f32)> {
        let (evaluator, goal) = (&mut self.search.evaluator, self.goal);
        if tiles.contains(goal) {
            let mut arrived = next.with_goals(ME, &self.search.fresh[ME]);
            arrived.places[ME] = goal;
            return vec![(goal, turn_cost(next, true) + evaluator.cost(&arrived, ME))];
        }
        let target = Target::new(&mut evaluator.generator, &next.layout, goal, tiles);
        let (room, wait) = (tiles.len() + 1, evaluator.rivals);
        tiles
            .iter()
            .map(|to| (to, 1.0 + evaluator.estimate(&target.waiting(to, room, wait))))
            .collect()
    }

    /// Scores `action`. `carried` is the part of its score kept from the previous depth.
    fn candidate(&self, action: Move, costs: Costs, carried: f32) -> Candidate {
        let likeness = |old: &Move| {
            let same_insertion = (old.slide, old.rotation) == (action.slide, action.rotation);
            u32::from(old.to == action.to) + u32::from(same_insertion)
        };
        let repeats: u32 = self.recent_moves.iter().map(likeness).sum();
        let penalty = REPETITION_PENALTY * turns_per_goal(self.position.layout.size);
        let score = self.search.objective(&costs) + penalty * repeats as f32 + carried;
        Candidate { action, costs, score }
    }
}

/// Sorts the candidates, best first, with [`SAME_SLIDE_PENALTY`] applied. The sort is stable.
fn ranked(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    candidates.sort_by(|a, b| a.score.total_cmp(&b.score));
    let mut penalties = FxHashMap::default();
    let mut ranked = Vec::with_capacity(candidates.len());
    for candidate in candidates {
        let penalty = penalties.entry(candidate.action.slide).or_insert(0.0);
        ranked.push((candidate.score + *penalty, candidate));
        *penalty += SAME_SLIDE_PENALTY;
    }
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    ranked.into_iter().map(|(_, candidate)| candidate).collect()
}
