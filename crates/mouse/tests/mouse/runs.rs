use maze_mouse::{
    Action, Effect, Ending, House, Map, MappingRun, Maze, Motion, Motions, ReplayError, Routes,
    Rules, Run, Square, TracedRun, Until,
};
use proptest::prelude::*;

use crate::{SEALED, blocks, config, maze_and_start, start, walls};

fn picture<'a>(rows: impl Iterator<Item = &'a [Square]>) -> Vec<String> {
    rows.map(|row| row.iter().map(|&square| ['-', ' ', 'X', '*'][square as usize]).collect())
        .collect()
}

fn seen_after(maze: &Maze, name: &str, actions: &[Action]) -> (Map, Run) {
    let mut run = MappingRun::new(maze, start(maze, name), Rules::default());
    for &action in actions {
        run.perform(action);
    }
    (run.seen().clone(), run.run().clone())
}

#[test]
fn only_the_square_ahead_is_ever_seen_and_a_bump_is_not_a_move() {
    let (seen, run) = seen_after(&blocks(), "nw:e", &[Action::Forward; 3]);
    assert_eq!(picture(seen.rows())[..4], ["XXXXXXXX", "X   X--X", "X------X", "X--**--X"]);
    assert_eq!((run.moves(), run.actions()), (2.0, 3));
}

#[test]
fn in_a_wall_maze_three_sides_are_seen() {
    let (seen, _) = seen_after(&walls(), "sw:n", &[]);
    assert_eq!(picture(seen.rows()), ["XXXXXXX", "X----*X", "X X-X-X", "X X---X", "XXXXXXX"]);
}

#[test]
fn the_smallest_maze_is_won_at_once() {
    let maze = Maze::parse("____\n|  |\n|  |\n====").unwrap();
    let run = Run::new(&maze, maze.starts()[0], Rules::default());
    assert_eq!((run.ending(), run.moves_to_goal()), (Some(Ending::Goal), Some(0.0)));
    assert_eq!(Routes::new(&maze).shortest(maze.starts()[0]), Some(0));
}

#[test]
fn bumps_use_up_the_limit_and_nothing_happens_after_the_end() {
    let mut run = Run::new(&blocks(), start(&blocks(), "nw:n"), Rules::default());
    while run.ending().is_none() {
        assert_eq!(run.perform(Action::Forward), Effect::Blocked);
    }
    assert_eq!(run.perform(Action::Left), Effect::Blocked);
    assert_eq!((run.ending(), run.actions(), run.moves()), (Some(Ending::Limit), 200 * 36, 0.0));
}

#[test]
fn a_speed_run_keeps_the_count_of_its_first_arrival() {
    let rules = Rules { until: Until::Exit, max_actions: None, contest: None };
    let mut run = Run::new(&walls(), walls().starts()[0], rules);
    let route = [Motion::Advance(2), Motion::HalfRight, Motion::HalfRight, Motion::Advance(4)];
    for motion in route.into_iter().chain([Motion::Reset]).chain(route) {
        assert_eq!(run.perform(motion), Effect::Done);
    }
    assert_eq!((run.ending(), run.moves_to_goal(), run.moves()), (None, Some(4.0), 23.0));
}

#[test]
fn a_sealed_centre_has_no_route() {
    let maze = Maze::parse(SEALED).unwrap();
    assert_eq!(Routes::new(&maze).route(maze.starts()[0]), None);
}

#[test]
fn a_trace_that_was_tampered_with_is_found_out() {
    let maze = blocks();
    let (outcome, trace) =
        House::FloodFill.explore(&maze, start(&maze, "nw:e"), Rules::default(), 0);
    let verify = |letters: &str| {
        let motions = Motions::try_from(letters.to_owned()).unwrap();
        maze_mouse::Trace { motions, ..trace.clone() }.verify(&maze, &outcome)
    };
    let letters = trace.motions.to_string();
    assert_eq!(verify(&letters), Ok(outcome.clone()));
    assert!(matches!(verify(&letters[1..]), Err(ReplayError::Differs { .. })));
    assert!(matches!(verify(&format!("{letters}L")), Err(ReplayError::PastTheEnd(_))));
    assert_eq!(trace.verify(&walls(), &outcome), Err(ReplayError::NotAStart));
    assert!(Motions::try_from("FFH".to_owned()).is_err());
}

fn motion() -> impl Strategy<Value = Motion> {
    use Motion::{HalfLeft, HalfRight, Left, Reset, Right};
    let others = prop::sample::select(&[Left, Right, HalfLeft, HalfRight, Reset][..]);
    prop_oneof![(0..6_u32).prop_map(Motion::Advance), others]
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_shortest_route_wins_in_its_count_and_no_action_saves_more_than_a_move(
        (maze, start) in maze_and_start(),
    ) {
        let routes = Routes::new(&maze);
        let mut run = Run::new(&maze, start, Rules::default());
        while let Some(best) = routes.best(run.pose()) {
            for action in Action::ALL {
                let mut other = run.clone();
                other.perform(action);
                assert!(routes.shortest(other.pose()) >= routes.shortest(run.pose().after(best)));
            }
            run.perform(best);
        }
        assert_eq!(run.moves_to_goal().unwrap(), f64::from(routes.shortest(start).unwrap()));
    }

    #[test]
    fn any_stored_trace_replays_to_its_outcome(
        (maze, start) in maze_and_start(),
        motions in prop::collection::vec(motion(), 0..200),
    ) {
        let rules = Rules { until: Until::Exit, max_actions: None, contest: None };
        let mut traced = TracedRun::new(&maze, start, rules);
        for motion in motions {
            traced.perform(motion);
        }
        let end = traced.run().position();
        let stored = serde_json::to_string(&traced.finish(Ending::Exit)).unwrap();
        let (outcome, trace): (_, maze_mouse::Trace) = serde_json::from_str(&stored).unwrap();
        trace.verify(&maze, &outcome).unwrap();
        let mut replay = trace.replay(&maze).unwrap();
        for motion in trace.motions.iter() {
            replay.perform(motion);
        }
        assert_eq!(replay.run().position(), end);
    }
}
