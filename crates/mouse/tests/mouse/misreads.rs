use maze_mouse::contest::Contest;
use maze_mouse::mms::{Response, Session};
use maze_mouse::{
    Action, Ending, Explorer, House, Kind, Maze, Misread, Pose, Reading, Rules, SensorErrors,
    Square, Style, Until, View, explore,
};
use proptest::prelude::*;

use crate::{blocks, config, maze_and_start, start, walls};

fn planted(maze: Maze, readings: &[&str]) -> Maze {
    maze.with_sensor_errors(SensorErrors::only(readings.iter().map(|it| it.parse().unwrap())))
}

fn noisy(maze: Maze, chance: f64, seed: u64) -> Maze {
    maze.with_sensor_errors(SensorErrors { chance, seed, ..SensorErrors::default() })
}

fn contest(rules: &str) -> Rules {
    Rules { contest: Some(Contest::load(rules).unwrap()), ..Rules::default() }
}

/// The replies to `commands`, and the wrong readings among them.
fn ask(maze: &Maze, commands: &str) -> (String, Vec<Misread>) {
    let rules = Rules { until: Until::Exit, ..Rules::default() };
    let mut session = Session::new(maze, maze.starts()[0], rules);
    let reply = |command: &str| match session.handle_line(command.as_bytes()) {
        Response::Reply(reply) => reply.trim().to_owned(),
        other => panic!("{command}: {other:?}"),
    };
    let replies: Vec<_> = commands.split(", ").map(reply).collect();
    (replies.join(" "), session.finish(Ending::Exit).1.misreads)
}

#[test]
fn a_reading_lasts_for_one_stay_and_motion_never_lies() {
    let maze = planted(walls(), &["0,0:n", "0,0:e:2"]);
    let (replies, misreads) = ask(
        &maze,
        "wallFront, turnRight, wallLeft, wallFront, turnLeft, moveForward, wallBack, ackReset, \
         wallFront, turnRight, wallFront, moveForward, wallFront",
    );
    assert_eq!(replies, "true ack true true ack ack false ack false ack false crash false");
    let named: Vec<_> = misreads.iter().map(Misread::to_string).collect();
    let expected =
        ["a phantom wall north of 0,0 after action 0", "a missed wall east of 0,0 after action 5"];
    assert_eq!(named, expected);
}

#[test]
fn a_wall_is_misread_from_an_edge_from_afar_and_on_the_border() {
    let from_edge = ask(&planted(walls(), &["0,1:e"]), "moveForwardHalf, wallFrontRight, wallLeft");
    assert_eq!(from_edge.0, "ack true true");
    let from_afar =
        ask(&planted(walls(), &["0,1:n:1:0,0"]), "wallFront 999, moveForward, wallFront");
    assert_eq!(from_afar.0, "false ack true");
    assert_eq!(ask(&planted(walls(), &["0,0:w"]), "wallLeft 99").0, "false");
    assert_eq!(ask(&planted(blocks(), &["0,0:n"]), "wallFront, moveForward").0, "true ack");
}

#[test]
fn readings_are_wrong_as_often_as_asked_in_any_order() {
    let maze = noisy(walls(), 0.1, 7);
    let readings = |sides: &str| {
        let lap = format!("{sides}, moveForward, {sides}, ackReset");
        let misreads = ask(&maze, &vec![lap; 500].join(", ")).1;
        SensorErrors::only(misreads.iter().map(|it| it.reading)).planted
    };
    let wrong = readings("wallFront, wallLeft, wallRight, wallBack");
    // There are 4,000 readings, so the standard deviation is 19.
    assert!((340..460).contains(&wrong.len()), "{}", wrong.len());
    assert_eq!(wrong, readings("wallBack, wallRight, wallRight, wallFront, wallLeft"));
}

#[test]
fn readings_are_written_as_they_are_read() {
    for text in ["3,4:n", "0,63:w:2", "3,4:e:1:1,4"] {
        assert_eq!(text.parse::<Reading>().unwrap().to_string(), text);
    }
    for text in ["", "3,4", "3,4:up", "3,4:n:0", "3,4:n:", "64,0:n", "3,4:n:1:1,4:5"] {
        assert!(text.parse::<Reading>().is_err(), "{text}");
    }
}

/// Takes the actions that it is given, and keeps each view.
struct Script<I>(I, Vec<View>);

impl<I: Iterator<Item = Action>> Explorer for Script<I> {
    fn act(&mut self, view: &View) -> Option<Action> {
        self.1.push(view.clone());
        self.0.next()
    }
}

fn views(maze: &Maze, start: Pose, actions: Vec<Action>) -> Vec<View> {
    let mut script = Script(actions.into_iter(), Vec::new());
    explore(maze, start, Rules::default(), &mut script);
    script.1
}

