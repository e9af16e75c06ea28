//! The text map of a wall maze: four columns and two lines for each cell.
//!
//! ```text
//! o---o---o
//! |     G |
//! o   o---o
//! | S     |
//! o---o---o
//! ```

use std::fmt;

use super::Line;
use super::error::{ParseError, describe};
use crate::geometry::{Cell, Heading};
use crate::map::{Kind, Square};
use crate::maze::{InvalidMaze, Maze};

/// A line of the map, by column.
struct Row<'a> {
    line: Line<'a>,
    indent: usize,
    characters: Vec<char>,
}

impl<'a> Row<'a> {
    fn new(line: Line<'a>, indent: usize) -> Self {
        let mut characters = Vec::with_capacity(line.text.len());
        characters.extend(line.text.chars().skip(indent));
        Self { line, indent, characters }
    }

    fn at(&self, column: usize) -> char {
        self.characters.get(column).copied().unwrap_or(' ')
    }

    fn has_wall(&self, column: usize) -> bool {
        !self.at(column).is_whitespace()
    }

    fn error(&self, column: usize, cause: impl fmt::Display) -> ParseError {
        self.line.error(self.indent + column, cause)
    }

    /// Cells across, if this is a line of posts. The last post may be a space.
    fn width(&self) -> usize {
        (self.characters.len() + 1) / 4
    }

    /// How many of `width` cells have a wall on this line of posts.
    fn walls_between_posts(&self, width: usize) -> usize {
        (0..width).filter(|x| self.has_wall(4 * x + 2)).count()
    }

    /// Whether it could be a border, even one with a gap: one character for all its walls.
    fn is_like_border(&self) -> bool {
        let pieces = (0..self.width()).flat_map(|x| (1..4).map(move |n| self.at(4 * x + n)));
        let mut walls = pieces.filter(|&wall| wall != ' ');
        walls.next().is_some_and(|first| walls.all(|wall| wall == first))
            && 2 * self.walls_between_posts(self.width()) >= self.width()
    }

    /// Whether it plainly has a wall between two posts, like `o---o`.
    fn shows_posts(&self) -> bool {
        let post = self.at(0);
        let mut sides = self.characters.windows(5).step_by(4);
        !matches!(post, ' ' | '-') && sides.any(|side| side == [post, '-', '-', '-', post])
    }

    /// Whether it is a row of `width` cells, with one character for all its walls.
    fn is_like_cells(&self, width: usize) -> bool {
        let wall = self.at(0);
        self.characters.len() == 4 * width + 1
            && self.at(4 * width) == wall
            && (1..width).all(|x| [wall, ' '].contains(&self.at(4 * x)))
    }

    /// Whether it begins and ends like the row of `cells`, and is about as long.
    fn resembles(&self, cells: &Self) -> bool {
        self.at(0) == cells.at(0)
            && self.characters.last() == cells.characters.last()
            && self.characters.len().abs_diff(cells.characters.len()) < 4
    }
}

/// `None` if nothing looks like a map.
pub(super) fn read(lines: &[Line]) -> Option<Result<Maze, ParseError>> {
    let (found, indent) = find_posts(lines)?;
    let double_spaced = lines[found + 1].is_blank();
    let is_kept = |line: &&Line| !(double_spaced && line.is_blank());
    let row = |&line| Row::new(line, indent);
    let mut top = found;
    // A damaged top border must be reported, and not let a wall further down pass for it.
    let cells = row(lines[found + 1..].iter().find(is_kept)?);
    let mut above = lines[..found].iter().rev().filter(is_kept);
    while let Some(line) = above.next().filter(|line| row(*line).resembles(&cells)) {
        match above.next().filter(|posts| !posts.is_blank()) {
            Some(posts) => top = posts.number - 1,
            None => return Some(Err(line.error(indent, "the map has no top wall; add one"))),
        }
    }
    Some(take_rows(lines[top..].iter().filter(is_kept).map(row)).and_then(|rows| build(&rows)))
}

/// The index of a line of posts, which in a sound map is the top border, and its indentation.
///
/// Titles may be ruled off or boxed, so the widest such line wins, and the first of those.
fn find_posts(lines: &[Line]) -> Option<(usize, usize)> {
    let filled = || lines.iter().filter(|line| !line.is_blank());
    let indent_of = |line: Line| line.text.chars().take_while(|c| c.is_whitespace()).count();
    let (mut found, mut widest) = (None, 0);
    for (&posts, &next) in filled().zip(filled().skip(1)) {
        if (posts.text.len() + 1) / 4 <= widest {
            continue;
        }
        let indent = indent_of(posts).min(indent_of(next));
        let (posts, next) = (Row::new(posts, indent), Row::new(next, indent));
        let has_cells =
            next.is_like_cells(posts.width()) && next.at(2) != posts.at(2) && !next.shows_posts();
        if posts.width() > widest && (posts.shows_posts() || has_cells && posts.is_like_border()) {
            (found, widest) = (Some((posts.line.number - 1, indent)), posts.width());
        }
    }
    found
}

