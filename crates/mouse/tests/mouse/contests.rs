use maze_mouse::contest::Scoresheet;
use maze_mouse::mms::{Response, Session};
use maze_mouse::{
    Cell, Ending, Heading, House, Maze, Motion, Outcome, Rules, Style, Timeline, Trace, TracedRun,
};
use proptest::prelude::*;

use crate::config;
use crate::robots::{robot, small_maze};

/// The goal is two cells north of the start and two east.
const CORNER: &str = "\
o---o---o---o
|         G |
o   o---o   o
|   |       |
o   o---o---o
| S |       |
o---o---o---o
";
const THERE: &str = "FFRFF";
const BACK: &str = "RRFFLFFRR";

fn rules(contest: &str) -> Rules {
    Rules { contest: Some(contest.parse().unwrap()), ..Rules::default() }
}

fn drive(maze: &str, contest: &str, motions: &str) -> (Outcome, Trace) {
    let maze = Maze::parse(maze).unwrap();
    let mut run = TracedRun::new(&maze, maze.starts()[0], rules(contest));
    for motion in maze_mouse::Motions::try_from(motions.to_owned()).unwrap().iter() {
        run.perform(motion);
    }
    run.finish(Ending::Exit)
}

fn sheet(contest: &str, motions: &[&str]) -> Scoresheet {
    *drive(CORNER, contest, &motions.concat()).0.contest.unwrap()
}

fn times(sheet: &Scoresheet) -> Vec<Option<f64>> {
    sheet.runs.iter().map(|run| run.time).collect()
}

#[test]
fn a_search_is_slow_and_a_known_route_is_fast() {
    let sheet = sheet("apec", &[THERE, BACK, THERE]);
    assert_eq!(times(&sheet), [Some(1.0113), Some(0.6841)]);
    assert_eq!((sheet.runs[1].began, sheet.fastest), (3.6954, Some(0.6841)));
    assert_eq!(sheet.score, Some(0.8073));
    assert_eq!((sheet.best_run, sheet.search_time), (Some(0.6841), Some(3.6954)));
}

#[test]
fn a_passage_is_known_if_the_next_cell_was_visited() {
    let maze = CORNER.replace("o   o---o   o", "o   o   o   o");
    // The first run sees the middle of the top row, and the second enters it from a new cell.
    let maze = maze.replace("|   |       |\no   o---o---o", "|           |\no   o---o---o");
    let sheet = drive(&maze, "japan", "FFRFFZFRFLFRF").0.contest.unwrap();
    assert_eq!(times(&sheet)[1], Some(0.6344));
}

#[test]
fn the_phrasing_of_commands_makes_no_difference() {
    let by_cells = sheet("apec", &[THERE, BACK, THERE]);
    assert_eq!(sheet("apec", &["H4RH4", "LLLLLLH1H3LH4RR", "H3rH1rH3"]), by_cells);
    assert_eq!(sheet("apec", &["H0", THERE, "RRH3lH1lH3RR", "H3rH1rH2"]), by_cells);
}

#[test]
fn a_touch_costs_what_the_rules_say() {
    let scores = |contest| -> Vec<_> {
        let sheet = sheet(contest, &[THERE, "Z", THERE, BACK, THERE]);
        assert_eq!(sheet.touches, 1);
        sheet.runs.iter().map(|run| run.score.unwrap()).collect()
    };
    assert_eq!(scores("japan"), [1.0113, 0.6841, 0.6841]);
    assert_eq!(scores("ieee"), [1.0113, 30.6841, 0.6841]);
    assert_eq!(scores("apec"), [1.0113, 2.7512, 2.8634]);
    assert_eq!(sheet("apec", &[THERE, BACK, "Z", THERE]).touches, 0);
}

#[test]
fn a_crash_spoils_only_the_run_under_way() {
    let crashed = sheet("japan", &["H6RFF", BACK, THERE]);
    assert_eq!((times(&crashed), crashed.touches), (vec![None, Some(0.6841)], 1));
    let overshot = sheet("japan", &["FFRH6"]);
    assert_eq!((times(&overshot), overshot.touches), (vec![Some(1.0113)], 1));
}

#[test]
fn an_abandoned_run_counts_towards_the_limit() {
    let (outcome, _) = drive(CORNER, "japan,runs=2", &["FRRFRR", THERE, BACK, THERE].concat());
    assert_eq!((outcome.ending, outcome.actions), (Ending::Over, 11));
    assert_eq!(outcome.contest.unwrap().runs.iter().filter(|run| run.time.is_some()).count(), 1);
}

