//! A maze as rows of characters, plain or in colour.

use std::io::{self, IsTerminal, Write};

use crossterm::style::{Color, ContentStyle, Stylize};
use maze_mouse::{Kind, Map, Pose, Position, Square};

/// What a character stands for, which decides its colour.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Plain,
    Unknown,
    Block,
    Wall,
    Goal,
    Route,
    Mouse,
}

impl Role {
    fn style(self) -> ContentStyle {
        let plain = ContentStyle::new();
        match self {
            Self::Plain => plain,
            Self::Unknown => plain.dark_grey(),
            Self::Block => plain.blue().on(Color::DarkBlue),
            Self::Wall => plain.blue().bold(),
            Self::Goal => plain.dark_green().bold(),
            Self::Route => plain.dark_magenta().bold(),
            Self::Mouse => plain.black().on_yellow(),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Glyph(char, Role);

pub(super) struct Picture {
    pub(super) rows: Vec<Vec<Glyph>>,
    /// The row and column of the mouse.
    pub(super) mouse: (usize, usize),
}

impl Picture {
    /// The whole `map` with a `route` on it. A block maze is framed as in its file, so that a
    /// program reading the game cannot take this for a screen of it.
    pub(super) fn with_route(map: &Map, route: &[Pose], mouse: Pose) -> Self {
        let mut picture = Self::of(map, route, mouse);
        if let (Kind::Blocks, [top, inner @ .., bottom]) = (map.kind(), &mut picture.rows[..]) {
            top.fill(Glyph('_', Role::Wall));
            bottom.fill(Glyph('=', Role::Wall));
            for row in inner {
                row[0] = Glyph('|', Role::Wall);
                row[top.len() - 1] = row[0];
            }
        }
        picture
    }

    /// `map` as the player sees it during a game, with a `route` on it.
    pub(super) fn of(map: &Map, route: &[Pose], mouse: Pose) -> Self {
        let draw_row = |(row, squares): (usize, &[Square])| {
            let pieces = squares.iter().enumerate().map(|(column, &square)| match map.kind() {
                Kind::Blocks => block_piece(square),
                Kind::Walls => wall_piece(row, column, square),
            });
            pieces.flat_map(|(text, role)| text.chars().map(move |c| Glyph(c, role))).collect()
        };
        let mut rows: Vec<Vec<_>> = map.rows().enumerate().map(draw_row).collect();
        let locate = |pose: Pose| {
            let (row, column) = map.row_and_column(Position::from(pose));
            (row, if map.kind() == Kind::Walls { 2 * column } else { column })
        };
        for step in route.windows(2) {
            let (from, to) = (locate(step[0]), locate(step[1]));
            let halfway = ((from.0 + to.0) / 2, (from.1 + to.1) / 2);
            for (row, column) in [from, halfway, to] {
                if rows[row][column].1 != Role::Goal {
                    rows[row][column] = Glyph('.', Role::Route);
                }
            }
        }
        let (row, column) = locate(mouse);
        rows[row][column] = Glyph(['^', '>', 'v', '<'][mouse.heading as usize], Role::Mouse);
        Self { rows, mouse: (row, column) }
    }

    pub(super) fn write(&self, out: &mut impl Write, in_color: bool) -> io::Result<()> {
        self.rows.iter().try_for_each(|row| writeln!(out, "{}", text(row, in_color)))
    }
}

fn block_piece(square: Square) -> (&'static str, Role) {
    match square {
        Square::Unknown => ("-", Role::Unknown),
        Square::Open => (" ", Role::Plain),
        Square::Blocked => ("X", Role::Block),
        Square::Goal => ("*", Role::Goal),
    }
}

/// Posts are in even rows and even columns, and cells in odd ones.
fn wall_piece(row: usize, column: usize, square: Square) -> (&'static str, Role) {
    match (row % 2, column % 2, square) {
        (0, 0, _) => ("o", Role::Unknown),
        (0, _, Square::Blocked) => ("---", Role::Wall),
        (0, _, Square::Unknown) => (" . ", Role::Unknown),
        (_, 0, Square::Blocked) => ("|", Role::Wall),
        (_, 0, Square::Unknown) => (".", Role::Unknown),
        (_, 0, _) => (" ", Role::Plain),
        (_, _, Square::Goal) => (" * ", Role::Goal),
        _ => ("   ", Role::Plain),
    }
}

pub(super) fn text(glyphs: &[Glyph], in_color: bool) -> String {
    let stretches = glyphs.chunk_by(|one, next| one.1 == next.1).map(|stretch| {
        let characters: String = stretch.iter().map(|glyph| glyph.0).collect();
        if in_color { stretch[0].1.style().apply(characters).to_string() } else { characters }
    });
    stretches.collect()
}

pub(super) fn stdout_takes_color() -> bool {
    io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// "1 move", "2 moves".
pub(super) fn moves(count: impl Into<f64>) -> String {
    let count = count.into();
    format!("{count} {}", if count == 1.0 { "move" } else { "moves" })
}
