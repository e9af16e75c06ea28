//! Goals, endings and winners.

use maze_labyrinth::referee::play_unguarded;
use maze_labyrinth::{
    Answer, Call, Coordinate, Direction, Ending, Euclid, Fault, FaultKind, Game, House, Method,
    Move, ReplayError, Rotation, Round, Setup, Size, Slide, Strategy as _, StrategyPlayer,
    Transcript, Turn,
};
use proptest::prelude::*;

use crate::{arbitrary_setup, at, open_game, seeded};

const PASS: Answer = Answer::Turn(Turn::Pass);

fn crash() -> Answer {
    Answer::Failed(Fault::new(FaultKind::Crash, "on purpose"))
}

/// Slides the bottom row, out of everyone's way, and walks.
fn walk(to: Coordinate) -> Answer {
    let slide = Slide { index: 4, direction: Direction::Left };
    Answer::Turn(Turn::Move(Move { slide, rotation: Rotation::None, to }))
}

/// Gives `answers` to the turns that come up, and acknowledges every other call.
fn script(game: &mut Game, answers: impl IntoIterator<Item = Answer>) {
    let mut answers = answers.into_iter();
    while let Some((_, call)) = game.due() {
        let answer = if let Call::TakeTurn(_) = call { answers.next() } else { Some(Answer::Done) };
        let Some(answer) = answer else { return };
        game.answer(&answer);
    }
}

fn winners(game: &Game) -> Vec<usize> {
    assert_eq!(game.due(), None);
    game.winners().collect()
}

#[test]
fn a_goal_and_then_home_finishes_the_game() {
    let mut game =
        open_game(&[[at(1, 1), at(1, 1), at(3, 3)], [at(0, 0), at(1, 3), at(3, 1)]], &[]);
    script(&mut game, []);
    game.answer(&walk(at(3, 3)));
    assert_eq!(game.due(), Some((0, Call::Setup { state: None, goal: at(1, 1) })));
    script(&mut game, [walk(at(3, 1)), walk(at(1, 1))]);
    assert_eq!((game.ending(), winners(&game)), (Some(Ending::Finished), vec![0]));
}

#[test]
fn a_finisher_with_fewer_treasures_loses() {
    let players = [[at(1, 1), at(1, 1), at(3, 3)], [at(0, 0), at(1, 3), at(3, 1)]];
    let mut game = open_game(&players, &[at(2, 2)]);
    script(&mut game, [PASS, walk(at(3, 1)), walk(at(3, 3)), walk(at(2, 2)), walk(at(1, 1))]);
    assert_eq!((game.ending(), winners(&game)), (Some(Ending::Finished), vec![1]));
}

#[test]
fn a_last_extra_goal_that_is_home_is_the_trip_home() {
    let mut game = open_game(&[[at(0, 0), at(1, 1), at(3, 3)]], &[at(1, 1)]);
    script(&mut game, [walk(at(3, 3)), walk(at(1, 1))]);
    assert_eq!(game.ending(), Some(Ending::Finished));
    assert_eq!(game.players().next().unwrap().2.collected, 1);
}

#[test]
fn a_goal_under_foot_must_be_left_and_reached_again() {
    let mut game = open_game(&[[at(1, 1), at(3, 3), at(1, 1)], [at(0, 0); 3]], &[]);
    script(&mut game, [PASS, walk(at(0, 1)), walk(at(1, 2)), PASS]);
    assert_eq!(game.players().next().unwrap().2.collected, 0);
    script(&mut game, [walk(at(1, 1))]);
    assert_eq!(game.players().next().unwrap().2.collected, 1);
}

#[test]
fn when_nobody_moves_the_nearest_share_the_win() {
    let seat = |current| [current, at(1, 1), at(2, 2)];
    let mut game = open_game(&[at(0, 2), at(2, 1), at(1, 2), at(2, 2)].map(seat), &[]);
    script(&mut game, [PASS, PASS, PASS, crash()]);
    assert_eq!((game.ending(), winners(&game)), (Some(Ending::NobodyMoved), vec![1, 2]));
}

#[test]
fn play_stops_after_a_thousand_rounds() {
    let mut game = open_game(&[[at(0, 0), at(1, 1), at(3, 3)]], &[]);
    script(&mut game, [walk(at(0, 1)), walk(at(0, 0))].into_iter().cycle());
    assert_eq!((game.ending(), game.turns()), (Some(Ending::RoundLimit), 1000));
}

/// Seat 0 moves to its goal and fails the `setup` that follows, and seat 1 passes.
fn eject_the_only_mover(mut game: Game) -> Game {
    script(&mut game, []);
    game.answer(&walk(at(3, 3)));
    game.answer(&crash());
    script(&mut game, [PASS]);
    game
}

#[test]
fn a_move_stands_when_the_next_setup_fails_but_does_not_keep_the_game_going() {
    let start = open_game(&[[at(0, 0), at(1, 1), at(3, 3)], [at(0, 0); 3]], &[]);
    let game = eject_the_only_mover(start.clone());
    assert_eq!(game.ejections()[0].method, Method::Setup);
    assert_eq!(game.state().last(), Some(Slide { index: 4, direction: Direction::Left }));
    assert_eq!((game.ending(), winners(&game)), (Some(Ending::NobodyMoved), vec![1]));

    let game = eject_the_only_mover(start.with_first_release_rules());
    assert_eq!((game.ending(), game.round()), (None, 2));
}