#[test]
fn a_run_that_finishes_late_does_not_count() {
    let (outcome, _) = drive(CORNER, "japan,minutes=0.07", &[THERE, BACK, THERE].concat());
    assert_eq!(outcome.ending, Ending::Over);
    assert_eq!(times(&outcome.contest.unwrap()), [Some(1.0113), None]);
}

#[test]
fn the_mms_score_is_taken_when_the_last_run_finishes() {
    assert_eq!(sheet("mms", &[THERE, BACK]).score, Some(9.9));
    assert_eq!(sheet("mms", &[THERE, "Z", "H4RH4"]).score, Some(12.1));
    assert_eq!(sheet("mms", &["FF"]).score, None);
}

#[test]
fn reset_is_pressed_for_a_bot_that_only_polls() {
    let maze = Maze::parse(CORNER).unwrap();
    let mut session = Session::new(&maze, maze.starts()[0], rules("apec"));
    let was_reset = |it: &mut Session| it.handle_line(b"wasReset") == Response::Reply("true\n");
    for _ in 0..2 {
        for command in ["moveForward 2", "turnRight", "moveForward 2"] {
            assert!(!was_reset(&mut session) && !was_reset(&mut session));
            session.handle_line(command.as_bytes());
        }
        assert!((0..10).any(|_| was_reset(&mut session)));
        session.handle_line(b"ackReset");
    }
    assert!(!(0..10).any(|_| was_reset(&mut session)));
    assert_eq!(session.run().ending(), Some(Ending::Exit));
    assert_eq!(times(&session.finish(Ending::Crash).0.contest.unwrap()).len(), 2);

    let mut session = Session::new(&maze, maze.starts()[0], Rules::default());
    assert!(!(0..100).any(|_| was_reset(&mut session)));
    assert!(session.is_waiting_for_reset() && session.run().ending().is_none());
}

#[test]
fn a_timeline_names_the_cells_that_hid_a_faster_route() {
    let mut hidden = 0;
    for index in 0..20 {
        let (maze, house) = (Style::Contest.generate(16, 1, index).unwrap(), House::FloodFill);
        let (outcome, trace) = house.explore(&maze, maze.starts()[0], rules("japan"), 0);
        let sheet = outcome.contest.unwrap();
        let missed = Timeline::new(&maze, &trace).unwrap().unwrap().missed;
        assert_eq!(missed.is_empty(), sheet.best_run == sheet.fastest, "{index}");
        hidden += usize::from(!missed.is_empty());
    }
    assert!((1..20).contains(&hidden));
}

fn motions() -> impl Strategy<Value = Vec<Motion>> {
    let turn = proptest::sample::select(
        &[Motion::Left, Motion::Right, Motion::HalfLeft, Motion::HalfRight][..],
    );
    let motion = prop_oneof![20 => (0..5_u32).prop_map(Motion::Advance), 20 => turn, 1 => Just(Motion::Reset)];
    proptest::collection::vec(motion, 0..400)
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_contest_replays_from_its_json(seed: u64, motions in motions(), contest in "apec|japan|ieee|mms") {
        let maze = Style::Braided.generate(4, seed, 0).unwrap();
        let mut run = TracedRun::new(&maze, maze.starts()[0], rules(&contest));
        for motion in motions {
            run.perform(motion);
        }
        let json = serde_json::to_string(&run.finish(Ending::Exit)).unwrap();
        let (outcome, trace): (Outcome, Trace) = serde_json::from_str(&json).unwrap();
        trace.verify(&maze, &outcome).unwrap();
        let timeline = Timeline::new(&maze, &trace).unwrap().unwrap();
        assert_eq!(timeline.motion_times.len(), outcome.actions as usize);
        assert!(timeline.motion_times.is_sorted());
        assert!(timeline.track.is_sorted_by_key(|point| point.time));
    }

    #[test]
    fn a_track_is_continuous_and_ends_with_the_last_run(seed: u64, side in 5..12_u8) {
        let maze = Style::Contest.generate(side, seed, 0).unwrap();
        let (outcome, trace) = House::FloodFill.explore(&maze, maze.starts()[0], rules("apec"), 0);
        let (sheet, timeline) = (outcome.contest.unwrap(), Timeline::new(&maze, &trace).unwrap().unwrap());
        let last = sheet.runs[sheet.runs.len() - 1];
        let ends = [last.began + last.time.unwrap(), sheet.fastest.unwrap()];
        for (track, end) in [timeline.track, timeline.fastest_track].iter().zip(ends) {
            assert!((f64::from(track[track.len() - 1].time) - end).abs() < 1e-3);
            for pair in track.windows(2) {
                let distance = (pair[1].x - pair[0].x).hypot(pair[1].y - pair[0].y);
                let turn = (pair[1].heading - pair[0].heading).abs();
                assert!(distance < 1.42 && (turn < 35.0 || distance == 0.0), "{pair:?}");
            }
        }
    }
}

