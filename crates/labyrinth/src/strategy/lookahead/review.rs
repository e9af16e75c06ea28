//! Follows a game, and weighs each turn against the best that its player could have found.

use std::sync::Arc;

use super::chance::{Chance, Score, Scoreboard};
use super::effort::Effort;
use super::evaluator::Evaluator;
use super::evidence::Evidence;
use super::network::{Features, Network};
use super::player::{Comparison, Lookahead, with_words};
use super::position::{Position, seated};
use crate::game::{Answer, Call, Game, Progress};
use crate::geometry::Coordinate;
use crate::state::State;
use crate::strategy::interface::Strategy;
use crate::turn::Turn;

/// A game, with a [`Lookahead`] in every seat that is shown just what the real player is.
pub struct Reviewer {
    game: Game,
    /// The simulated player in each seat.
    players: Vec<Lookahead>,
    /// By seat, whether the other players can tell that it is heading home. They cannot if the last
    /// extra goal happened to be its home.
    homeward: Vec<bool>,
}

/// A turn that was taken, compared with the best turn.
pub struct Review {
    /// The turn that was taken.
    pub turn: Turn,
    /// Its player's chance of winning afterwards.
    pub chance: Chance,
    /// The best turn that the search found. It is `turn` if none is better.
    pub best: Turn,
    /// The chance of winning after `best`.
    pub best_chance: Chance,
    /// What the player learnt from its rivals' last moves.
    pub evidence: Vec<Evidence>,
}

impl Reviewer {
    /// Follows `game` from its start.
    pub fn new(game: Game, effort: Effort, network: &Arc<Network>) -> Self {
        let players = vec![Lookahead::with_network(effort, Arc::clone(network)); game.seats()];
        let mut homeward = vec![false; game.seats()];
        game.players().for_each(|(seat, _, progress)| homeward[seat] = progress.homeward);
        Self { game, players, homeward }
    }

    /// The game after the answers so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Reviews the turn that is due, without taking it: the given `answer`, or else the best turn.
    /// An answer that ejects its player is reviewed as a pass that loses the game.
    pub fn review(&mut self, answer: Option<&Answer>) -> Option<Review> {
        let (seat, Call::TakeTurn(state)) = self.game.due()? else { return None };
        let mut players: Vec<_> = self.game.players().collect();
        let mover = players.iter().position(|&(other, ..)| other == seat)?;
        players.rotate_left(mover);
        let mine = players[0].2;
        let score = |&(other, _, progress): &(usize, _, &Progress)| Score {
            treasures: progress.treasures(),
            homeward: if other == seat { progress.homeward } else { self.homeward[other] },
        };
        let scoreboard = Scoreboard {
            size: state.board().size(),
            scores: players.iter().map(score).collect(),
            goals_left: self.game.goals().len(),
        };
        let legal = match answer {
            Some(&Answer::Turn(turn)) if state.check(turn).is_ok() => Some(turn),
            _ => None,
        };
        let Comparison { taken, best, evidence } =
            self.players[seat].compare(state, mine.goal, legal);
        let chance = |(turn, costs): (Turn, _)| scoreboard.chance(costs, turn.ends_on(mine.goal));
        let ejected = answer.is_some() && legal.is_none();
        Some(Review {
            turn: if ejected { Turn::Pass } else { taken.0 },
            chance: if ejected { Chance::decided(false) } else { chance(taken) },
            best: best.0,
            best_chance: chance(best),
            evidence,
        })
    }

    /// Updates the due player's belief as reviewing its legal `turn` would, without the search.
    pub(crate) fn follow(&mut self, turn: Turn) {
        if let Some((seat, Call::TakeTurn(state))) = self.game.due()
            && let Some((_, _, mine)) = self.game.players().find(|&(other, ..)| other == seat)
            && state.check(turn).is_ok()
        {
            self.players[seat].follow(state, mine.goal, turn);
        }
    }

    /// Gives the game the answer to the call that is due.
    pub fn answer(&mut self, answer: &Answer) {
        if let Some((seat, Call::Setup { state, goal })) = self.game.due() {
            self.players[seat].on_goal(state, goal);
        }
        let (due, exhausted) =
            (self.game.due().map(|(seat, _)| seat), self.game.goals().len() == 0);
        self.game.answer(answer);
        if let (Some((seat, Call::Setup { state: None, .. })), true) = (self.game.due(), exhausted)
        {
            self.homeward[seat] |= due == Some(seat);
        }
    }
}

/// The cost-to-go features of each avatar of `state`, the active one first. `goals` has their goals
/// in the same order.
pub fn cost_features(network: &Network, state: &State, goals: &[Coordinate]) -> Vec<Features> {
    with_words!(state, |W| {
        let (size, players) = (state.board().size(), seated(state).count());
        let mut evaluator = Evaluator::<W>::new(network, size, players);
        let position = Position::new(state, &[]);
        let features = |seat| {
            let range = evaluator.range(&position, seat);
            evaluator.features(&range, &position, seat, goals[seat])
        };
        (0..players).map(features).collect()
    })
}
