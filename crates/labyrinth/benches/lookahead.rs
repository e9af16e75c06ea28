//! The time of one decision by `lookahead`, with all that it has learnt earlier in the game.

#![allow(missing_docs, reason = "criterion's macros define public functions")]

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use maze_labyrinth::{Call, Deal, Effort, Euclid, Lookahead, Player, Size, State, StrategyPlayer};

/// Few enough to be played before each measurement.
const DECISIONS: usize = 100;

/// The player as it is before each of its first decisions against Euclid, and what it is shown.
fn moments(deal: Deal) -> Vec<(StrategyPlayer<Lookahead>, State)> {
    let mut moments = Vec::new();
    for mut game in (0..).map(|seed| deal.game_without_gems(seed)) {
        let mut hero = StrategyPlayer::new("lookahead", Lookahead::new(Effort::DEFAULT));
        let mut rivals = vec![StrategyPlayer::new("euclid", Euclid); game.seats() - 1];
        while let Some((seat, call)) = game.due() {
            if let (0, Call::TakeTurn(state)) = (seat, call) {
                moments.push((hero.clone(), state.clone()));
            }
            if moments.len() == DECISIONS {
                return moments;
            }
            let answer = if seat == 0 { hero.call(call) } else { rivals[seat - 1].call(call) };
            game.answer(&answer);
        }
    }
    moments
}

fn decisions(criterion: &mut Criterion) {
    for (side, players) in [(7, 2), (7, 4), (7, 6), (9, 2), (15, 6), (31, 2), (64, 2)] {
        let size = Size::new(side, side).unwrap();
        let moments = moments(Deal::new(size, players, 7).unwrap());
        let mut moments = moments.iter().cycle();
        criterion.bench_function(&format!("decision/lookahead/{size}/{players}"), |bencher| {
            bencher.iter_batched(
                || moments.next().unwrap().clone(),
                |(mut player, state)| player.take_turn(&state),
                BatchSize::SmallInput,
            );
        });
    }
}

criterion_group!(benches, decisions);
criterion_main!(benches);
