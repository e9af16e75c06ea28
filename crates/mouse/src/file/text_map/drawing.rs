//! Finding the lines of a text map among titles, tables and notes.
//!
//! Any line that resembles a row is included, so that a damaged map is refused and never read in
//! part.

use std::fmt;

use crate::file::error::ParseError;
use crate::file::line::Line;

/// A line of a drawing, by column.
pub(super) struct Row<'a> {
    pub(super) line: Line<'a>,
    indent: usize,
    /// How many characters of the line make one column.
    scale: usize,
    pub(super) characters: Vec<char>,
}

impl<'a> Row<'a> {
    fn new(line: Line<'a>, indent: usize) -> Self {
        let mut characters = Vec::with_capacity(line.text.len());
        let unindented = line.text.chars().skip(indent);
        characters.extend(unindented.map(|it| if it == '\u{a0}' { ' ' } else { it }));
        Self { line, indent, scale: 1, characters }
    }

    pub(super) fn at(&self, column: usize) -> char {
        self.characters.get(column).copied().unwrap_or(' ')
    }

    pub(super) fn len(&self) -> usize {
        self.characters.len()
    }

    pub(super) fn error(&self, column: usize, cause: impl fmt::Display) -> ParseError {
        self.line.error(self.indent + self.scale * column, cause)
    }

    pub(super) fn has_gap(&self) -> bool {
        self.characters.contains(&' ')
    }

    fn is_about(&self, length: usize) -> bool {
        self.len().abs_diff(length) < 4
    }
}

/// The characters that a map is drawn with, as its first two lines show them.
#[derive(Clone, Copy)]
pub(super) struct Symbols {
    pub(super) corner: char,
    pub(super) horizontal: char,
    pub(super) vertical: char,
    indent: usize,
    length: usize,
}

impl Symbols {
    /// `None` unless the lines look like a line of posts above a line of cells.
    fn of(posts: Line, cells: Line) -> Option<Self> {
        let vertical =
            cells.text.trim_start().chars().next().filter(|&it| cells.text.ends_with(it))?;
        let indent = cells.text.chars().take_while(|it| it.is_whitespace()).count();
        let is_aligned = posts.text.chars().take(indent).all(char::is_whitespace);
        let (posts, cells) = (Row::new(posts, indent), Row::new(cells, indent));
        let corner = posts.at(0);
        let other = posts.characters.iter().copied().find(|&it| it != corner && it != ' ');
        let horizontal = other.unwrap_or(corner);
        let walls = posts.characters.iter().filter(|&&it| it == horizontal).count();
        let length = cells.len();
        let symbols = Self { corner, horizontal, vertical, indent, length };
        let is_floor = |&it: &char| it == ' ' || it.is_ascii_digit() || is_mark(it);
        let is_border = is_aligned && posts.is_about(length) && 4 * walls + 1 >= length;
        let is_prose = vertical.is_numeric() || vertical.is_lowercase() && !symbols.is_grid();
        let has_floor = symbols.row(cells.line).characters.iter().any(is_floor);
        (is_border && has_floor && !is_prose && length > 2).then_some(symbols)
    }

    /// Whether one character draws all the walls, as in a grid of `#`.
    pub(super) fn is_grid(self) -> bool {
        self.horizontal == self.vertical
    }

    /// Whether `character` draws a wall: it is one of the border's, or a usual line character.
    pub(super) fn is_wall(self, character: char) -> bool {
        character == self.horizontal
            || character == self.vertical
            || matches!(character, '-' | '_' | '=' | '|' | '─'..='▟')
    }

    /// Whether `character` marks a wall that a robot has not sensed. In a grid, a dot is floor.
    pub(super) fn is_unknown(self, character: char) -> bool {
        matches!(character, '.' | '·' | ':' | '?') && !self.is_grid() && !self.is_wall(character)
    }

    /// Whether `character` marks a virtual wall, which firmware adds to its own map.
    pub(super) fn is_virtual(self, character: char) -> bool {
        character == '#' && character != self.corner && !self.is_wall(character)
    }

    /// Whether `row` has a letter or a digit that is no mark and no part of a wall.
    pub(super) fn has_text(self, row: &Row) -> bool {
        row.characters.iter().any(|&it| it.is_alphanumeric() && !self.belongs(it))
    }

    fn belongs(self, character: char) -> bool {
        [' ', self.corner].contains(&character)
            || is_mark(character)
            || self.is_wall(character)
            || self.is_unknown(character)
            || self.is_virtual(character)
    }

