//! Who gets a seat at xserver, and which.

use std::net::SocketAddr;
use std::thread;

use maze_labyrinth::{Deal, Game, Size};
use serde_json::json;

use super::support::{Peer, expected, game};
use crate::running::Running;

const PATIENT: &str = "--timeout 120 --wait 120";

fn sign_up(address: SocketAddr, oldest_first: &[&str]) {
    for name in oldest_first {
        Peer::named(address, name).play_in_background();
    }
}

fn with_seats(seats: usize, game: &Game) -> Game {
    let mut setup = game.to_setup();
    setup.players.truncate(seats);
    Game::new(setup).unwrap()
}

/// Checks that a client who does `offence` is turned away for `reason`, and appears in no result.
fn assert_turned_away(reason: &str, offence: impl FnOnce(Peer) + Send + 'static) {
    let (server, address) = Running::xserver(&game(2), PATIENT);
    let offender = Peer::connect(address);
    thread::spawn(|| offence(offender));
    server.log(reason);
    sign_up(address, &["old", "young"]);
    assert_eq!(server.json(), expected(&game(2), &["young", "old"], None));
}

#[test]
fn a_reset_before_the_name_harms_nobody() {
    assert_turned_away("turned away", Peer::reset);
}

#[test]
fn a_late_name_is_turned_away() {
    assert_turned_away("received nothing: a name is due", Peer::play);
    assert_turned_away("a name is due", |mut peer| peer.drip());
}

#[test]
fn a_bad_name_is_turned_away() {
    let huge = format!("\"{}", "a".repeat(100_000));
    for (name, reason) in [
        (r#""""#, "a name is 1 to 20"),
        (r#""two words""#, "a name is 1 to 20"),
        (r#""é""#, "a name is 1 to 20"),
        (r#""abcdefghijklmnopqrstu""#, "a name is 1 to 20"),
        (r#"["ada"]"#, "expected a string"),
        ("GET / HTTP/1.1\r\n", "not JSON"),
        (&huge, "too long for a name"),
    ] {
        let name = name.to_owned();
        assert_turned_away(reason, |mut peer| {
            peer.send(name);
            peer.play();
        });
    }
}

#[test]
fn a_dripped_name_holds_up_nobody() {
    let (server, address) = Running::xserver(&game(2), PATIENT);
    // Heard one after another, these would use up both sign-up periods.
    for _ in 0..130 {
        let mut dripper = Peer::connect(address);
        thread::spawn(move || dripper.drip());
    }
    sign_up(address, &["old", "young"]);
    assert_eq!(server.json(), expected(&game(2), &["young", "old"], None));
}

#[test]
fn age_goes_by_connection_even_if_the_name_comes_later_and_in_pieces() {
    let (server, address) = Running::xserver(&game(2), PATIENT);
    let mut old = Peer::connect(address);
    sign_up(address, &["young"]);
    old.send_bytewise(r#" "ol\u0064""#);
    old.play_in_background();
    assert_eq!(server.json(), expected(&game(2), &["young", "old"], None));
}

#[test]
fn a_name_and_a_reply_may_share_a_packet() {
    let (server, address) = Running::xserver(&game(2), PATIENT);
    let mut eager = Peer::connect(address);
    eager.send(r#""eager""void""#);
    sign_up(address, &["young"]);
    let setup = eager.receive().unwrap();
    eager.reply_to(&setup);
    eager.play();
    assert_eq!(server.json(), expected(&game(2), &["young", "eager"], None));
}

#[test]
fn equal_names_are_separate_players() {
    let (server, address) = Running::xserver(&game(3), PATIENT);
    drop(Peer::named(address, "twin"));
    sign_up(address, &["twin", "twin"]);
    assert_eq!(server.json(), json!([["twin"], ["twin"]]));
}

#[test]
fn empty_seats_leave_the_game() {
    let (server, address) = Running::xserver(&game(5), "--timeout 120 --wait 3");
    sign_up(address, &["old", "young"]);
    assert_eq!(server.json(), expected(&with_seats(2, &game(5)), &["young", "old"], None));
}

#[test]
fn nobody_plays_alone() {
    for (seats, names) in [(3, &["solo"][..]), (1, &["old", "young"]), (0, &["old", "young"])] {
        let (server, address) = Running::xserver(&with_seats(seats, &game(3)), "--wait 1.5");
        let peers: Vec<_> = names.iter().map(|name| Peer::named(address, name)).collect();
        assert_eq!(server.json(), json!([[], []]));
        assert!(peers.into_iter().all(|mut peer| peer.receive().is_none()));
    }
}

#[test]
fn six_start_the_game_and_a_seventh_is_closed() {
    let game = Deal::new(Size::STANDARD, 8, 0).unwrap().game(1);
    let (server, address) = Running::xserver(&game, PATIENT);
    let holds_up_the_game = Peer::named(address, "a");
    sign_up(address, &["b", "c", "d", "e", "f"]);
    assert_eq!(Peer::named(address, "late").receive(), None);
    holds_up_the_game.play();
    let names = ["f", "e", "d", "c", "b", "a"];
    assert_eq!(server.json(), expected(&with_seats(6, &game), &names, None));
}
