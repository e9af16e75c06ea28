//! Analysis: its verdicts are sound, and rest only on what each player could know.

use maze_labyrinth::referee::play_unguarded;
use maze_labyrinth::{
    AnalysedTurn, Analyser, Answer, Call, Deal, Euclid, Fault, FaultKind, Game, House, Move, Size,
    Strategy, StrategyPlayer, Turn,
};
use proptest::prelude::*;

use crate::{arbitrary_setup, at, effort, seeded, sizes};

/// The finished game, and its analysis.
fn analysed(mut game: Game, houses: &[House]) -> (Game, Vec<AnalysedTurn>) {
    let (mut analyser, mut turns) = (Analyser::new(game.clone()), Vec::new());
    let mut players: Vec<_> =
        houses.iter().map(|house| StrategyPlayer::new(house.name(), house.strategy(0))).collect();
    play_unguarded(&mut game, &mut players, |_, answer| turns.extend(analyser.answer(answer)));
    (game, turns)
}

/// The analysis of a first turn that is `answer`.
fn first_turn(game: &Game, answer: &Answer) -> AnalysedTurn {
    let mut analyser = Analyser::new(game.clone());
    (0..game.seats()).for_each(|_| assert_eq!(analyser.answer(&Answer::Done), None));
    analyser.answer(answer).unwrap()
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn any_game_gets_legal_best_turns_and_true_chances(size in sizes(), players in 1..=8_usize, seed: u64) {
        let mut game = Game::new(arbitrary_setup(size, players, seed)).unwrap();
        let (mut analyser, mut bot) = (Analyser::new(game.clone()), House::Random.strategy(seed));
        while let Some((seat, call)) = game.due().filter(|_| game.turns() < 12) {
            let answer = match call {
                Call::TakeTurn(_) if game.turns() == 5 => Answer::Turn(Turn::Pass),
                Call::TakeTurn(_) if game.turns() == 8 => Answer::Failed(Fault::new(FaultKind::Crash, "")),
                Call::TakeTurn(state) => Answer::Turn(bot.choose(state, at(0, 0))),
                _ => Answer::Done,
            };
            let turn = analyser.answer(&answer);
            prop_assert_eq!(turn.is_some(), matches!(call, Call::TakeTurn(_)));
            if let Some(turn) = turn {
                prop_assert_eq!((turn.seat, turn.number), (seat, game.turns() + 1));
                prop_assert_eq!(game.state().check(turn.best), Ok(()));
                prop_assert!(turn.chance >= 0.0 && turn.loss >= 0.0 && turn.chance + turn.loss < 1.001);
            }
            game.answer(&answer);
        }
    }
}

#[test]
fn the_rivals_goals_and_those_to_come_change_no_verdict() {
    let mut compared = 0;
    for seed in 0..20 {
        let real = Deal::new(Size::STANDARD, 3, 12).unwrap().game(seed);
        // Goals on sliding tiles, which Euclid in the other seats never means to reach.
        let [mut a, mut b] = [(0, 0), (6, 6)].map(|(row, column)| {
            let mut setup = real.to_setup();
            setup.players[1..].iter_mut().for_each(|(_, rival)| rival.goal = at(row, column));
            setup.goals.fill(at(row, column));
            Game::new(setup).unwrap()
        });
        let mut analysers = [&a, &b].map(|game| Analyser::new(game.clone()));
        let goal = real.players().next().unwrap().2.goal;
        // Both games get the same moves, until a new goal is handed out in either.
        while let Some((seat, call)) = a.due().filter(|_| a.goals().len() + b.goals().len() == 24) {
            let answer = match call {
                Call::TakeTurn(state) if seat == 0 => Answer::Turn(Euclid.choose(state, goal)),
                Call::TakeTurn(state) => Answer::Turn(Euclid.choose(state, at(3, 3))),
                _ => Answer::Done,
            };
            let [first, second] = analysers.each_mut().map(|analyser| analyser.answer(&answer));
            if seat == 0 && first.is_some() {
                assert_eq!(first, second, "seed {seed}");
                compared += 1;
            }
            a.answer(&answer);
            b.answer(&answer);
        }
    }
    assert!(compared > 20);
}

#[test]
fn passing_up_a_goal_is_a_loss_and_the_best_turn_takes_it() {
    let mut losses = Vec::new();
    for seed in 0..30 {
        let game = Deal::new(Size::STANDARD, 2, 0).unwrap().game(seed);
        let goal = game.players().next().unwrap().2.goal;
        let turn = first_turn(&game, &Answer::Turn(Turn::Pass));
        assert_eq!(turn.missed_goal, game.state().moves().any(|action| action.to == goal));
        if turn.missed_goal {
            assert!(turn.best.ends_on(goal) || turn.loss == 0.0);
            losses.push(turn.loss);
        }
    }
    assert!(losses.iter().sum::<f32>() > 0.1 * losses.len() as f32, "{losses:?}");
}

#[test]
fn an_ejection_loses_the_whole_chance() {
    let game = Deal::new(Size::STANDARD, 2, 7).unwrap().game(1);
    let best = first_turn(&game, &Answer::Turn(Turn::Pass)).best;
    let before = first_turn(&game, &Answer::Turn(best));
    let off_board = Turn::Move(Move { to: at(9, 9), ..game.state().moves().next().unwrap() });
    for answer in [Answer::Turn(off_board), Answer::Failed(Fault::new(FaultKind::Crash, ""))] {
        let turn = first_turn(&game, &answer);
        assert_eq!((turn.chance, turn.loss, turn.best), (0.0, before.chance, best));
    }
}

#[test]
fn weaker_players_lose_more_and_the_last_turn_tells_the_result() {
    let houses = [House::Lookahead(effort(20)), House::Euclid, House::Random];
    let mut losses = [0.0; 2];
    for seed in 0..10 {
        let start = Deal::new(Size::STANDARD, 3, 9).unwrap().game(seed);
        let (game, turns) = analysed(start, &houses);
        let last = turns.last().unwrap();
        assert_eq!(last.chance, f32::from(game.winners().eq([last.seat])));
        turns
            .iter()
            .for_each(|turn| losses[turn.seat.min(1)] += turn.loss / turn.seat.clamp(1, 2) as f32);
    }
    assert!(4.0 * losses[0] < losses[1], "{losses:?}");
}

/// The figures in the manual come from far more games, and hold in each tenth.
#[test]
fn chances_match_the_results() {
    for (players, goals, games) in [(2, 0, 100), (3, 3, 300)] {
        let mut thirds = [(0.0, 0.0); 3];
        for seed in 0..games {
            let start = Deal::new(Size::STANDARD, players, goals).unwrap().game_without_gems(seed);
            let (game, turns) = analysed(start, &vec![House::Lookahead(effort(30)); players]);
            for turn in turns {
                let (error, count) = &mut thirds[(turn.chance * 2.999) as usize];
                *error += f32::from(game.winners().any(|seat| seat == turn.seat)) - turn.chance;
                *count += 1.0;
            }
        }
        assert!(thirds.iter().all(|(error, count)| (error / count).abs() < 0.1), "{thirds:?}");
    }
}
