use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::process::{Child, Command};

use pty_process::Size;
use pty_process::blocking::{self, Pty};
use rustix::process::{Pid, Signal, kill_process};

use crate::running::eventually;
use crate::scratch::Scratch;
use crate::{MAZE, assert_holds, repository};

const TINY: &str = "mazes/tiny.txt --start nw:e";
const LARGEST: &str = "mazes/caves.txt --start se:s";

/// `maze mouse play` in a pseudo-terminal of 80 by 24, and the screen that a person would see.
struct Terminal {
    pty: Pty,
    game: Child,
    emulator: vt100::Parser,
    first_settings: Vec<u8>,
}

impl Terminal {
    fn play(arguments: &str) -> Self {
        Self::with_no_color(arguments, "")
    }

    fn with_no_color(arguments: &str, no_color: &str) -> Self {
        let (pty, pts) = blocking::open().unwrap();
        pty.resize(Size::new(24, 80)).unwrap();
        rustix::io::ioctl_fionbio(&pty, true).unwrap();
        let first_settings = settings(&pty);
        let command = blocking::Command::new(MAZE).args(["mouse", "play"]);
        let command = command.args(arguments.split_whitespace()).env("NO_COLOR", no_color);
        let game = command.current_dir(repository()).spawn(pts).unwrap();
        Self { pty, game, emulator: vt100::Parser::new(24, 80, 0), first_settings }
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.pty.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Waits for the screen to show `text`.
    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        eventually(&format!("the screen shows {text:?}"), || {
            let mut output = Vec::new();
            // It ends with an error when there is no more for now.
            let _ = self.pty.read_to_end(&mut output);
            self.emulator.process(&output);
            self.screen().contents().contains(text)
        });
        self
    }

    fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    fn lines(&self) -> Vec<String> {
        self.screen().rows(0, 80).collect()
    }

    /// Waits for the `verdict`, and checks that the terminal was left as it was found.
    #[track_caller]
    fn ends_with(&mut self, verdict: &str) -> &mut Self {
        self.shows(verdict);
        assert!(self.game.wait().unwrap().success());
        assert!(!self.screen().alternate_screen() && !self.screen().hide_cursor());
        assert_eq!(settings(&self.pty), self.first_settings);
        self
    }
}

fn settings(pty: &Pty) -> Vec<u8> {
    let terminal = pty.as_fd().try_clone_to_owned().unwrap();
    let output = Command::new("stty").arg("-g").stdin(terminal).output().unwrap();
    assert!(output.status.success());
    output.stdout
}

#[test]
fn the_largest_maze_fits_with_its_counter_and_legend() {
    let mut terminal = Terminal::play(LARGEST);
    let border = "X".repeat(24);
    terminal.shows(&format!("vX\n{border}"));
    assert_ne!(settings(&terminal.pty), terminal.first_settings);
    terminal.press("668").shows("Moves: 3").shows("^X\nX--------------------  X");
    insta::assert_snapshot!(terminal.lines().join("\n"));

    let lines = terminal.press("x").ends_with("You lost after 3 moves.").lines();
    assert_eq!(lines.iter().filter(|line| line.starts_with('|')).count(), 22);
    assert_holds(&lines[1], "Shortest possible: ");
}

#[test]
fn digits_and_arrows_act_at_once_and_other_keys_do_nothing() {
    const PAGE_DOWN_F7_DOWN_ESCAPE: &str = "\x1b[6~\x1b[18~\x1b[B\x1b";
    let mut terminal = Terminal::play(TINY);
    terminal.shows("Moves: 0").press(PAGE_DOWN_F7_DOWN_ESCAPE).press("2é\r\x1b[A").shows("X >X-X");
    terminal.press("8").shows("The way ahead is blocked").shows("Moves: 1");
    terminal.press("4\x1bOD\x1b[C6").shows("Moves: 5");
    terminal.press("\x1b[C8").ends_with("You won in 7 moves.");
}

#[test]
fn the_file_is_asked_for_first() {
    let mut terminal = Terminal::play("--start nw:e");
    terminal.shows("Name of the maze file").press("nowhere\r").shows("No such file");
    terminal.press("mazes/tiny.txt\r").shows("Moves: 0").press("868").ends_with("You won in 3");
}

#[test]
fn every_key_that_quits_restores_the_terminal() {
    for key in ["x", "X", "\x03", "\x04"] {
        Terminal::play(TINY).shows("Moves: 0").press("4").press(key).ends_with("lost after 1 move");
    }
}

#[test]
fn every_signal_to_stop_restores_the_terminal() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::QUIT] {
        let mut terminal = Terminal::play(TINY);
        kill_process(Pid::from_child(&terminal.shows("Moves: 0").game), signal).unwrap();
        terminal.ends_with("You lost after 0 moves.");
    }
}

#[test]
fn closing_the_window_ends_the_game_and_keeps_its_record() {
    let scratch = Scratch::new();
    let out = scratch.path("game.jsonl");
    let mut terminal = Terminal::play(&format!("{TINY} --out {out}"));
    terminal.shows("Moves: 0").press("84").shows("Moves: 2");
    drop(terminal.pty);
    eventually("the game ends", || terminal.game.try_wait().unwrap().is_some());
    assert_eq!(scratch.entries("game.jsonl")[0]["trace"]["motions"], "FL");
}

#[test]
fn a_window_that_shrinks_keeps_the_mouse_in_view() {
    let mut terminal = Terminal::play(LARGEST);
    terminal.shows(&format!("vX\n{}", "X".repeat(24)));
    terminal.emulator = vt100::Parser::new(8, 25, 0);
    terminal.pty.resize(Size::new(8, 25)).unwrap();
    terminal.shows("Moves: 0").shows("\n--------vX\nXXXXXXXXXX");
    terminal.pty.resize(Size::new(1, 1)).unwrap();
    terminal.press("4x").ends_with("You lost after 1 move.");
}

#[test]
fn there_is_colour_unless_it_is_turned_off() {
    for (no_color, is_plain) in [("", false), ("1", true)] {
        let mut terminal = Terminal::with_no_color(TINY, no_color);
        let mouse = terminal.shows("X> --X").screen().cell(1, 1).unwrap();
        assert_eq!(mouse.bgcolor() == vt100::Color::Default, is_plain);
    }
}

#[test]
fn the_last_picture_is_cut_to_a_narrow_window() {
    let mut terminal = Terminal::play("mazes/contest.txt");
    terminal.shows("Moves: 0").pty.resize(Size::new(24, 40)).unwrap();
    terminal.press("x").ends_with("You lost").shows("The window is too narrow");
    assert!(terminal.lines()[..10].iter().all(|line| line.trim_end().chars().count() <= 40));
}
