//! How strong the player is, and how true its chances of winning are.

use std::sync::Arc;

use maze_labyrinth::training::{Network, Reviewer};
use maze_labyrinth::{Deal, Effort, Game, Player, Strategy, StrategyPlayer};
use rayon::prelude::*;

/// The share of the wins that `hero` takes against copies of `rival`, and its 95% margin. Each
/// deal, from that of `seed` on, is played with the hero in every seat.
pub(crate) fn score<H, R>(deal: Deal, seed: u64, games: usize, hero: &H, rival: &R) -> (f64, f64)
where
    H: Strategy + Clone + Sync,
    R: Strategy + Clone + Sync,
{
    let seats = deal.game(seed).seats();
    let play = |mut game: Game, hero_seat: usize| {
        let mut hero = StrategyPlayer::new("hero", hero.clone());
        let mut rivals = vec![StrategyPlayer::new("rival", rival.clone()); seats];
        while let Some((seat, call)) = game.due() {
            let answer = if seat == hero_seat { hero.call(call) } else { rivals[seat].call(call) };
            game.answer(&answer);
        }
        share_of_win(&game, hero_seat)
    };
    let mean_of_seats = |index| {
        let game = deal.game_without_gems(seed + index as u64);
        (0..seats).map(|seat| play(game.clone(), seat)).sum::<f64>() / seats as f64
    };
    let scores: Vec<f64> = (0..games / seats).into_par_iter().map(mean_of_seats).collect();
    let deals = scores.len() as f64;
    let mean = scores.iter().sum::<f64>() / deals;
    let variance = scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / (deals - 1.0);
    (mean, 1.96 * (variance / deals).sqrt())
}

/// The turns whose chance of winning lay in one tenth.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tenth {
    pub(crate) turns: usize,
    /// The sum of their chances.
    pub(crate) expected: f64,
    /// The sum of the wins that followed.
    pub(crate) won: f64,
}

/// Reviews `games` in which every seat is a copy of `player`. Turns after which the game is already
/// decided are left out, since they would flatter the first and last tenths.
pub(crate) fn calibration<S: Strategy + Clone + Sync>(
    (deal, seed, games): (Deal, u64, usize),
    player: &S,
    network: &Arc<Network>,
) -> [Tenth; 10] {
    let review = |index| {
        let game = deal.game_without_gems(seed + index as u64);
        let mut players = vec![StrategyPlayer::new("player", player.clone()); game.seats()];
        let (mut reviewer, mut chances) =
            (Reviewer::new(game, Effort::DEFAULT, network), Vec::new());
        while let Some((seat, call)) = reviewer.game().due() {
            let answer = players[seat].call(call);
            let open =
                reviewer.review(Some(&answer)).filter(|each| !each.chance.features.is_empty());
            chances.extend(open.map(|review| (seat, review.chance.value(network))));
            reviewer.answer(&answer);
        }
        let outcome = |(seat, chance)| (f64::from(chance), share_of_win(reviewer.game(), seat));
        chances.into_iter().map(outcome).collect::<Vec<_>>()
    };
    let mut tenths = [Tenth::default(); 10];
    for (chance, won) in (0..games).into_par_iter().flat_map_iter(review).collect::<Vec<_>>() {
        let tenth = &mut tenths[((chance * 10.0) as usize).min(9)];
        *tenth = Tenth {
            turns: tenth.turns + 1,
            expected: tenth.expected + chance,
            won: tenth.won + won,
        };
    }
    tenths
}

pub(crate) fn share_of_win(game: &Game, seat: usize) -> f64 {
    let won = game.winners().any(|winner| winner == seat);
    f64::from(won) / game.winners().count() as f64
}