#[test]
fn a_view_keeps_a_wall_that_it_hit_and_drops_one_that_it_drove_through() {
    use Action::{Forward, Left, Right};
    let maze = planted(walls(), &["0,0:n", "0,0:e"]);
    let Pose { cell, heading: north } = maze.starts()[0];
    let views = views(&maze, maze.starts()[0], vec![Right, Forward, Left, Forward]);
    let sides = |view: &View| [north, north.right()].map(|side| view.map().beside(cell, side));
    assert_eq!(sides(&views[0]), [Square::Blocked, Square::Open]);
    assert!(views[2].bumped() && !views[2].senses().wall_ahead && !views[3].bumped());
    assert_eq!(sides(&views[4]), [Square::Open, Square::Blocked]);
}

#[test]
fn wrong_first_readings_do_not_turn_a_view_of_a_block_maze() {
    let poses = |maze: Maze| {
        let views = views(&maze, start(&maze, "nw:e"), vec![Action::Right, Action::Forward]);
        views.iter().map(View::pose).collect::<Vec<_>>()
    };
    assert_eq!(poses(noisy(blocks(), 1.0, 0)), poses(blocks()));
}

#[test]
fn racer_recovers_where_flood_fill_gives_up() {
    let finished = |house: House, chance| {
        let finishes = |&index: &u64| {
            let maze = noisy(Style::Contest.generate(16, 5, index).unwrap(), chance, index << 40);
            house.explore(&maze, maze.starts()[0], contest("apec"), 0).0.is_solved()
        };
        (0..20).filter(finishes).count()
    };
    assert_eq!([0.01, 0.05].map(|chance| finished(House::Racer, chance)), [20, 20]);
    assert!(finished(House::FloodFill, 0.05) < 10);
}

#[test]
fn racer_finishes_when_phantoms_shut_it_in() {
    for readings in [&["0,0:n"][..], &["0,1:e"], &["1,1:e"], &["1,1:e", "1,1:e:2"]] {
        let maze = planted(walls(), readings);
        let (outcome, _) = House::Racer.explore(&maze, maze.starts()[0], contest("apec"), 0);
        assert!(outcome.is_solved() && outcome.bumps == 0, "{readings:?}: {outcome:?}");
    }
}

#[test]
fn flood_fill_does_not_circle_a_goal_that_seems_shut_in() {
    for index in 0..60 {
        let maze = noisy(Style::Contest.generate(16, 5, index).unwrap(), 0.01, index << 40);
        let (_, trace) = House::FloodFill.explore(&maze, maze.starts()[0], contest("apec"), 0);
        let motions = trace.motions.to_string();
        assert!(["FL", "FR"].iter().all(|turn| !motions.contains(&turn.repeat(8))), "{index}");
    }
}

#[test]
fn racer_does_not_repeat_a_run_for_the_penalty_of_a_touch() {
    let mut touched = 0;
    for index in 0..20 {
        let maze = noisy(Style::Contest.generate(16, 5, index).unwrap(), 0.01, index << 40);
        let (outcome, _) = House::Racer.explore(&maze, maze.starts()[0], contest("apec"), 0);
        let sheet = outcome.contest.unwrap();
        let times: Vec<_> = sheet.runs.iter().filter_map(|run| run.time).collect();
        assert!(times.windows(2).all(|pair| pair[0] != pair[1]), "{index}: {times:?}");
        touched += sheet.touches;
    }
    assert!(touched > 0);
}

proptest! {
    #![proptest_config(config())]

    /// The recorded readings alone must make an explorer do the same again.
    #[test]
    fn every_explorer_survives_misreads_and_repeats_from_its_trace(
        (maze, start) in maze_and_start(),
        house in proptest::sample::select(House::ALL),
        chance in proptest::sample::select(&[0.01, 0.05, 0.3, 1.0][..]),
        rules in proptest::sample::select(&["", "apec", "japan", "mms"][..]),
        seed: u64,
    ) {
        let is_contest = maze.kind() == Kind::Walls && !rules.is_empty();
        let rules = if is_contest { contest(rules) } else { Rules::default() };
        let rules = Rules { max_actions: Some(1000), ..rules };
        let (outcome, trace) = house.explore(&noisy(maze.clone(), chance, seed), start, rules, 0);
        trace.verify(&maze, &outcome).unwrap();
        let again = house.explore(&maze.with_sensor_errors(trace.sensor_errors()), start, rules, 0);
        prop_assert_eq!(again, (outcome, trace));
    }

    #[test]
    fn a_replay_shows_the_map_and_the_pose_of_the_view(
        (maze, start) in maze_and_start().prop_filter("walls", |it| it.0.kind() == Kind::Walls),
        actions in proptest::collection::vec(proptest::sample::select(&Action::ALL[..]), 0..80),
        seed: u64,
    ) {
        let mut script = Script(actions.into_iter(), Vec::new());
        let (_, trace) = explore(&noisy(maze.clone(), 0.2, seed), start, Rules::default(), &mut script);
        let mut replay = trace.replay(&maze).unwrap();
        for (view, motion) in script.1.iter().zip(trace.motions.iter()) {
            prop_assert_eq!(view.pose(), Some(replay.run().pose()));
            for (cell, side) in maze.map().cells().flat_map(|it| maze_mouse::Heading::ALL.map(|side| (it, side))) {
                prop_assert_eq!(view.map().beside(cell, side), replay.seen().beside(cell, side));
            }
            replay.perform(motion);
        }
    }
}
