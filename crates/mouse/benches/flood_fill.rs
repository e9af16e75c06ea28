//! Moves a second of `flood-fill` on one thread, with each run's set-up included.

use criterion::{Criterion, Throughput};
use maze_mouse::{House, Maze, Rules, Style};

/// Too many runs for a processor to learn their branches.
const RUNS: usize = 320;

fn moves(mazes: &[Maze]) -> u64 {
    let runs = mazes.iter().flat_map(|maze| maze.starts().iter().map(move |&start| (maze, start)));
    let explore = |(maze, start)| House::FloodFill.explore(maze, start, Rules::default(), 0).0;
    runs.map(explore).map(|outcome| outcome.total_moves as u64).sum()
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let mut group = criterion.benchmark_group("flood-fill");
    let usual = Style::ALL.map(|style| (style, style.usual_side()));
    for (style, side) in usual.into_iter().chain([(Style::Perfect, 64), (Style::Contest, 64)]) {
        let generate = |index| style.generate(side, 2, index as u64).expect("the side is allowed");
        let mazes: Vec<_> = (0..RUNS / generate(0).starts().len()).map(generate).collect();
        group.throughput(Throughput::Elements(moves(&mazes)));
        group.bench_function(format!("{style} {side}x{side}"), |b| b.iter(|| moves(&mazes)));
    }
    group.finish();
}
