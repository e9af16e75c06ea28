use maze_mouse::contest::Contest;
use maze_mouse::{House, Kind, Routes, Rules, Style, standard_suite};

#[test]
fn every_style_in_every_size_is_solvable_from_every_start() {
    for style in Style::ALL {
        let mazes =
            (0..=65).flat_map(|side| (0..4).map(move |index| style.generate(side, 9, index)));
        let mazes: Vec<_> = mazes.flatten().collect();
        let (sides, starts) = match style.kind() {
            Kind::Blocks => (11, 16),
            Kind::Walls => (if style == Style::Contest { 60 } else { 63 }, 1),
        };
        assert_eq!(mazes.len(), 4 * sides, "{style}");
        for maze in mazes {
            let routes = Routes::new(&maze);
            let solvable = maze.starts().iter().filter_map(|&start| routes.shortest(start));
            assert_eq!(solvable.count(), starts, "{maze}");
        }
    }
}

#[test]
fn neighbouring_seeds_share_no_mazes() {
    let maze = |seed, index| Style::Caves.generate(22, seed, index).unwrap();
    assert_ne!(maze(1, 0), maze(0, 1));
    assert_ne!(maze(1, 0), maze(1, 1));
}

fn fingerprint(texts: impl Iterator<Item = String>) -> u64 {
    let mix = |hash: u64, byte| hash.wrapping_mul(31).wrapping_add(u64::from(byte));
    texts.flat_map(String::into_bytes).fold(0, mix)
}

#[test]
fn a_seed_gives_the_same_mazes_in_every_size_for_ever() {
    let of_style = |style: Style| {
        let mazes = (0..=64).filter_map(|side| style.generate(side, 7, side.into()).ok());
        fingerprint(mazes.map(|maze| maze.to_string())) % 1_000_000
    };
    assert_eq!(
        Style::ALL.map(of_style),
        [265192, 14680, 645568, 101664, 736888, 901730, 135990, 469892]
    );
}

/// The figures are the explorers' mean scores in real mazes, which `docs/contests.md` describes.
#[test]
fn the_wall_suite_predicts_real_contests() {
    let (suite, contest) = (standard_suite(Kind::Walls), Contest::APEC);
    let rules = Rules { contest: Some(contest), ..Rules::default() };
    for (house, real) in [
        (House::LeftWall, 338.9),
        (House::DepthFirst, 11.73),
        (House::FloodFill, 11.54),
        (House::Racer, 10.13),
    ] {
        let scores = suite.iter().map(|(_, maze)| {
            let (outcome, _) = house.explore(maze, maze.starts()[0], rules, 0);
            outcome.contest.unwrap().score.unwrap_or(contest.unfinished_score())
        });
        let mean = scores.sum::<f64>() / suite.len() as f64;
        assert!((mean / real - 1.0).abs() < 0.1, "{house}: {mean} against {real}");
    }
}

/// People compare figures on these mazes, so a failure here is a fault in the change.
#[test]
fn the_standard_suites_never_change() {
    let of_suite = |kind| {
        let suite = standard_suite(kind);
        (suite.len(), fingerprint(suite.iter().map(|(name, maze)| format!("{name}\n{maze}"))))
    };
    assert_eq!(of_suite(Kind::Blocks), (40, 13269348839194759132));
    assert_eq!(of_suite(Kind::Walls), (120, 11993859617512435191));
}
