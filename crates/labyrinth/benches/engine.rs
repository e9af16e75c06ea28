//! The time of one decision, and of whole games, on positions that no tuning has seen.

#![allow(missing_docs, reason = "criterion's macros define public functions")]

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use maze_labyrinth::referee::play_unguarded;
use maze_labyrinth::{Deal, House, Size, Strategy, StrategyPlayer};

const HOUSES: [House; 2] = [House::Euclid, House::Riemann];

/// Too many for the branch predictor to learn.
const POSITIONS: u64 = 20_000;

fn decisions(criterion: &mut Criterion) {
    for side in [7, 15, 31, 64] {
        let size = Size::new(side, side).unwrap();
        let deal = Deal::new(size, 2, 0).unwrap();
        let games: Vec<_> = (0..POSITIONS).map(|seed| deal.game_without_gems(seed)).collect();
        for house in HOUSES {
            let (mut strategy, mut games) = (house.strategy(0), games.iter().cycle());
            criterion.bench_function(&format!("decision/{house}/{size}"), |bencher| {
                bencher.iter(|| {
                    let game = games.next().unwrap();
                    strategy.choose(game.state(), game.players().next().unwrap().2.goal)
                });
            });
        }
    }
}

fn games(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("turns");
    for goals in [0, 7] {
        let deal = Deal::new(Size::STANDARD, 2, goals).unwrap();
        let play = |seed| {
            let mut game = deal.game_without_gems(black_box(seed));
            let mut players =
                HOUSES.map(|house| StrategyPlayer::new(house.name(), house.strategy(0)));
            play_unguarded(&mut game, &mut players, |_, _| ());
            u64::from(game.turns())
        };
        let play_all = || (0..POSITIONS).map(play).sum();
        group.throughput(Throughput::Elements(play_all())).sample_size(20);
        group.bench_function(format!("{goals} extra goals"), |bencher| bencher.iter(play_all));
    }
}

criterion_group!(benches, decisions, games);
criterion_main!(benches);
