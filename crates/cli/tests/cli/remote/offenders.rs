//! Whatever a seated client does, the two beside it get the result that they would have had.

use std::thread;

use maze_labyrinth::{Deal, Game, Method, Round, Size};

use super::support::{Peer, expected, game};
use crate::running::Running;

const PATIENT: &str = "--timeout 120";
const HASTY: &str = "--timeout 3";

/// Plays `game` with `script` as the client "bad", who should be ejected in `fails`, if at all.
fn play(game: &Game, options: &str, fails: Option<Method>, script: impl Script) -> Running {
    let (mut server, address) = Running::xserver(game, options);
    Peer::named(address, "old").play_in_background();
    let bad = Peer::named(address, "bad");
    Peer::named(address, "young").play_in_background();
    thread::spawn(|| script(bad));
    assert_eq!(server.json(), expected(game, &["young", "bad", "old"], fails));
    assert_eq!(server.exit_code(), Some(0));
    server
}

trait Script: FnOnce(Peer) + Send + 'static {}
impl<F: FnOnce(Peer) + Send + 'static> Script for F {}

/// Why a client is ejected whose first turn is `reply`.
fn verdict_on(reply: impl Into<Vec<u8>>, options: &str) -> String {
    let reply = reply.into();
    let server = play(&game(3), options, Some(Method::TakeTurn), |mut bad: Peer| {
        bad.play_until("take-turn");
        bad.send(reply);
        bad.play();
    });
    server.log("bad was ejected in take-turn: ")
}

#[track_caller]
fn assert_refused(reply: impl Into<Vec<u8>>, reason: &str) {
    let verdict = verdict_on(reply, PATIENT);
    assert!(verdict.contains(reason), "{verdict}");
    assert!(verdict.len() < 1000 && !verdict.contains(char::is_control), "{verdict:?}");
}

