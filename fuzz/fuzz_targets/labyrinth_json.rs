//! Whatever reads as a game can be saved, resumed and played, and the house players keep to the
//! rules in it.

#![no_main]

use maze_labyrinth::{Game, House, Player, PlayerSpec, StrategyPlayer, json};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = json::read(bytes, |values| values.take::<Vec<PlayerSpec>>("the specs"));
    let Ok(mut game) = json::read(bytes, |values| values.take::<Game>("the state")) else { return };
    let saved = serde_json::to_string(&game).unwrap();
    assert_eq!(serde_json::from_str::<Game>(&saved).unwrap(), game);

    let houses = [House::Euclid, House::Riemann, "lookahead:100".parse().unwrap(), House::Random];
    let seated = houses.iter().cycle().take(game.seats());
    let mut players: Vec<_> =
        seated.map(|house| StrategyPlayer::new("", house.strategy(0))).collect();
    for _ in 0..20 {
        let Some((seat, call)) = game.due() else { break };
        let answer = players[seat].call(call);
        game.answer(&answer);
    }
    assert_eq!(game.ejections(), []);
});
