//! Play with single key presses, redrawn in place.

use std::io::{self, Write};
use std::ops::Range;

use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};

use super::game::Game;
use super::keyboard::{self, Event};
use crate::mouse::picture::{self, Picture};

const LEGEND: [&str; 4] = ["8 ↑  forward", "4 ←  left", "6 →  right", "x    quit"];
/// The gap between the maze and the panel, which is beside it since a maze can fill every line.
const GAP: &str = "  ";
/// The panel's least width, which leaves room for a 16 by 16 wall maze in 80 columns.
const PANEL_WIDTH: usize = 12;

pub(super) fn play(game: &mut Game) -> io::Result<()> {
    let events = keyboard::listen_to_terminal()?;
    let screen = Screen::enter()?;
    while !game.is_over() {
        screen.draw(game)?;
        match events.recv() {
            Ok(Event::Act(action)) => game.act(action),
            Ok(Event::Quit) | Err(_) => break,
            Ok(Event::Resized) => {}
        }
    }
    drop(screen);
    write_final_picture(game)
}

/// Raw mode and the alternate screen. Dropping this restores the terminal, after a panic too.
struct Screen;

impl Screen {
    fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let screen = Self;
        execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide)?;
        Ok(screen)
    }

    fn draw(&self, game: &Game) -> io::Result<()> {
        let (width, height) = window_size();
        // The last column stays empty: a character there could scroll the screen.
        let width = width.saturating_sub(1 + GAP.len());
        let picture = crop(game.screen(), width.saturating_sub(PANEL_WIDTH).max(1), height);
        let mut panel = vec![game.counter(), String::new()];
        panel.extend(LEGEND.map(String::from));
        for sentence in game.warning().into_iter().chain(game.bump_message()) {
            panel.push(String::new());
            panel.extend(wrap(sentence, width.saturating_sub(picture.rows[0].len())));
        }

        let mut frame = Vec::new();
        let lines = side_by_side(&picture, &panel).chain(std::iter::repeat(String::new()));
        for (row, line) in (0..height as u16).zip(lines) {
            queue!(frame, cursor::MoveTo(0, row), Print(line), Clear(ClearType::UntilNewLine))?;
        }
        io::stdout().write_all(&frame)?;
        io::stdout().flush()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // These fail only when the terminal is gone.
        let _ = execute!(io::stdout(), cursor::Show, terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

/// Leaves the whole maze on the ordinary screen, where it stays after the program exits.
fn write_final_picture(game: &Game) -> io::Result<()> {
    /// The lines that follow the picture: the result and the shell's prompt.
    const LINES_TO_COME: usize = 2;
    let (width, height) = window_size();
    let (mut picture, summary) = (game.final_picture(), game.summary());
    let mut out = io::stdout().lock();
    let longest = summary.iter().map(String::len).max().unwrap_or(0);
    if picture.rows[0].len() + GAP.len() + longest > width {
        // Rows that wrapped would be unreadable.
        let is_cut = picture.rows[0].len() > width;
        crop(picture, width, usize::MAX).write(&mut out, picture::stdout_takes_color())?;
        if is_cut {
            writeln!(out, "The window is too narrow for all of it: see `maze mouse show --svg`.")?;
        }
        return writeln!(out, "{}", summary.join("\n"));
    }
    // Drop the top and bottom borders, so that no row of squares scrolls away.
    if picture.rows.len() + LINES_TO_COME > height.max(LINES_TO_COME + 2) {
        picture.rows.pop();
        picture.rows.remove(0);
    }
    side_by_side(&picture, &summary).try_for_each(|line| writeln!(out, "{line}"))
}

/// Columns and lines. A terminal that does not say is taken to have the usual size.
fn window_size() -> (usize, usize) {
    match terminal::size() {
        Ok((columns @ 1.., rows @ 1..)) => (columns.into(), rows.into()),
        _ => (80, 24),
    }
}

/// The part of `picture` around the mouse that fits in `width` by `height`.
fn crop(picture: Picture, width: usize, height: usize) -> Picture {
    let around = |middle: usize, room: usize, length: usize| -> Range<usize> {
        let first = middle.saturating_sub(room / 2).min(length.saturating_sub(room));
        first..length.min(first + room)
    };
    let (row, column) = picture.mouse;
    let rows = around(row, height, picture.rows.len());
    let columns = around(column, width, picture.rows[0].len());
    Picture {
        mouse: (row - rows.start, column - columns.start),
        rows: picture.rows[rows].iter().map(|row| row[columns.clone()].to_vec()).collect(),
    }
}

fn side_by_side(picture: &Picture, panel: &[String]) -> impl Iterator<Item = String> {
    let in_color = picture::stdout_takes_color();
    (0..picture.rows.len().max(panel.len())).map(move |index| {
        let left = match picture.rows.get(index) {
            Some(row) => picture::text(row, in_color),
            None => " ".repeat(picture.rows[0].len()),
        };
        match panel.get(index) {
            Some(right) => format!("{left}{GAP}{right}"),
            None => left,
        }
    })
}

fn wrap(sentence: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in sentence.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= width => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
