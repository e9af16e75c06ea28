//! The lookahead player: always legal, the same everywhere, and stronger than the rest.

use maze_labyrinth::referee::play_unguarded;
use maze_labyrinth::{
    Answer, Call, Deal, Effort, Ending, Euclid, Game, House, Lookahead, Player, Size, State,
    Strategy as _, StrategyPlayer, Turn,
};
use proptest::prelude::*;

use crate::{arbitrary_setup, at, effort, open_game, seeded, sizes};

fn lookahead(thousands: u16) -> House {
    House::Lookahead(effort(thousands))
}

fn played(mut game: Game, houses: &[House]) -> Game {
    let mut players: Vec<_> =
        houses.iter().map(|house| StrategyPlayer::new(house.name(), house.strategy(0))).collect();
    play_unguarded(&mut game, &mut players, |_, _| ());
    game
}

/// How many of `games` standard games `hero` wins against copies of `rival`, from each seat in turn.
fn wins(hero: House, rival: House, players: usize, goals: usize, games: usize) -> usize {
    let deal = Deal::new(Size::STANDARD, players, goals).unwrap();
    let won = |&number: &usize| {
        let mut houses = vec![rival; players];
        houses[number % players] = hero;
        let game = played(deal.game((number / players) as u64), &houses);
        game.winners().eq([number % players])
    };
    (0..games).filter(won).count()
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn it_plays_legally_and_passes_only_when_it_must(
        size in sizes(),
        rivals in prop::collection::vec(prop::sample::select(&House::ALL[..3]), 0..8),
        thousands in 1..=20_u16,
        seed: u64,
    ) {
        let mut houses = rivals;
        let hero = seed as usize % (houses.len() + 1);
        houses.insert(hero, lookahead(thousands));
        let mut game = Game::new(arbitrary_setup(size, houses.len(), seed)).unwrap();
        let player = |house: &House| StrategyPlayer::new(house.name(), house.strategy(seed));
        let mut players: Vec<_> = houses.iter().map(player).collect();
        while let Some((seat, call)) = game.due().filter(|_| game.round() <= 6) {
            let answer = players[seat].call(call);
            if let (Call::TakeTurn(state), true) = (call, seat == hero) {
                let passes = answer == Answer::Turn(Turn::Pass);
                prop_assert_eq!(passes, state.moves().next().is_none());
            }
            game.answer(&answer);
        }
        prop_assert!(game.ejections().is_empty());
    }

    #[test]
    fn one_player_can_be_shown_unrelated_states(
        boards in prop::collection::vec((2..=7_usize, 1..=3_usize, any::<u64>()), 4),
    ) {
        let mut player = Lookahead::new(effort(2));
        for (side, players, seed) in boards {
            let mut setup = arbitrary_setup(Size::new(side, side).unwrap(), players, seed);
            setup.players.iter_mut().for_each(|(avatar, _)| avatar.home = at(1, 1));
            let goal = setup.players[0].1.goal;
            let game = Game::new(setup).unwrap();
            prop_assert_eq!(game.state().check(player.choose(game.state(), goal)), Ok(()));
        }
    }

    #[test]
    fn a_hint_takes_a_goal_within_reach(size in sizes(), seed: u64) {
        let setup = arbitrary_setup(size, 2, seed);
        let goal = setup.players[0].1.goal;
        let game = Game::new(setup).unwrap();
        let hint = Lookahead::new(effort(5)).choose(game.state(), goal);
        prop_assert_eq!(hint.ends_on(goal), Euclid.choose(game.state(), goal).ends_on(goal));
    }
}

#[test]
fn it_passes_without_an_avatar_or_with_a_goal_off_the_board() {
    let mut player = Lookahead::new(Effort::DEFAULT);
    assert_eq!(player.choose(open_game(&[], &[]).state(), at(1, 1)), Turn::Pass);
    assert_eq!(player.choose(open_game(&[[at(1, 1); 3]], &[]).state(), at(9, 9)), Turn::Pass);
}

#[test]
fn it_copes_with_the_most_players_that_a_board_seats() {
    for (side, players) in [(8, 16), (16, 64), (64, State::MAX_PLAYERS)] {
        let game = Deal::new(Size::new(side, side).unwrap(), players, 0).unwrap().game(1);
        let turn = Lookahead::new(effort(50)).choose(game.state(), at(1, 1));
        assert!(turn != Turn::Pass && game.state().check(turn).is_ok());
    }
}

#[test]
fn two_of_them_never_settle_into_a_stand_off() {
    let deal = Deal::new(Size::STANDARD, 2, 3).unwrap();
    for seed in 0..50 {
        let game = played(deal.game(seed), &[lookahead(2); 2]);
        assert_eq!(game.ending(), Some(Ending::Finished), "seed {seed}");
    }
}

/// A game is chaotic, so a single rounding that differs between processors shows in its length.
#[test]
fn its_games_are_the_same_on_every_machine() {
    let turns = [(7, 2), (7, 4), (11, 3), (20, 2), (40, 2)].map(|(side, players)| {
        let deal = Deal::new(Size::new(side, side).unwrap(), players, 12).unwrap();
        let houses = [lookahead(30), House::Euclid, lookahead(5), House::Riemann];
        played(deal.game(5), &houses[..players]).turns()
    });
    assert_eq!(turns, [33, 32, 47, 75, 137]);
}

#[test]
fn even_at_low_effort_it_beats_the_other_house_players() {
    assert!(wins(lookahead(20), House::Euclid, 2, 7, 60) >= 52);
    assert!(wins(lookahead(20), House::Euclid, 2, 0, 200) >= 148);
    assert!(wins(lookahead(150), House::Euclid, 4, 15, 32) >= 13);
    assert!(wins(lookahead(20), House::Riemann, 2, 7, 40) >= 28);
    assert!(wins(lookahead(20), House::Random, 2, 7, 20) >= 19);
}

#[test]
fn it_holds_up_a_rival_on_a_large_board() {
    let deal = Deal::new(Size::new(19, 19).unwrap(), 2, 30).unwrap();
    let [hindered, free] = [lookahead(20), House::Euclid].map(|other| {
        let games = (0..3).map(|seed| played(deal.game(seed), &[House::Euclid, other]));
        let (treasures, rounds) = games.fold((0, 0), |(treasures, rounds), game| {
            (treasures + game.players().next().unwrap().2.collected, rounds + game.round())
        });
        f64::from(treasures) / f64::from(rounds)
    });
    assert!(hindered < 0.85 * free, "{hindered} and {free} treasures a round");
}

#[test]
fn more_effort_beats_less() {
    assert!(wins(lookahead(100), lookahead(1), 2, 7, 120) >= 66);
}
