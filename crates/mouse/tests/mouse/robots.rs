use maze_mouse::contest::{Contest, Robot, Route};
use maze_mouse::{Cell, Heading, House, Maze, Rules, Square};
use proptest::prelude::*;

use crate::config;

/// The route whose inner passages are these.
fn route(robot: &Robot, passages: &str) -> Route {
    let mut steps = vec![Heading::North];
    for passage in passages.chars() {
        steps.push(steps[steps.len() - 1].turned("SR.L".find(passage).unwrap() as u8));
    }
    Route::new(robot, Cell::new(30, 30), &steps)
}

fn pieces(robot: &Robot, passages: &str) -> String {
    let route = route(robot, passages);
    route.legs().flatten().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

#[test]
fn known_paths_take_these_times() {
    let times = [
        ("", 0.1546),
        ("SSS", 0.4188),
        ("SLS", 0.6841),
        ("LRL", 0.6344),
        ("LLR", 0.722),
        ("RLLR", 0.902),
    ];
    for (passages, seconds) in times {
        assert!((route(&Robot::CLASSIC, passages).seconds - seconds).abs() < 1e-4, "{passages}");
    }
}

#[test]
fn bends_are_split_into_turns_and_diagonals() {
    assert_eq!(
        pieces(&Robot::CLASSIC, "SLLRLRRLLSRR"),
        "straight 1, left 135 in, diagonal 2, right 90 diagonal, left 135 out, right 180"
    );
    let slow = |passages: &str, robot| pieces(robot, passages).matches("search speed").count();
    assert_eq!(slow("RLLLSL", &Robot::CLASSIC), 4);
    assert_eq!(slow("LRSLLSR", &Robot::BEGINNER), 2);
}

#[test]
fn the_presets_have_these_figures() {
    let seconds = |robot| route(robot, "SSSSSSSSSSSSSSSLSRRSLLRLRLRLRLRRL").seconds;
    assert_eq!(
        [&Robot::CLASSIC, &Robot::BEGINNER].map(|it| format!("{:.4}", seconds(it))),
        ["3.6982", "7.9927"]
    );
    let limits = Contest::presets();
    let limits: Vec<_> = limits.map(|it| (it.max_runs(), it.unfinished_score())).collect();
    assert_eq!(limits, [(5, 422.0), (5, 600.0), (1000, 630.0), (5, 2000.0), (5, 600.0)]);
}

#[test]
fn a_stored_contest_has_every_figure() {
    assert_eq!(
        String::from(Contest::APEC.with_robot(Some(Robot::SEARCH_ONLY))),
        "apec,runs=5,minutes=7,search_penalty=2,touch_penalty=2,restart_penalty=0,\
         robot=search-only,cell=180,search_speed=400,stop=1"
    );
    for contest in Contest::presets() {
        let stored = String::from(contest);
        assert!(stored.contains(",robot=classic,cell=180,") && stored.ends_with(",stop=1"));
        assert_eq!(stored.try_into(), Ok(contest));
    }
}

#[test]
fn a_stored_apec_that_gives_no_runs_has_seven() {
    let read = |stored: &str| Contest::try_from(stored.to_owned()).unwrap().to_string();
    assert_eq!(read("apec"), "apec,runs=7");
    assert_eq!(read("apec,minutes=3,robot=beginner"), "apec,runs=7,minutes=3,robot=beginner");
    assert_eq!([read("apec,runs=5"), read("japan")], ["apec", "japan"]);
}

#[test]
fn a_search_only_robot_takes_known_cells_at_search_speed() {
    for (source, cell_seconds) in [("search-only", 0.45), ("search-only,search_speed=900", 0.2)] {
        let robot = Robot::load(source).unwrap();
        assert_eq!(robot.to_string(), source);
        // Six straight passages, the half cells at the ends, and six quarter circles.
        let cells = 7.0 + 6.0 * std::f64::consts::FRAC_PI_4;
        assert!((route(&robot, "SSSLSRRSLRLS").seconds - cells * cell_seconds).abs() < 1e-9);
    }
    let refusal = Robot::load("search-only,top_speed=900").unwrap_err();
    assert!(refusal.to_string().contains("it has cell, search_speed, stop"));
}

#[test]
fn a_robot_that_could_beat_the_fastest_route_is_refused_unless_it_is_stored() {
    for changes in ["search_speed=3000,stop=0", "search_speed=1000", "search_speed=100,turn_90=3"] {
        let contest = format!("japan,robot=classic,{changes}");
        let refusal = Robot::load(&format!("classic,{changes}")).unwrap_err();
        assert!(refusal.to_string().contains("could beat the fastest route"));
        assert_eq!(Contest::load(&contest), Err(refusal));
        assert!(Contest::try_from(contest).is_ok());
    }
    for source in ["classic,stop=0", "classic,search_speed=700", "beginner,search_speed=430"] {
        assert!(Robot::load(source).is_ok(), "{source}");
    }
}

fn load_file<T>(load: fn(&str) -> T, contents: impl AsRef<[u8]>) -> T {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, contents).unwrap();
    load(file.path().to_str().unwrap())
}