    fn row<'a>(self, line: Line<'a>) -> Row<'a> {
        let mut row = Row::new(line, self.indent);
        if self.is_grid() && !self.is_wall('.') {
            row.characters.iter_mut().filter(|it| **it == '.').for_each(|dot| *dot = ' ');
        }
        row
    }

    /// Whether `row` could be a line of cells. It may have notes or a wrong length, but not both.
    fn resembles_cells(self, row: &Row) -> bool {
        let strays = row.characters.iter().filter(|&&it| !self.belongs(it)).count();
        let is_enclosed = row.at(0) == self.vertical && row.characters.ends_with(&[self.vertical]);
        row.characters.contains(&self.vertical)
            && !(self.is_grid() && row.characters.iter().all(|&it| it == self.vertical))
            && (strays == 0 || row.is_about(self.length) && (strays == 1 || is_enclosed))
    }

    /// Whether `row` could be a line of posts. Posts may be spaces, so it can be short or empty.
    fn resembles_posts(self, row: &Row) -> bool {
        row.is_about(self.length) || row.at(0) == ' ' && row.len() < self.length
    }
}

fn is_mark(character: char) -> bool {
    matches!(character, 'S' | 's' | 'G' | 'g' | 'A' | 'B')
}

/// Lines that look like a map, and may be a damaged one.
pub(super) struct Drawing<'a> {
    /// Lines of posts and of cells, alternating. The first is empty if the top border is missing.
    pub(super) rows: Vec<Row<'a>>,
    pub(super) symbols: Symbols,
    /// The index of the row that `symbols` came from. Those above it may be notes.
    first_sure: usize,
}

impl<'a> Drawing<'a> {
    /// Every drawing that is not a table or a boxed title.
    pub(super) fn find_all(mut lines: &[Line<'a>]) -> Vec<Self> {
        let mut drawings = Vec::new();
        while let Some(drawing) = Self::find(lines) {
            let last = drawing.rows[drawing.rows.len() - 1].line;
            lines = &lines[last.number + 1 - lines[0].number..];
            if !drawing.is_table() {
                drawings.push(drawing);
            }
        }
        drawings
    }

    fn find(lines: &[Line<'a>]) -> Option<Self> {
        let filled = || lines.iter().copied().enumerate().filter(|(_, line)| !line.is_blank());
        let (found, symbols) = (filled().zip(filled().skip(1)))
            .find_map(|((index, posts), (_, cells))| Some((index, Symbols::of(posts, cells)?)))?;
        let is_double_spaced = lines[found + 1].is_blank();
        let is_kept = |line: &&Line| !(is_double_spaced && line.is_blank());

        // If the top border is damaged, the match is a wall further down, so look above it too.
        let mut above = lines[..found].iter().rev().filter(is_kept).map(|&line| symbols.row(line));
        let mut rows = Vec::new();
        while let Some(cells) = above.next().filter(|row| symbols.resembles_cells(row)) {
            let missing = || symbols.row(Line { text: "", ..cells.line });
            let posts = above.next().filter(|row| row.len() > 0).unwrap_or_else(missing);
            rows.extend([cells, posts]);
        }
        rows.reverse();
        let first_sure = rows.len();

        for (&line, index) in lines[found..].iter().filter(is_kept).zip(0..) {
            let row = symbols.row(line);
            let resembles = [Symbols::resembles_posts, Symbols::resembles_cells][index % 2];
            if index >= 2 && !resembles(symbols, &row) {
                break;
            }
            rows.push(row);
        }
        rows.pop_if(|row| row.len() == 0);
        Some(Self { rows, symbols, first_sure })
    }

    /// Whether this is a table: it has text, and no gap in the lines between its rows.
    fn is_table(&self) -> bool {
        let (rows, has_text) = (&self.rows[self.first_sure..], |row| self.symbols.has_text(row));
        rows.iter().any(has_text) && rows.iter().step_by(2).all(|it| has_text(it) || !it.has_gap())
    }

    /// Merges each pair of columns, if this is a grid whose blocks are two characters wide.
    pub(super) fn halve_if_doubled(&mut self) -> Result<(), ParseError> {
        let block = self.symbols.vertical;
        let is_doubled = self.symbols.is_grid() && self.cells().all(|row| row.at(1) == block);
        for row in self.rows.iter_mut().filter(|_| is_doubled) {
            let square = |column: usize| match (row.at(column), row.at(column + 1)) {
                (left, right) if (left == block) != (right == block) => {
                    Err(row.error(column, "half a block; draw each two characters wide"))
                }
                (' ', other) | (other, _) => Ok(other),
            };
            row.characters = (0..row.len()).step_by(2).map(square).collect::<Result<_, _>>()?;
            row.scale = 2;
        }
        Ok(())
    }

    pub(super) fn posts(&self) -> impl Iterator<Item = &Row<'a>> {
        self.rows.iter().step_by(2)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = &Row<'a>> {
        self.rows.iter().skip(1).step_by(2)
    }

    /// The expected line length: the median over the lines that do not start with a space.
    pub(super) fn columns(&self) -> usize {
        let whole = self.rows[self.first_sure..].iter().filter(|row| row.at(0) != ' ');
        let mut lengths: Vec<_> = whole.map(Row::len).collect();
        lengths.sort_unstable();
        lengths.get(lengths.len() / 2).copied().unwrap_or(0)
    }
}
