//! The referee among players and observers who misbehave.

use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use maze_labyrinth::{
    Coordinate, Direction, Euclid, Fault, FaultKind, Game, Method, Move, Observer, Player, Referee,
    Rotation, Slide, State, StrategyPlayer, Turn, Verdict,
};

use crate::{at, open_game};

/// Long enough for a good player on a busy machine.
const TIMEOUT: Duration = Duration::from_secs(1);

/// The first seat wins if it plays properly, and the second otherwise.
fn race() -> Game {
    open_game(&[[at(1, 1), at(1, 1), at(3, 3)], [at(1, 3), at(1, 3), at(3, 1)]], &[])
}

fn good(name: &'static str) -> Box<dyn Player + Send> {
    Box::new(StrategyPlayer::new(name, Euclid))
}

fn hang() {
    loop {
        thread::park();
    }
}

/// Plays as Euclid, but first reports each call and does `mischief` in the one named `flawed`.
struct Rogue {
    inner: StrategyPlayer<Euclid>,
    flawed: &'static str,
    mischief: fn(),
    calls: Sender<&'static str>,
}

impl Rogue {
    fn enter(&mut self, call: &'static str) -> &mut StrategyPlayer<Euclid> {
        self.calls.send(call).unwrap();
        if call == self.flawed {
            (self.mischief)();
        }
        &mut self.inner
    }
}

impl Player for Rogue {
    fn name(&mut self) -> Result<String, Fault> {
        self.enter("name").name()
    }

    fn setup(&mut self, state: Option<&State>, goal: Coordinate) -> Result<(), Fault> {
        self.enter(if state.is_some() { "setup" } else { "next goal" }).setup(state, goal)
    }

    fn take_turn(&mut self, state: &State) -> Result<Turn, Fault> {
        self.enter("turn").take_turn(state)
    }

    fn win(&mut self, won: bool) -> Result<(), Fault> {
        self.enter("win").win(won)
    }
}

fn race_rogue(flawed: &'static str, mischief: fn()) -> (Verdict, Vec<&'static str>) {
    let (calls, made) = mpsc::channel();
    let rogue = Rogue { inner: StrategyPlayer::new("rogue", Euclid), flawed, mischief, calls };
    let players = vec![Box::new(rogue), good("good")];
    (Referee::with_timeout(TIMEOUT).run(players, race()).unwrap(), made.try_iter().collect())
}

fn assert_ejected_in_every_call(mischief: fn(), kind: FaultKind) {
    let cases = [
        ("name", Method::Setup),
        ("setup", Method::Setup),
        ("turn", Method::TakeTurn),
        ("next goal", Method::Setup),
        ("win", Method::Win),
    ];
    thread::scope(|scope| {
        for (flawed, method) in cases {
            scope.spawn(move || {
                let (verdict, calls) = race_rogue(flawed, mischief);
                let [(_, ejection)] = &verdict.ejected[..] else { panic!("{verdict:?}") };
                assert_eq!((ejection.seat, ejection.method), (0, method));
                assert_eq!(ejection.fault.kind, kind);
                assert_eq!(verdict.winners, if flawed == "win" { vec![] } else { vec!["good"] });
                assert_eq!(calls.iter().position(|&call| call == flawed), Some(calls.len() - 1));
            });
        }
    });
}

#[test]
fn calls_come_in_the_order_of_the_protocol() {
    let (verdict, calls) = race_rogue("none", hang);
    assert_eq!(calls, ["name", "setup", "turn", "next goal", "turn", "win"]);
    assert_eq!(verdict, Verdict { winners: vec!["rogue".into()], ejected: vec![] });
}

#[test]
fn a_player_who_panics_is_ejected_and_never_called_again() {
    assert_ejected_in_every_call(|| panic!("boom"), FaultKind::Crash);
    let (verdict, _) = race_rogue("turn", || panic!("boom"));
    assert_eq!(
        verdict.ejected[0].1.to_string(),
        "ejected in take-turn: crash: panicked with \"boom\""
    );
}

#[test]
fn a_player_who_never_returns_is_ejected() {
    assert_ejected_in_every_call(hang, FaultKind::Timeout);
}

#[test]
fn a_cheat_is_ejected_with_the_rule_that_it_broke() {
    struct Cheat;
    impl maze_labyrinth::Strategy for Cheat {
        fn choose(&mut self, _: &State, to: Coordinate) -> Turn {
            let slide = Slide { index: 1, direction: Direction::Up };
            Turn::Move(Move { slide, rotation: Rotation::None, to })
        }
    }
    let players = vec![Box::new(StrategyPlayer::new("cheat", Cheat)), good("good")];
    let verdict = Referee::default().run(players, race()).unwrap();
    assert_eq!(verdict.winners, ["good"]);
    assert_eq!(verdict.ejected[0].0, "cheat");
    assert!(verdict.ejected[0].1.fault.detail.contains("even index"));
}

/// Reports the number of turns at each state, and `None` at the end.
struct Onlooker(Sender<Option<u32>>, fn());

impl Observer for Onlooker {
    fn state(&mut self, game: &Game) {
        self.1();
        self.0.send(Some(game.turns())).unwrap();
    }

    fn end(&mut self, game: &Game) {
        assert_eq!(game.due(), None);
        self.0.send(None).unwrap();
    }
}

#[test]
fn observers_see_each_state_and_cannot_harm_the_game() {
    let (report, seen) = mpsc::channel();
    let referee = Referee::with_timeout(TIMEOUT)
        .watched_by(Onlooker(report.clone(), hang))
        .watched_by(Onlooker(report.clone(), || panic!("boom")))
        .watched_by(Onlooker(report, || ()));
    let verdict = referee.run(vec![good("ada"), good("bob")], race()).unwrap();
    assert_eq!(verdict, Verdict { winners: vec!["ada".into()], ejected: vec![] });
    assert_eq!(seen.iter().take(5).collect::<Vec<_>>(), [Some(0), Some(1), Some(2), Some(3), None]);
}

#[test]
fn players_must_fill_the_seats() {
    let error = Referee::default().run(vec![good("ada")], race()).unwrap_err();
    assert_eq!(error.to_string(), "there are 1 player(s), but plmt lists 2: give one for each");
}