#[test]
fn a_file_changes_a_preset() {
    let robot = Robot::load("Beginner, top_speed=1500.5, diagonals=true").unwrap();
    let text = "top_speed = 1_500.5 # mm/s\ndiagonals = true\npreset = 'beginner'\n";
    assert_eq!(load_file(Robot::load, text), Ok(robot));
    assert_eq!(
        load_file(Robot::load, format!("\u{feff}{}", text.replace('\n', "\r\n"))),
        Ok(robot)
    );
    assert_eq!(load_file(Robot::load, text.replace("true", "\"true\"")), Ok(robot));
    assert_eq!(robot.to_string(), "beginner,top_speed=1500.5,diagonals=true");

    let both = format!("preset = \"ieee\"\nruns = 3\n[robot]\n{text}");
    let contest = load_file(Contest::load, &both).unwrap();
    assert_eq!(contest.to_string(), format!("ieee,runs=3,robot={robot}"));
    assert_eq!(contest.to_string().parse(), Ok(contest));
    assert_eq!(load_file(Robot::load, &both), Ok(robot));
}

#[test]
fn impossible_figures_are_refused_by_name() {
    for (text, refusal) in [
        (
            "\nsearch_speed = 0.6",
            "line 2: `search_speed` must be a number from 20 to 20000 (mm/s), not 0.6",
        ),
        ("acceleration = nan", "`acceleration` must be a number"),
        ("turn_90 = \"fast\"", "`turn_90` must be a number"),
        ("diagonals = 1", "`diagonals` must be true or false"),
        ("top_speed = 500", "`top_speed` (500) must be at least `turn_speed` (840)"),
        (
            "top_speed = 300\nturn_speed = 300\nsearch_speed = 200",
            "`turn_90` (0.375), `turn_180` (0.563), ",
        ),
        ("topspeed = 500", "no setting `topspeed`; it has cell, search_speed"),
        ("preset = 'expert'", "no robot is called `expert`; choose one of classic, beginner"),
        ("stop = 1\nstop = 2", "line 2: duplicate key"),
        ("preset = 'beginner'\n[robot]\nstop = 2", "line 1: no contest is called `beginner`"),
        ("stop = 2\n[robot]\ncell = 90", "line 1: this contest has no setting `stop`"),
        ("turn_90 = 0,45", "like 0.45 (no unit or comma)"),
        ("", "no settings"),
    ] {
        let error = load_file(Robot::load, text).unwrap_err().to_string();
        assert!(error.contains(refusal), "{error}");
    }
    for (source, refusal) in
        [("apec,runs=0", "`runs`"), ("mms,touch_penalty=1", "no setting"), ("apek", "apec, japan")]
    {
        assert!(Contest::load(source).unwrap_err().to_string().contains(refusal));
    }
    let stored = serde_json::to_string(&Rules { contest: Some(Contest::APEC), ..Rules::default() });
    let edited = serde_json::from_str::<Rules>(
        &stored.unwrap().replace("acceleration=8400", "acceleration=0"),
    );
    assert!(edited.unwrap_err().to_string().contains("`acceleration`"));
}

/// Robots near the default, and others for which a loop or a dead end can be the fastest way.
pub(crate) fn robot() -> impl Strategy<Value = Robot> {
    let figures = [
        ("search_speed", 600.0),
        ("turn_speed", 840.0),
        ("acceleration", 8400.0),
        ("top_speed", 3000.0),
        ("diagonal_acceleration", 7200.0),
        ("diagonal_top_speed", 2400.0),
        ("turn_45", 0.257),
        ("turn_90", 0.375),
        ("turn_135", 0.465),
        ("turn_180", 0.563),
        ("turn_diagonal_90", 0.388),
        ("stop", 0.8),
    ];
    let spread = prop_oneof![Just(1.2_f64), Just(2.0), Just(8.0)];
    let powers = proptest::array::uniform12(-1.0..1.0);
    (spread, powers, proptest::bool::weighted(0.75)).prop_filter_map(
        "its figures must be possible",
        move |(spread, powers, diagonals)| {
            let changes = figures.iter().zip(powers);
            let changes = changes
                .map(|((name, usual), power)| format!(",{name}={}", usual * spread.powf(power)));
            format!("classic,diagonals={diagonals}{}", changes.collect::<String>()).parse().ok()
        },
    )
}

