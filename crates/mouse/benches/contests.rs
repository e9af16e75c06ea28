//! Fastest routes a second, and `racer`'s whole contests a second, on one thread.
//!
//! The mazes are generated ones, or those of the folder that `MAZES` names.

use std::collections::BTreeMap;
use std::{env, fs};

use criterion::{Criterion, Throughput};
use maze_mouse::contest::{Contest, Robot, Route};
use maze_mouse::{House, Maze, Rules, Style};

fn mazes() -> Vec<Maze> {
    let Some(folder) = env::var_os("MAZES") else {
        let sizes = [(16, 200), (32, 50)].into_iter();
        let mazes = sizes.flat_map(|(side, count)| (0..count).map(move |index| (side, index)));
        return mazes.flat_map(|(side, index)| Style::Contest.generate(side, 2, index)).collect();
    };
    let files = fs::read_dir(folder).expect("MAZES names a folder").flatten();
    files.flat_map(|file| Maze::load(file.path())).collect()
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let mut by_width = BTreeMap::<u8, Vec<Maze>>::new();
    mazes().into_iter().for_each(|maze| by_width.entry(maze.map().width()).or_default().push(maze));
    for (width, mazes) in by_width {
        let mut group = criterion.benchmark_group(format!("{width} wide"));
        group.throughput(Throughput::Elements(mazes.len() as u64));
        group.bench_function("fastest route", |b| {
            b.iter(|| mazes.iter().filter_map(|it| Route::fastest(it, &Robot::CLASSIC)).count());
        });
        for contest in [Contest::APEC, Contest::JAPAN] {
            let rules = Rules { contest: Some(contest), ..Rules::default() };
            let race =
                |maze: &Maze| House::Racer.explore(maze, maze.starts()[0], rules, 0).0.actions;
            group.bench_function(format!("racer, {contest}"), |b| {
                b.iter(|| mazes.iter().map(race).sum::<u32>());
            });
        }
        group.finish();
    }
}
