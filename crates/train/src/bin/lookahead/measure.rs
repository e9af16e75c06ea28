//! Measures the player's strength against a rival.

use maze_labyrinth::{Deal, Game, Player, Strategy, StrategyPlayer};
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

pub(crate) fn share_of_win(game: &Game, seat: usize) -> f64 {
    let won = game.winners().any(|winner| winner == seat);
    f64::from(won) / game.winners().count() as f64
}
