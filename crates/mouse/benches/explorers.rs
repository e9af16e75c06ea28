//! Moves a second of `flood-fill` and runs a second of `scout`, on one thread, with each run's
//! set-up included.

use criterion::{Criterion, Throughput};
use maze_mouse::{House, Maze, Rules, Style};

/// Too many runs for a processor to learn their branches.
const RUNS: usize = 320;
/// As many of the scout's runs on the largest mazes would take minutes.
const LARGEST_SCOUT_RUNS: usize = 4;

/// Mazes with `runs` starts in all.
fn mazes(style: Style, side: u8, runs: usize) -> Vec<Maze> {
    let generate = |index| style.generate(side, 2, index as u64).expect("the side is allowed");
    (0..runs / generate(0).starts().len()).map(generate).collect()
}

fn moves(house: House, mazes: &[Maze]) -> u64 {
    let runs = mazes.iter().flat_map(|maze| maze.starts().iter().map(move |&start| (maze, start)));
    let explore = |(maze, start)| house.explore(maze, start, Rules::default(), 0).0;
    runs.map(explore).map(|outcome| outcome.total_moves as u64).sum()
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let usual = Style::ALL.map(|style| (style, style.usual_side()));
    let largest = [Style::Perfect, Style::Contest].map(|style| (style, Maze::MAX_WALL_SIDE));
    for house in [House::FloodFill, House::Scout] {
        let mut group = criterion.benchmark_group(house.to_string());
        for (style, side) in usual.into_iter().chain(largest) {
            let is_slow = house == House::Scout && side == Maze::MAX_WALL_SIDE;
            let runs = if is_slow { LARGEST_SCOUT_RUNS } else { RUNS };
            let mazes = mazes(style, side, runs);
            let elements = if house == House::Scout { runs as u64 } else { moves(house, &mazes) };
            group.throughput(Throughput::Elements(elements));
            group.bench_function(format!("{style} {side}x{side}"), |b| {
                b.iter(|| moves(house, &mazes));
            });
        }
        group.finish();
    }
}
