//! `maze labyrinth check` finds each mistake, made in a copy of the starter bot.

use std::fs;

use crate::{maze, repository, stderr, stdout};

/// The report on the starter bot with `right` replaced by `wrong`, which must exit with `code`.
fn check_with(right: &str, wrong: &str, code: i32) -> String {
    let source = fs::read_to_string(repository().join("bots/labyrinth/starter.py")).unwrap();
    assert!(source.contains(right), "the starter no longer has {right}");
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bot.py"), source.replace(right, wrong)).unwrap();
    let mut check = maze("labyrinth check --bot 'mine=python3 bot.py' --timeout 120");
    stdout(&check.current_dir(folder.path()).assert().code(code))
}

#[track_caller]
fn assert_fails(trial: &str, right: &str, wrong: &str) {
    let report = check_with(right, wrong, 1);
    let first = report.lines().find(|line| !line.starts_with("ok"));
    assert_eq!(first, Some(&*format!("FAIL  {trial}")), "{report}");
}

#[test]
fn debugging_on_standard_output() {
    assert_fails("setup", "    goal = (0, 0)\n", "    print('ready')\n");
}

#[test]
fn exiting_without_answering_win() {
    assert_fails(
        "win",
        "        if method ==",
        "        if method == 'win': break\n        if method ==",
    );
}

#[test]
fn expecting_a_state_with_every_goal() {
    assert_fails("a later goal", "goal = place(", "arguments[0]['board']; goal = place(");
}

#[test]
fn turning_clockwise() {
    assert_fails("turning the spare", "(0, 90, 180, 270)", "(0, 270, 180, 90)");
}

#[test]
fn falling_off_the_edge() {
    let wrong = "(line[line.index(avatar) - 1] if avatar != line[0] else 1 / 0)";
    assert_fails("pushed off the edge", "line[line.index(avatar) - 1]", wrong);
}

#[test]
fn undoing() {
    assert_fails("must not undo", "if state[\"last\"] ==", "if None ==");
}

#[test]
fn standing_still() {
    assert_fails("must not stand still", " - {start}", "");
}

#[test]
fn never_passing() {
    assert_fails("must pass", ", default=None", "");
}

#[test]
fn expecting_a_rival_at_every_turn() {
    assert_fails("left alone", "    avatar = place(", "    state['plmt'][1]; avatar = place(");
}

#[test]
fn expecting_a_rival_at_the_start() {
    let wrong = "arguments[0] and arguments[0]['plmt'][1]; goal = place(";
    assert_fails("left alone", "goal = place(", wrong);
}

#[test]
fn assuming_a_square_board() {
    assert_fails("a non-square board, 5x9", "len(rows), len(rows[0])", "7, 7");
}

#[test]
fn keeping_the_first_goal_is_legal_but_noted() {
    let report =
        check_with("if method == \"setup\":", "if method == \"setup\" and arguments[0]:", 0);
    assert!(
        report.contains("note  a later goal") && report.contains("reaches the goal"),
        "{report}"
    );
}

#[test]
fn the_verdict_survives_a_closed_output() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut check = std::process::Command::new(crate::MAZE);
    check.args(["labyrinth", "check", "--bot", "mine=false"]).stdout(writer);
    assert_eq!(check.output().unwrap().status.code(), Some(1));
}

#[test]
fn a_silent_bot_is_told_to_flush_and_spared_the_rest() {
    let failed = maze("labyrinth check --bot 'mine=grep never' --timeout 0.1").assert().code(1);
    assert!(stdout(&failed).contains("Flush") && !stdout(&failed).contains("take-turn"));
    assert!(stderr(&failed).contains("fix it first"));
}