fn race(maze: &Maze, house: House, contest: &str) -> Scoresheet {
    let (outcome, trace) = house.explore(maze, maze.starts()[0], rules(contest), 0);
    trace.verify(maze, &outcome).unwrap();
    // A mouse that is shut in its start cell cannot tell that from a phantom without trying.
    let is_shut_in =
        Heading::ALL.iter().all(|&way| maze.map().neighbour(trace.start.cell, way).is_none());
    assert!(
        (outcome.bumps == 0 || is_shut_in) && outcome.ending != Ending::Limit,
        "{outcome:?}\n{maze}"
    );
    *outcome.contest.unwrap()
}

#[test]
fn racer_finds_the_fastest_route_of_a_maze_that_it_plans_in_part() {
    for (seed, style) in (0..).zip([Style::Contest, Style::Braided, Style::Perfect]) {
        let maze = style.generate(34, seed, 0).unwrap();
        let sheet = race(&maze, House::Racer, "japan,runs=50,minutes=1000");
        assert_eq!(sheet.score, sheet.fastest, "{maze}");
    }
}

#[test]
fn racer_beats_flood_fill_under_every_set_of_rules() {
    let mazes: Vec<_> =
        (0..30).map(|index| Style::Contest.generate(16, 7, index).unwrap()).collect();
    for contest in ["apec", "apec,robot=beginner", "japan", "ieee", "mms"] {
        let total =
            |house| mazes.iter().map(|it| race(it, house, contest).score.unwrap()).sum::<f64>();
        assert!(total(House::Racer) < total(House::FloodFill), "{contest}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, ..config() })]

    #[test]
    fn racer_drives_the_fastest_route_when_searching_is_free(maze in small_maze(), robot in robot()) {
        let sheet = race(&maze, House::Racer, &format!("japan,runs=50,minutes=1000,robot={robot}"));
        assert_eq!(sheet.score.is_some(), sheet.fastest.is_some());
        // For some robots a search run is faster still.
        assert!(sheet.score <= sheet.fastest.map(|it| it + 2e-4), "{sheet:?} {robot}\n{maze}");
    }

    #[test]
    fn racer_finishes_although_passing_the_start_uses_a_run(seed: u64, runs in 2..6, x in 0..8_u8) {
        let maze = Style::Perfect.generate(8, seed, 0).unwrap();
        let maze = maze.with_start(format!("{x},0").parse().unwrap()).unwrap();
        let exits = Heading::ALL.into_iter().filter_map(|way| maze.map().neighbour(Cell::new(x, 0), way));
        prop_assume!(exits.count() <= runs as usize);
        for name in ["japan", "apec"] {
            assert!(race(&maze, House::Racer, &format!("{name},runs={runs}")).score.is_some(), "{maze}");
        }
    }

    #[test]
    fn racer_keeps_within_the_limits(seed: u64, side in 5..14_u8, runs in 1..4, seconds in 10..120) {
        let maze = Style::Contest.generate(side, seed, 0).unwrap();
        let search = race(&maze, House::Racer, "japan,runs=1").score.unwrap();
        let fastest = race(&maze, House::Racer, "japan");
        assert!(fastest.score <= fastest.fastest);
        for name in ["japan", "apec"] {
            let minutes = f64::from(seconds) / 60.0;
            let sheet = race(&maze, House::Racer, &format!("{name},runs={runs},minutes={minutes}"));
            assert!(sheet.score.is_some() || search > f64::from(seconds), "{name}\n{maze}");
            if runs > 1 && f64::from(seconds) > 3.0 * search + 5.0 {
                assert!(sheet.best_run < Some(search), "{name} {sheet:?}\n{maze}");
            }
        }
    }
}