#[test]
fn a_homeward_player_has_a_treasure_even_if_its_saved_state_lists_none() {
    let players = [[at(0, 0), at(3, 3), at(3, 3)], [at(1, 2), at(1, 3), at(1, 1)]];
    let mut saved = serde_json::json!(open_game(&players, &[]));
    saved["plmt"][0]["homeward"] = true.into();
    let start: Game = serde_json::from_value(saved).unwrap();
    for (mut game, winner) in [(start.clone(), 0), (start.with_first_release_rules(), 1)] {
        script(&mut game, [PASS, PASS]);
        assert_eq!(winners(&game), [winner]);
    }
}

#[test]
fn a_game_saved_after_its_finisher_failed_the_last_call_stays_over_with_no_winner() {
    let mut game = open_game(&[[at(1, 1), at(1, 1), at(3, 3)], [at(0, 0); 3]], &[]);
    script(&mut game, [walk(at(3, 3)), PASS]);
    game.answer(&walk(at(1, 1)));
    game.answer(&crash());
    let mut resumed: Game = serde_json::from_value(serde_json::json!(game)).unwrap();
    script(&mut resumed, []);
    assert_eq!((resumed.ending(), winners(&resumed)), (Some(Ending::Finished), vec![]));
}

#[test]
fn a_winner_who_fails_the_last_call_has_no_heir() {
    let mut game = open_game(&[[at(2, 2); 3], [at(0, 0), at(1, 1), at(3, 3)]], &[]);
    script(&mut game, [PASS]);
    game.answer(&PASS);
    assert_eq!(game.due(), Some((0, Call::Win(true))));
    game.answer(&crash());
    assert_eq!(game.due(), Some((1, Call::Win(false))));
    game.answer(&Answer::Done);
    assert!(winners(&game).is_empty());
}

#[test]
fn a_game_of_nobody_is_over_at_once() {
    let game = open_game(&[], &[]);
    assert_eq!((game.ending(), winners(&game)), (Some(Ending::NobodyLeft), vec![]));
}

#[test]
fn a_transcript_that_does_not_fit_is_refused() {
    let start = open_game(&[[at(0, 0); 3], [at(1, 1); 3]], &[]);
    let replay = |passes| Transcript::new(vec![Turn::Pass; passes], vec![]);
    assert_eq!(replay(1).replay(start.clone()).finish(), Err(ReplayError::Unfinished(1)));
    assert_eq!(replay(3).replay(start).finish(), Err(ReplayError::Surplus));
}

/// Decides from the game alone, so it acts the same in a resumed game: mostly as Euclid, and now
/// and then by passing or failing.
fn wayward(game: &Game) -> Option<Answer> {
    let (seat, call) = game.due()?;
    let (_, avatar, progress) = game.players().find(|player| player.0 == seat)?;
    let whim = game.round() * 7 + u32::from(avatar.current.row + 3 * avatar.current.column);
    Some(match (call, whim % 19) {
        (Call::TakeTurn(_), 0) | (Call::Win(_), 0..6) => crash(),
        (Call::TakeTurn(_), 1..6) => PASS,
        (Call::TakeTurn(state), _) => Answer::Turn(Euclid.choose(state, progress.goal)),
        _ => Answer::Done,
    })
}

/// The ending, and the winners by colour, since a resumed game numbers its seats afresh.
fn result(mut game: Game) -> (Option<Ending>, Vec<String>) {
    while let Some(answer) = wayward(&game) {
        game.answer(&answer);
    }
    let won = game.players().filter(|player| game.winners().any(|seat| seat == player.0));
    let mut colors: Vec<_> = won.map(|(_, avatar, _)| avatar.color.to_string()).collect();
    colors.sort();
    (game.ending(), colors)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_game_saved_after_any_call_resumes_to_the_same_result(
        rows in 2..10_usize, columns in 2..10_usize, players in 1..6_usize, seed: u64,
        rounds_left in 0..25_u32,
    ) {
        let setup = arbitrary_setup(Size::new(rows, columns)?, players, seed);
        let round = Round { number: Round::LAST - rounds_left, ..Round::FIRST };
        let mut game = Game::new(Setup { round, ..setup })?;
        let unbroken = result(game.clone());
        while let Some(answer) = wayward(&game) {
            game.answer(&answer);
            let resumed = serde_json::from_str(&serde_json::to_string(&game)?)?;
            prop_assert_eq!(&result(resumed), &unbroken);
        }
    }

    #[test]
    fn house_players_keep_to_the_rules_and_replay(
        rows in 2..12_usize, columns in 2..12_usize, seed: u64,
    ) {
        let setup = arbitrary_setup(Size::new(rows, columns)?, 3, seed);
        let round = Round { number: Round::LAST - 20, ..Round::FIRST };
        let start = Game::new(Setup { round, ..setup })?;
        let (mut game, mut transcript) = (start.clone(), Transcript::default());
        let mut players = [House::Riemann, House::Euclid, House::Random]
            .map(|house| StrategyPlayer::new(house.name(), house.strategy(seed)));
        play_unguarded(&mut game, &mut players, |_, answer| transcript.push(answer));
        prop_assert!(game.ejections().is_empty());
        prop_assert_eq!(transcript.replay(start).finish()?, game);
    }
}