fn slide(index: &str, degrees: &str) -> String {
    format!(r#"[{index},"LEFT",{degrees},{{"row#":0,"column#":0}}]"#)
}

#[test]
fn replies_in_pieces_are_put_together() {
    play(&game(3), PATIENT, None, |mut bad: Peer| {
        while let Some(call) = bad.receive() {
            let reply = bad.reply_to(&call);
            bad.send_bytewise(&reply);
        }
    });
}

#[test]
fn padding_is_ignored() {
    play(&game(3), PATIENT, None, |mut bad: Peer| {
        while let Some(call) = bad.receive() {
            let reply = bad.reply_to(&call).replace(',', "\r\n\t,");
            bad.send(format!("{padding}{reply}{padding}", padding = " ".repeat(200_000)));
        }
    });
}

#[test]
fn a_dripped_reply_gets_one_deadline() {
    let server = play(&game(3), HASTY, Some(Method::TakeTurn), |mut bad: Peer| {
        bad.play_until("take-turn");
        bad.drip();
    });
    server.log("timeout: received `\"aa");
}

#[test]
fn half_a_value_times_out_and_is_shown() {
    let verdict = verdict_on(r#"[0,"LE"#, HASTY);
    assert!(
        verdict.ends_with(r#"received `[0,"LE`: a whole reply is due within 3 s"#),
        "{verdict}"
    );
}

#[test]
fn prose_and_bare_words_are_refused_at_once() {
    assert_refused("I shall pass\x1b[2J", r"received `I shall pass\u{1b}[2J`: that is not JSON");
    assert_refused("[DEBUG] thinking", "received `[DEBUG]`: that is not JSON");
    assert_refused("null", r#"expected "PASS" or [index, direction, degrees, coordinate]"#);
    assert_refused("7", "received `7`");
    for debug_text in ["7", "[3, 4]", r#"{"turn": 7}"#] {
        assert_refused(debug_text, "; debug text belongs on standard error");
    }
}

#[test]
fn invalid_utf8_is_refused() {
    assert_refused(b"\"PA\xffSS\"", r#"received `"PA\xffSS"`: that is not UTF-8"#);
}

#[test]
fn an_angle_that_is_not_a_quarter_turn_is_refused() {
    assert_refused(slide("0", "45"), "`45`, expected 0, 90, 180 or 270 degrees");
}

#[test]
fn an_index_that_is_not_a_sliding_row_is_refused() {
    for index in ["-2", "256", "18446744073709551616", "1e400", "0.5"] {
        assert_refused(slide(index, "0"), &format!("bad reply: received `[{index},"));
    }
    assert_refused(slide("8", "0"), "the 7x7 board has no such line");
    assert_refused(slide("1", "0"), "only rows and columns with an even index slide");
}

#[test]
fn deep_nesting_is_refused() {
    assert_refused("[".repeat(500_000), "nested deeper than the limit of 64");
}

#[test]
fn a_reply_of_64_mb_is_refused_at_the_cap() {
    assert_refused(format!("\"{}\"", "a".repeat(64 << 20)), "longer than the limit of 1 MB");
    assert_refused(" ".repeat(64 << 20) + "\"PASS\"", "longer than the limit of 1 MB");
}

#[test]
fn a_long_reply_under_the_cap_is_clipped() {
    assert_refused(format!("\"{}\"", "a".repeat(999_998)), "aaa… (1000000 bytes)`");
}

#[test]
fn a_second_reply_is_taken_for_the_next_call() {
    let server = play(&game(3), PATIENT, Some(Method::TakeTurn), |mut bad: Peer| {
        bad.receive();
        bad.send(r#""void""void""#);
        bad.play();
    });
    server.log("it came before the call: send one reply to each");
}

#[test]
fn a_client_that_never_reads_is_ejected_when_the_buffers_fill() {
    let mut setup = Deal::new(Size::new(64, 64).unwrap(), 3, 400).unwrap().game(1).to_setup();
    setup.round.number = Round::LAST - 150;
    let (done, until_done) = std::sync::mpsc::channel::<()>();
    // Passing changes nothing, so the others' result is the same whenever it is ejected.
    let server =
        play(&Game::new(setup).unwrap(), HASTY, Some(Method::TakeTurn), move |mut bad: Peer| {
            bad.send(format!("\"void\"{}", "\"PASS\"".repeat(1000)));
            let _ = until_done.recv();
        });
    drop(done);
    server.log("timeout: it did not read the call within 3 s");
}

#[test]
fn disconnecting_at_any_call_ejects() {
    for method in [Method::Setup, Method::TakeTurn, Method::Win] {
        for leave in [drop, Peer::reset] {
            let server = play(&game(3), PATIENT, Some(method), move |mut bad: Peer| {
                bad.play_until(&method.to_string());
                leave(bad);
            });
            server.log(&format!("bad was ejected in {method}: disconnected"));
        }
    }
}

#[test]
fn a_wrong_reply_to_setup_or_win_ejects() {
    for method in [Method::Setup, Method::Win] {
        let server = play(&game(3), PATIENT, Some(method), move |mut bad: Peer| {
            bad.play_until(&method.to_string());
            bad.send("\"ok\"");
            bad.play();
        });
        server
            .log(&format!(r#"in {method}: bad reply: received `"ok"`: the reply must be "void""#));
    }
}

#[test]
fn no_call_shows_another_players_goal() {
    let (_server, address) = Running::xserver(&game(2), PATIENT);
    Peer::named(address, "other").play_in_background();
    let mut spy = Peer::named(address, "spy");
    let mut states = 0;
    while let Some(call) = spy.receive() {
        if let Some(state) = call[1][0].as_object() {
            assert!(state.keys().eq(["board", "last", "plmt", "spare"]));
            for player in state["plmt"].as_array().unwrap() {
                assert!(player.as_object().unwrap().keys().eq(["color", "current", "home"]));
            }
            states += 1;
        }
        let reply = spy.reply_to(&call);
        spy.send(reply);
    }
    assert!(states > 2);
}