/// The lines from the top border to the bottom one, each checked for its length.
fn take_rows<'a>(lines: impl Iterator<Item = Row<'a>>) -> Result<Vec<Row<'a>>, ParseError> {
    let mut rows: Vec<Row> = Vec::new();
    let mut is_closed = false;
    for row in lines {
        let width = rows.first().unwrap_or(&row).width();
        // A wall right across the maze is not its bottom if a row follows, even a damaged one.
        if is_closed && !row.line.text.ends_with(rows[1].at(0)) && row.at(0) != rows[1].at(0) {
            break;
        }
        check_row(&row, width, rows.len())?;
        is_closed = rows.len() >= 2
            && rows.len().is_multiple_of(2)
            && row.walls_between_posts(width) == width;
        rows.push(row);
    }
    match rows.last() {
        Some(last) if !is_closed => Err(last.error(0, NO_BOTTOM)),
        _ => Ok(rows),
    }
}

const NO_BOTTOM: &str = "the map stops here; close it with an unbroken bottom wall";

fn check_row(row: &Row, width: usize, index: usize) -> Result<(), ParseError> {
    let holds_cells = index % 2 == 1;
    let (length, wanted) = (row.characters.len(), 4 * width + 1);
    if let Some(column) = row.characters.iter().position(|c| c.is_control()) {
        let found = describe(row.at(column));
        return Err(row.error(column, format!("found {found}; draw the map with spaces")));
    }
    if !Maze::allows_side(Kind::Walls, width.max(index.div_ceil(2))) {
        let most = Maze::MAX_WALL_SIDE;
        return Err(row.error(0, format!("the maze is too large; keep it within {most} by {most}")));
    }
    if holds_cells && length == 0 {
        return Err(row.error(0, NO_BOTTOM));
    }
    // Posts may be spaces, which leaves a line of them short.
    let may_be_short = !holds_cells && !row.has_wall(0);
    if length > wanted || (length < wanted && !may_be_short) {
        let cause = format!("the line has {length} characters; {width} cells across need {wanted}");
        return Err(row.error(length.min(wanted), cause));
    }
    Ok(())
}

fn build(rows: &[Row]) -> Result<Maze, ParseError> {
    let (width, height) = (rows[0].width() as u8, (rows.len() / 2) as u8);
    let middle = |cell: Cell| (2 * usize::from(height - cell.y) - 1, 4 * usize::from(cell.x) + 2);
    let side = |cell, heading| match (middle(cell), heading) {
        ((row, column), Heading::North) => (&rows[row - 1], column),
        ((row, column), Heading::East) => (&rows[row], column + 2),
        ((row, column), Heading::South) => (&rows[row + 1], column),
        ((row, column), Heading::West) => (&rows[row], column - 2),
    };
    let walls = |cell| {
        let bit = |heading: Heading| {
            let (row, column) = side(cell, heading);
            u8::from(row.has_wall(column)) * heading.bit()
        };
        Heading::ALL.map(bit).iter().sum()
    };
    let marked = |mark: char| -> Vec<Cell> {
        let has_mark = |&cell: &Cell| {
            let (row, column) = middle(cell);
            rows[row].characters[column - 1..=column + 1]
                .iter()
                .any(|c| c.eq_ignore_ascii_case(&mark))
        };
        Cell::all(width, height).filter(has_mark).collect()
    };
    let start = match marked('S')[..] {
        [] => Cell::default(),
        [start] => start,
        [_, second, ..] => {
            let (row, column) = middle(second);
            return Err(rows[row].error(column, "a second 'S'; mark only one start"));
        }
    };
    Maze::of_walls((width, height), walls, start, &marked('G')).map_err(|cause| match cause {
        InvalidMaze::OpenBorder(cell, heading) => {
            let (row, column) = side(cell, heading);
            row.error(column, cause)
        }
        _ => ParseError::whole_file(cause),
    })
}

pub(super) fn write(maze: &Maze, f: &mut fmt::Formatter) -> fmt::Result {
    let start = maze.map().row_and_column(maze.starts()[0].into());
    for (row, squares) in maze.map().rows().enumerate() {
        for (column, &square) in squares.iter().enumerate() {
            let is_start = (row, column) == start;
            f.write_str(match (row % 2, column % 2, square) {
                (0, 0, _) => "o",
                (0, _, Square::Blocked) => "---",
                (_, 0, Square::Blocked) => "|",
                (_, 0, _) => " ",
                (_, _, Square::Goal) if is_start => "SG ",
                (_, _, Square::Goal) => " G ",
                _ if is_start => " S ",
                _ => "   ",
            })?;
        }
        writeln!(f)?;
    }
    Ok(())
}
