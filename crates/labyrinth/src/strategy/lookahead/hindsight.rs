//! Every player's chance of winning, for someone who sees all the goals.

use super::chance::{Score, Scoreboard};
use super::evaluator::Costs;
use super::network::Network;
use super::review::cost_features;
use super::target::turns_per_goal;
use crate::game::{Answer, Call, Game};

/// Each seat's expected share of the win in `game`, with every player's goal known.
///
/// The shares add up to 1, unless nobody wins. Once play has stopped they are the result.
pub fn chances(game: &Game) -> Vec<f32> {
    let mut game = game.clone();
    while let Some((_, Call::Setup { .. })) = game.due() {
        game.answer(&Answer::Done);
    }
    let weights: Vec<_> = match game.due() {
        Some((mover, Call::TakeTurn(_))) => estimates(&game, mover),
        _ => game.winners().map(|seat| (seat, 1.0)).collect(),
    };
    let total: f32 = weights.iter().map(|(_, weight)| weight).sum();
    let mut chances = vec![0.0; game.seats()];
    weights.into_iter().for_each(|(seat, weight)| chances[seat] = weight / total);
    chances
}

/// The seat and the chance of each player, estimated one at a time.
fn estimates(game: &Game, mover: usize) -> Vec<(usize, f32)> {
    let (network, size) = (Network::shipped(), game.state().board().size());
    let mut players: Vec<_> = game.players().map(|(seat, _, progress)| (seat, progress)).collect();
    players.sort_by_key(|&(seat, _)| seat < mover);
    let goals: Vec<_> = players.iter().map(|(_, progress)| progress.goal).collect();
    let features = cost_features(&network, game.state(), &goals);
    let mut turns: Vec<_> = features.iter().map(|it| network.output(it)).collect();
    turns.resize(players.len(), turns_per_goal(size));

    let estimate = |me: usize| {
        let order = (me..players.len()).chain(0..me);
        let score = |index: usize| Score {
            treasures: players[index].1.treasures(),
            homeward: players[index].1.homeward,
        };
        let scores = order.clone().map(score).collect();
        // A scoreboard assumes that I have just moved. So add a turn to my cost, and to that of
        // each rival who really moves after me.
        let mut costs = Costs::default();
        for (cost, index) in costs.0.iter_mut().zip(order) {
            *cost = turns[index] + f32::from(index >= me);
        }
        let scoreboard = Scoreboard { size, scores, goals_left: game.goals().len() };
        (players[me].0, scoreboard.chance(costs, false).value(&network).max(f32::MIN_POSITIVE))
    };
    (0..players.len()).map(estimate).collect()
}
