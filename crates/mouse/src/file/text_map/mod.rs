//! The text map of a wall maze: two lines, and two or more columns, for each cell.
//!
//! ```text
//! o---o---o    +--+--+    #####
//! |     G |    |   G |    #  G#
//! o   o---o    +  +--+    # ###
//! | S     |    |S    |    #S  #
//! o---o---o    +--+--+    #####
//! ```

mod drawing;
mod marks;
mod walls;

use std::fmt;

use drawing::{Drawing, Row};
use marks::Marks;
use walls::{Side, Walls};

use super::candidate::Candidate;
use super::error::{ParseError, describe};
use super::line::Line;
use crate::geometry::{Cell, Heading};
use crate::map::{Kind, Square};
use crate::maze::{InvalidMaze, Maze};

/// The longest line of a map: 64 cells of 63 columns. This bounds the search for the pitch.
const MAX_COLUMNS: usize = 4096;

/// Everything in `lines` that looks like a map.
pub(super) fn read(lines: &[Line]) -> Vec<Candidate> {
    let candidate = |mut drawing: Drawing| {
        let columns = drawing.columns();
        let maze = check_shape(&drawing, columns)
            .and_then(|()| drawing.halve_if_doubled())
            .and_then(|()| build(&drawing, &Walls::read(&drawing)?));
        let line = drawing.rows[0].line.number;
        Candidate { line, size: drawing.rows.len(), columns: Some(columns), maze }
    };
    Drawing::find_all(lines).into_iter().map(candidate).collect()
}

/// Runs the checks that do not depend on the width of a cell.
fn check_shape(drawing: &Drawing, columns: usize) -> Result<(), ParseError> {
    let (rows, symbols) = (&drawing.rows, drawing.symbols);
    if rows[0].len() == 0 {
        return Err(rows[0].error(0, "the map has no top wall; add one"));
    }
    check_side(&rows[0], rows.len() / 2)?;
    if columns > MAX_COLUMNS {
        let cause = format!("the line is too long; keep a map within {MAX_COLUMNS} columns");
        return Err(rows[0].error(MAX_COLUMNS, cause));
    }
    for (index, row) in rows.iter().enumerate() {
        check_row(row, columns, index % 2 == 0 && symbols.corner == ' ')?;
    }
    if rows.len().is_multiple_of(2) {
        let cause = "the map stops here; close it with an unbroken bottom wall";
        return Err(ParseError::at(rows[rows.len() - 1].line.number + 1, 1, cause));
    }
    let is_table_row =
        |it: &&[Row]| symbols.has_text(&it[1]) && !it[0].has_gap() && !it[2].has_gap();
    if let Some(band) = rows.windows(3).step_by(2).find(is_table_row) {
        return Err(band[1].error(0, "this text is joined to the map; put a blank line between"));
    }
    let is_wall = |row: &Row, column| row.at(column) == symbols.vertical;
    let is_repeat = |it: &[Row]| (0..columns).all(|at| is_wall(&it[0], at) == is_wall(&it[1], at));
    let is_tall_cell = |it: &[Row]| it.len() == 4 && it[..3].windows(2).all(is_repeat);
    if rows[1..].chunks(4).all(is_tall_cell) {
        return Err(rows[2].error(0, "the cells are several lines tall; give each one line"));
    }
    Ok(())
}

fn check_row(row: &Row, columns: usize, has_blank_posts: bool) -> Result<(), ParseError> {
    if let Some(column) = row.characters.iter().position(|it| it.is_control()) {
        let found = describe(row.at(column));
        return Err(row.error(column, format!("found {found}; draw the map with spaces")));
    }
    if has_blank_posts && row.at(0) != ' ' {
        return Err(row.error(0, "the line of posts above this one is missing; add it"));
    }
    let length = row.len();
    if length > columns || length < columns && !has_blank_posts {
        let cause = format!("the line has {length} characters; make it {columns}, like the rest");
        return Err(row.error(length.min(columns), cause));
    }
    Ok(())
}

fn check_side(top: &Row, cells: usize) -> Result<u8, ParseError> {
    let most = Maze::MAX_WALL_SIDE;
    if !Maze::allows_side(Kind::Walls, cells) {
        return Err(top.error(0, format!("the maze is too large; keep it within {most} by {most}")));
    }
    Ok(cells as u8)
}

fn build(drawing: &Drawing, walls: &Walls) -> Result<Maze, ParseError> {
    let (rows, pitch, sides) = (&drawing.rows, walls.pitch, &walls.sides);
    let (width, height) = (check_side(&rows[0], sides[0].len())?, (rows.len() / 2) as u8);
    let row_of = |cell: Cell| 2 * usize::from(height - cell.y) - 1;
    let side_of = |cell: Cell, heading| match (row_of(cell), usize::from(cell.x), heading) {
        (row, x, Heading::North) => (row - 1, x),
        (row, x, Heading::East) => (row, x + 1),
        (row, x, Heading::South) => (row + 1, x),
        (row, x, Heading::West) => (row, x),
    };
    let walls_of = |cell| {
        let is_closed = |&heading: &Heading| {
            let (row, x) = side_of(cell, heading);
            sides[row][x] != Side::Open
        };
        Heading::ALL.into_iter().filter(is_closed).map(Heading::bit).sum()
    };
    let cells = Cell::all(width, height).map(|cell| (cell, &rows[row_of(cell)]));
    let Marks { start, goals, warning } = Marks::read(cells, pitch, drawing.symbols)?;
    let maze = Maze::of_walls((width, height), walls_of, start, &goals).map_err(|cause| {
        let InvalidMaze::OpenBorder(cell, heading) = cause else {
            return ParseError::whole_file(cause);
        };
        let (row, x) = side_of(cell, heading);
        rows[row].error(x * pitch + if row % 2 == 0 { pitch / 2 } else { 0 }, cause)
    })?;
    let warnings = walls.warnings().chain(warning);
    Ok(maze.with_warning(warnings.reduce(|all, next| format!("{all}; {next}"))))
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