/// A maze of 4 by 4 with walls at random, and its start and goals anywhere.
pub(crate) fn small_maze() -> impl Strategy<Value = Maze> {
    let walls = proptest::collection::vec(proptest::bool::weighted(0.27), 81);
    (walls, [0..16_usize, 0..16, 0..16]).prop_map(|(walls, [start, goal, other_goal])| {
        let square = |row: usize, column: usize| {
            let is_wall =
                row.is_multiple_of(8) || column.is_multiple_of(8) || walls[9 * row + column];
            match (row % 2, column % 2, row / 2 * 4 + column / 2) {
                (0, 0, _) => "o",
                (0, _, _) => ["   ", "---"][usize::from(is_wall)],
                (_, 0, _) => [" ", "|"][usize::from(is_wall)],
                (.., cell) if cell == start => " S ",
                (.., cell) if cell == goal || cell == other_goal && start % 2 == 0 => " G ",
                _ => "   ",
            }
        };
        let row = |row| (0..9).map(|column| square(row, column)).collect::<String>() + "\n";
        Maze::parse((0..9).map(row).collect::<String>()).unwrap()
    })
}

/// The least time of every run that goes on from `steps`, with at most two cells entered again.
fn by_every_route(
    maze: &Maze,
    robot: &Robot,
    cells: &mut Vec<Cell>,
    steps: &mut Vec<Heading>,
    repeats: u8,
) -> f64 {
    let (map, mut best) = (maze.map(), f64::INFINITY);
    for way in Heading::ALL {
        let next = map.neighbour(cells[cells.len() - 1], way).filter(|&next| next != cells[0]);
        let Some(next) = next else { continue };
        let repeats = repeats + u8::from(cells.contains(&next));
        cells.push(next);
        steps.push(way);
        if map.at(next) == Square::Goal {
            best = best.min(Route::new(robot, cells[0], steps).seconds);
        } else if repeats <= 2 {
            best = best.min(by_every_route(maze, robot, cells, steps, repeats));
        }
        cells.pop();
        steps.pop();
    }
    best
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, ..config() })]

    #[test]
    fn no_route_beats_the_fastest(maze in small_maze(), robot in robot()) {
        let (map, start) = (maze.map(), maze.starts()[0].cell);
        let best = by_every_route(&maze, &robot, &mut vec![start], &mut Vec::new(), 0);
        let Some(Route { seconds, cells, .. }) = Route::fastest(&maze, &robot) else {
            assert_eq!(best, f64::INFINITY);
            return Ok(());
        };
        assert!(seconds < best + 1e-5, "{seconds} against {best} for {robot}\n{maze}");
        let is_step = |pair: &[Cell]| Heading::ALL.iter().any(|&way| map.neighbour(pair[0], way) == Some(pair[1]));
        assert!(cells[0] == start && cells.windows(2).all(is_step));
        let first_goal = cells[1..].iter().position(|&cell| cell == start || map.at(cell) == Square::Goal);
        assert_eq!(first_goal, Some(cells.len() - 2));
    }

    #[test]
    fn a_robot_is_read_as_it_is_written(robot in robot()) {
        assert_eq!(robot.to_string().parse(), Ok(robot));
        assert_eq!(String::from(robot).try_into(), Ok(robot));
    }

    #[test]
    fn a_robot_that_loads_beats_the_fastest_route_only_by_hundredths(maze in small_maze(), robot in robot()) {
        if Robot::load(&robot.to_string()).is_ok() {
            let rules = Rules { contest: Some(Contest::JAPAN.with_robot(Some(robot))), ..Rules::default() };
            let sheet = House::Racer.explore(&maze, maze.starts()[0], rules, 0).0.contest.unwrap();
            assert!(sheet.best_run >= sheet.fastest.map(|it| it - 0.1), "{sheet:?} {robot}\n{maze}");
        }
    }
}
